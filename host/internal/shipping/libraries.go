// Package shipping gathers what the engine's programs must take with them to another machine: the speaker's
// libraries, and the licence notices of all that is linked in. Releases and exported games are both made with it.
package shipping

import (
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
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

// Needs returns the shared libraries that a program names, but for those that every system has.
func Needs(program string) []string {
	file, err := elf.Open(program)
	if err != nil {
		return nil // It is a script, and names none.
	}
	defer func() { _ = file.Close() }()
	libraries, _ := file.ImportedLibraries() // A static program has no such table.
	return slices.DeleteFunc(libraries, ofEverySystem)
}

// AddSpeaker copies the speaker into a folder of programs, with the libraries that it loads here and their notices.
func AddSpeaker(ctx context.Context, speaker, folder string, notices *Notices) error {
	// The loader's $ORIGIN is the real program's folder, which ldd takes from the path that it is given.
	speaker, err := filepath.EvalSymlinks(speaker)
	if err != nil {
		return err
	}
	command := exec.CommandContext(ctx, "ldd", speaker)
	command.Env = append(os.Environ(), "LC_ALL=C", audio.LibraryPath())
	listing, err := command.Output()
	if err != nil {
		return fmt.Errorf("ldd cannot list the libraries of %s: %w", speaker, err)
	}
	for line := range strings.Lines(string(listing)) {
		name, place, named := strings.Cut(strings.TrimSpace(line), " => ")
		if !named || ofEverySystem(filepath.Base(name)) {
			continue
		}
		address := strings.LastIndex(place, " (0x")
		if address < 0 {
			return fmt.Errorf("%s needs %s, which this machine lacks; install OpenAL and Vorbis (libopenal1 and libvorbisfile3 in Debian)", audio.Program, name)
		}
		if err := errors.Join(Copy(place[:address], filepath.Join(folder, audio.LibraryFolder(name), name)), notices.addLibrary(ctx, place[:address])); err != nil {
			return err
		}
	}
	return AddProgram(ctx, speaker, filepath.Join(folder, audio.Program), notices)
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
