package library

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/saves"
)

// clockGrain is the coarsest step of a file system's clock. A file that is younger may change again under the same time.
const clockGrain = 2 * time.Second

// stamp tells that a file has not changed, without reading it.
type stamp struct {
	Size int64
	// Modified is in nanoseconds, and is 0 for a file that was too young to trust.
	Modified int64
	Inode    uint64
}

func stampOf(info fs.FileInfo) stamp {
	taken := stamp{Size: info.Size()}
	if time.Since(info.ModTime()).Abs() > clockGrain {
		taken.Modified = info.ModTime().UnixNano()
	}
	if native, ok := info.Sys().(*syscall.Stat_t); ok {
		taken.Inode = native.Ino
	}
	return taken
}

func (s stamp) same(other stamp) bool {
	return s == other && s.Modified != 0
}

// survey is what lies on the disk.
type survey struct {
	// records have no ID yet.
	records  map[string]*record
	sidecars map[string]sidecarFile
	folders  []string
	// hashes holds the content's hash for each stamp that is known.
	hashes map[stamp]uint64
}

func (d *database) scan() (*survey, error) {
	found := &survey{records: map[string]*record{}, sidecars: map[string]sidecarFile{}, hashes: map[stamp]uint64{}}
	for _, each := range d.records {
		if each.Stamp.Modified != 0 {
			found.hashes[each.Stamp] = each.Hash
		}
	}
	d.scanFolder(".", found)
	return found, d.closing.Err()
}

func (d *database) scanFolder(folder string, found *survey) {
	if err := d.follow(folder); err != nil {
		d.complain(fmt.Errorf("some changes to files are seen only on Refresh: %w", err))
	}
	entries, err := fs.ReadDir(d.root.FS(), folder)
	if err != nil {
		d.complain(fmt.Errorf("cannot list %q: %w", folder, cause(err)))
	}
	if folder != "." {
		// A project within this one has paths of its own.
		if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == project.ConfigName }) {
			return
		}
		found.folders = append(found.folders, folder)
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		info, err := entry.Info()
		asset, isSidecar := strings.CutSuffix(name, project.SidecarExtension)
		switch {
		case err != nil || d.closing.Err() != nil || d.ignores(asset):
		case isSidecar:
			found.sidecars[asset] = d.readSidecar(asset, info)
		case entry.IsDir():
			d.scanFolder(name, found)
		default:
			d.scanFile(name, info, found)
		}
	}
}

func (d *database) hasSidecars() (found bool) {
	_ = fs.WalkDir(d.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if found = strings.HasSuffix(name, project.SidecarExtension); found {
			return fs.SkipAll
		}
		if err == nil && name != "." && entry.IsDir() && d.ignores(name) {
			return fs.SkipDir
		}
		return nil
	})
	return found
}

// ignores reports whether a file or a folder is none of the project's content.
func (d *database) ignores(name string) bool {
	clean, err := project.CleanPath(name)
	return err != nil || clean != name || strings.ToValidUTF8(name, "") != name ||
		strings.Contains("/"+name, "/.") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, project.SidecarExtension) ||
		within(saves.Folder, name) || path.Base(name) == project.ConfigName || name == d.configName()
}

func (d *database) configName() string {
	return filepath.Base(d.files.ConfigPath)
}

func (d *database) scanFile(name string, info fs.FileInfo, found *survey) {
	var err error
	if info.Mode()&fs.ModeSymlink != 0 {
		info, err = d.root.Stat(name)
	}
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	each := &record{Stamp: stampOf(info)}
	var known bool
	if each.Hash, known = found.hashes[each.Stamp]; !known {
		if each.Hash, err = d.hashFile(name); err != nil {
			each.Stamp.Modified = 0
			d.complain(err)
		}
	}
	found.records[name] = each
}

func (d *database) hashFile(name string) (uint64, error) {
	file, err := d.files.OpenFile(name)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	return hashOf(file)
}

// hashOf returns the first eight bytes of SHA-256.
func hashOf(content io.Reader) (uint64, error) {
	sum := sha256.New()
	_, err := io.Copy(sum, content)
	return binary.BigEndian.Uint64(sum.Sum(nil)), err
}

func hashOfBytes(content []byte) uint64 {
	hash, _ := hashOf(bytes.NewReader(content)) // Reading memory cannot fail.
	return hash
}
