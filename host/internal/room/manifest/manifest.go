// Package manifest decides which of a project's files a room's players must have too, and compares them.
package manifest

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/saves"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	// sniffBytes is how much of a file must be free of zeros for it to be text, as Git decides it.
	sniffBytes = 8000
	// mostNamed is how many files a refusal names of each kind.
	mostNamed = 10
	// restAfterLook is how many times as long as a look at the folder took it is then left alone, so that knocking on a room cannot keep it busy.
	restAfterLook = 50
)

// Manifest lists a server's files, and follows changes to them. It is safe for concurrent use.
type Manifest struct {
	files *project.Project

	mutex sync.Mutex
	// stamp covers the names, sizes and times of the files that listed was made from.
	stamp     [sha256.Size]byte
	listed    []packet.File
	restUntil time.Time
}

// New reads a project's files.
func New(files *project.Project) (*Manifest, error) {
	made := &Manifest{files: files}
	return made, made.refresh()
}

// Files returns those that a player must have. If the folder cannot be read just now, they are as they last were.
func (m *Manifest) Files() []packet.File {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if time.Now().After(m.restUntil) {
		_ = m.refresh()
	}
	return m.listed
}

func (m *Manifest) refresh() error {
	began := time.Now()
	paths, err := pathsOf(m.files)
	if err != nil {
		return err
	}
	stamp := stampOf(m.files, paths)
	m.restUntil = time.Now().Add(restAfterLook * time.Since(began))
	if stamp == m.stamp {
		return nil
	}
	listed := []packet.File{{Path: project.ConfigName, Digest: digestOfSettings(m.files)}}
	for _, path := range shared(m.files, paths) {
		digest, err := digestOf(m.files, path)
		if err != nil {
			return err
		}
		listed = append(listed, packet.File{Path: path, Digest: digest})
	}
	m.stamp, m.listed = stamp, listed
	return nil
}

// pathsOf lists the files that may count. Hidden ones and the editor's sidecars never come up.
func pathsOf(files *project.Project) (paths []string, _ error) {
	for path, err := range files.Walk(".") {
		if err != nil {
			return nil, err
		}
		if path != project.ConfigName && !strings.HasPrefix(path, saves.Folder+"/") {
			paths = append(paths, path)
		}
	}
	return paths, nil
}

func stampOf(files *project.Project, paths []string) [sha256.Size]byte {
	var stamps []byte
	for _, path := range paths {
		if info, err := files.Root().Stat(path); err == nil {
			stamps = fmt.Appendln(stamps, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return sha256.Sum256(stamps)
}

// digestOf is the same for a text with a byte-order mark or Windows line ends as for one without.
func digestOf(files *project.Project, path string) (digest [16]byte, _ error) {
	file, err := files.OpenFile(path)
	if err != nil {
		return digest, err
	}
	defer func() { _ = file.Close() }()
	reader, hash := bufio.NewReaderSize(file, sniffBytes), sha256.New()
	if start, _ := reader.Peek(sniffBytes); bytes.IndexByte(start, 0) >= 0 {
		_, err = io.Copy(hash, reader)
	} else {
		var text []byte
		text, err = io.ReadAll(reader)
		hash.Write(bytes.ReplaceAll(bytes.TrimPrefix(text, []byte(syntax.ByteOrderMark)), []byte("\r\n"), []byte("\n")))
	}
	return [16]byte(hash.Sum(nil)), err
}

// digestOfSettings covers the values of project.toml, but for those that each side may choose for itself.
func digestOfSettings(files *project.Project) [16]byte {
	own := []string{"window", "script_budget_ms", "script_memory_mb", "multiplayer.max_players", "plugins.physics.options.threads"}
	var lines []string
	var flatten func(key string, setting value.Value)
	flatten = func(key string, setting value.Value) {
		switch {
		case slices.Contains(own, key):
		case setting.Kind() == value.KindTable:
			for name, inner := range setting.Entries() {
				flatten(strings.TrimPrefix(key+"."+name.Text(), "."), inner)
			}
		case setting.Kind() == value.KindList:
			for place, inner := range setting.Items() {
				flatten(fmt.Sprint(key, ".", place), inner)
			}
		default:
			lines = append(lines, fmt.Sprintf("%q=%v", key, setting))
		}
	}
	flatten("", files.Opened())
	slices.Sort(lines)
	digest := sha256.Sum256([]byte(strings.Join(lines, "\n")))
	return [16]byte(digest[:])
}

// Check returns an error that names the files unless a player's project has all that a room offers.
// Whatever the offer names, only the game's own files are read, and each at most once.
func Check(files *project.Project, offer *packet.Offer) error {
	if offer.Project != files.Config.Name {
		return fmt.Errorf("the room plays the project %.100q, and %s is %q", offer.Project, files.Dir, files.Config.Name)
	}
	paths, err := pathsOf(files)
	if err != nil {
		return err
	}
	wanted := map[string][16]byte{}
	for _, file := range offer.Files {
		wanted[file.Path] = file.Digest
	}
	var differ, missing []string
	if wanted[project.ConfigName] != digestOfSettings(files) {
		differ = append(differ, project.ConfigName)
	}
	delete(wanted, project.ConfigName)
	for _, path := range paths {
		if theirs, counts := wanted[path]; counts {
			ours, err := digestOf(files, path)
			if err != nil {
				return err
			}
			if delete(wanted, path); ours != theirs {
				differ = append(differ, path)
			}
		}
	}
	for path := range wanted {
		missing = append(missing, fmt.Sprintf("%.200s", path))
	}
	if len(differ)+len(missing) == 0 {
		return nil
	}
	return fmt.Errorf("this copy of %q is not the room's%s%s", files.Config.Name, name("different", differ), name("missing", missing))
}

func name(kind string, paths []string) string {
	slices.Sort(paths)
	switch {
	case len(paths) == 0:
		return ""
	case len(paths) > mostNamed:
		return fmt.Sprintf("; %s: %s and %d more", kind, strings.Join(paths[:mostNamed], ", "), len(paths)-mostNamed)
	default:
		return fmt.Sprintf("; %s: %s", kind, strings.Join(paths, ", "))
	}
}
