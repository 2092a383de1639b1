// Package shipping gathers what the engine's programs must take with them to another machine: their shared
// libraries, and the licence notices of all that is linked in. Releases and exported games are both made with it.
package shipping

import (
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio"
)

// ofEverySystem reports whether a library is the C or C++ runtime, which must be the one that the machine's drivers use.
func ofEverySystem(library string) bool {
	stem, _, _ := strings.Cut(library, ".so")
	return strings.HasPrefix(stem, "ld-") ||
		slices.Contains([]string{"libc", "libm", "libdl", "libpthread", "librt", "libresolv", "libstdc++", "libgcc_s"}, stem)
}

// ofTheDesktop matches the libraries that belong with a machine's drivers and servers, and would not work with another's.
var ofTheDesktop = regexp.MustCompile(`^lib(GL|EGL|OpenGL|OpenCL|vulkan|cuda\.|nvidia-|drm|gbm\.|X11|xcb|wayland-|asound\.)`)

// namedBy returns the shared libraries that a program or a library names, but for those that every system has.
func namedBy(path string) []string {
	file, err := elf.Open(path)
	if err != nil {
		return nil // It is a script, and names none.
	}
	defer func() { _ = file.Close() }()
	libraries, _ := file.ImportedLibraries() // A static program has no such table.
	return slices.DeleteFunc(libraries, ofEverySystem)
}

// loadedBy returns where this machine's loader finds each library of a program, by name. That is "" for one that it lacks.
func loadedBy(ctx context.Context, program string, environment ...string) (map[string]string, error) {
	// The loader's $ORIGIN is the real program's folder, which ldd takes from the path that it is given.
	program, err := filepath.EvalSymlinks(program)
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, "ldd", program)
	command.Env = slices.Concat(os.Environ(), []string{"LC_ALL=C"}, environment)
	listing, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("ldd cannot list the libraries of %s: %w", program, err)
	}
	places := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		if name, place, named := strings.Cut(strings.TrimSpace(line), " => "); named && !ofEverySystem(filepath.Base(name)) {
			places[name] = place[:max(strings.LastIndex(place, " (0x"), 0)]
		}
	}
	return places, nil
}

// AddSpeaker copies the speaker into a folder of programs, with the libraries that it loads here and their notices.
func AddSpeaker(ctx context.Context, speaker, folder string, notices *Notices) error {
	places, err := loadedBy(ctx, speaker, audio.LibraryPath())
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(places)) {
		if places[name] == "" {
			return fmt.Errorf("%s needs %s, which this machine lacks; install OpenAL and Vorbis (libopenal1 and libvorbisfile3 in Debian)", audio.Program, name)
		}
		if err := copyLibrary(ctx, places[name], filepath.Join(folder, audio.LibraryFolder(name), name), notices); err != nil {
			return err
		}
	}
	return AddProgram(ctx, speaker, filepath.Join(folder, audio.Program), notices)
}

// AddLibraries copies into a folder the shared libraries that a plugin loads here, and their notices. It leaves those
// that must be the player's own, with all that only they need, and those that are named by a path and so are never searched for.
func AddLibraries(ctx context.Context, plugin, folder string, notices *Notices) (copied, left []string, _ error) {
	wanted := namedBy(plugin)
	if len(wanted) == 0 {
		return nil, nil, nil
	}
	places, err := loadedBy(ctx, plugin)
	for next := 0; err == nil && next < len(wanted); next++ {
		switch name := wanted[next]; {
		case slices.Contains(wanted[:next], name):
		case ofTheDesktop.MatchString(name) || strings.Contains(name, "/"):
			left = append(left, name)
		case places[name] == "":
			err = fmt.Errorf("it needs %s, which this machine lacks", name)
		default:
			copied, wanted = append(copied, name), append(wanted, namedBy(places[name])...)
			err = copyLibrary(ctx, places[name], filepath.Join(folder, name), notices)
		}
	}
	return copied, left, err
}

func copyLibrary(ctx context.Context, library, target string, notices *Notices) error {
	return errors.Join(Copy(library, target), notices.addLibrary(ctx, library))
}

// AddProgram copies a program, and the notices of the Go modules in it.
func AddProgram(ctx context.Context, program, target string, notices *Notices) error {
	return errors.Join(Copy(program, target), notices.addProgram(ctx, program))
}

// Copy makes a new file, and its folders, from the one that a path or a link leads to.
func Copy(source, target string) error {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	return CopyAndClose(file, target)
}

// CopyAndClose makes a new file, and its folders, from an open one. Of its mode, only whether it can be run is kept.
func CopyAndClose(source *os.File, target string) error {
	defer func() { _ = source.Close() }()
	info, err := source.Stat()
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o777)); err != nil {
		return err
	}
	mode := os.FileMode(0o666)
	if info.Mode()&0o111 != 0 {
		mode = 0o777
	}
	made, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(made, source)
	return errors.Join(err, made.Close())
}
