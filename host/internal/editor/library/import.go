package library

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// maxImportFiles bounds a folder that is imported, against a home folder that is dropped by mistake.
const maxImportFiles = 20_000

// importAll returns the paths that the sources have in the project.
func (d *database) importAll(change *Change, sources []string, folder string) (imported []string, err error) {
	var faults []error
	for _, source := range sources {
		var names []string
		if info, failure := os.Stat(source); failure == nil && info.IsDir() {
			names, err = d.importFolder(change, source, cmp.Or(folder, "."))
		} else {
			names, err = d.importFile(change, source, cmp.Or(folder, KindOf(filepath.Base(source)).Home()))
		}
		imported, faults = append(imported, names...), append(faults, err)
	}
	// A copy is a new asset, and no lost one of the same name.
	for _, name := range imported {
		if d.records[name] == nil {
			hash, _ := d.hashFile(name) // Reconciling reports a file that cannot be read.
			d.records[name] = &record{ID: newID(), Imported: hash, Schema: importerSchema}
		}
	}
	return imported, errors.Join(append(faults, d.settle(change, change.shifts))...)
}

func (d *database) importFolder(change *Change, source, folder string) (imported []string, err error) {
	outside, err := project.OpenFolder(source)
	if err != nil {
		return nil, fmt.Errorf("cannot import %q: %w", source, cause(err))
	}
	defer func() { _ = outside.Close() }()
	var files []string
	for file, err := range outside.Walk(".") {
		if err == nil && len(files) == maxImportFiles {
			err = fmt.Errorf("it holds more than the limit of %d files", maxImportFiles)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot import %q: %w", source, err)
		}
		files = append(files, file)
	}
	folder = d.freeName(path.Join(folder, filepath.Base(source)), nil)
	var faults []error
	for _, file := range files {
		if err := d.closing.Err(); err != nil {
			return imported, err
		}
		names, err := d.importFile(change, filepath.Join(source, file), path.Join(folder, path.Dir(file)))
		imported, faults = append(imported, names...), append(faults, err)
	}
	return imported, errors.Join(faults...)
}

// delivery is the import of one file with those that it needs.
type delivery struct {
	*database
	// The files and the folders that are new, in order.
	madeFiles, madeFolders []string
}

// importFile returns the one path of the copy, or leaves nothing behind.
func (d *database) importFile(change *Change, source, folder string) ([]string, error) {
	job := &delivery{database: d}
	name, err := job.bring(source, path.Join(folder, filepath.Base(source)))
	if err == nil {
		err = d.check(name)
	}
	if err != nil {
		for _, made := range slices.Backward(slices.Concat(job.madeFolders, job.madeFiles)) {
			_ = d.root.Remove(made) // The first fault is the one to tell.
		}
		return nil, fmt.Errorf("cannot import %q: %w", source, err)
	}
	change.folders = append(change.folders, job.madeFolders...)
	for _, file := range job.madeFiles {
		change.shifts = append(change.shifts, Move{To: file})
	}
	return []string{name}, nil
}

func (j *delivery) bring(source, wanted string) (string, error) {
	if KindOf(wanted) != Model {
		return j.copy(source, wanted)
	}
	file, err := openRegular(source)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxModelBytes))
	if err != nil {
		return "", err
	}
	var faults []error
	relinked, err := model.Relink(data, func(uri string) string {
		uri, err := j.bringLink(filepath.Dir(source), path.Dir(wanted), uri)
		faults = append(faults, err)
		return uri
	})
	if err != nil {
		relinked = data // The loader says better what is wrong with it.
	}
	if err := errors.Join(faults...); err != nil {
		return "", err
	}
	return j.place(bytes.NewReader(relinked), wanted)
}

// bringLink copies a model's buffer or image, and returns the URI of the copy.
func (j *delivery) bringLink(sourceFolder, folder, uri string) (string, error) {
	for _, relative := range linkTargets(".", uri) {
		source := filepath.Join(sourceFolder, relative)
		if _, err := os.Stat(source); err != nil {
			continue
		}
		if !filepath.IsLocal(relative) {
			// A stranger's model must not carry a private file into a project that may be published.
			if KindOf(relative) != Texture && path.Ext(relative) != ".bin" {
				return uri, fmt.Errorf("it needs %q, which is outside its folder and is neither an image nor a .bin file", uri)
			}
			relative = path.Base(relative)
		}
		name, err := j.copy(source, path.Join(folder, relative))
		if err != nil || slices.Contains(linkTargets(folder, uri), name) {
			return uri, err
		}
		return linkTo(folder, name), nil
	}
	return uri, fmt.Errorf("it needs %q, which is not found from its folder", uri)
}

func openRegular(source string) (*os.File, error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, cause(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	return os.Open(source)
}

func (j *delivery) copy(source, wanted string) (string, error) {
	file, err := openRegular(source)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	return j.place(file, wanted)
}

// place writes content at a path or a numbered one, unless one of those already holds the same.
func (j *delivery) place(content io.ReadSeeker, wanted string) (string, error) {
	wanted, err := j.contentPath(wanted)
	if err != nil {
		return "", err
	}
	hash, err := hashOf(content)
	if err != nil {
		return "", err
	}
	name := j.freeName(wanted, func(name string) bool {
		there, err := j.hashFile(name)
		return err == nil && there == hash
	})
	if j.occupied(name) {
		return name, nil
	}
	folder := "."
	for part := range strings.SplitSeq(path.Dir(name), "/") {
		if folder = path.Join(folder, part); j.root.Mkdir(folder, 0o777) == nil {
			j.madeFolders = append(j.madeFolders, folder)
		}
	}
	file, err := j.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", fmt.Errorf("cannot write %q: %w", name, cause(err))
	}
	j.madeFiles = append(j.madeFiles, name)
	if _, err = content.Seek(0, io.SeekStart); err == nil {
		_, err = io.Copy(file, content)
	}
	return name, errors.Join(err, file.Close())
}

// reimport takes files as they are now for the imported ones, if they load.
func (d *database) reimport(paths []string) error {
	if err := d.reconcile(nil); err != nil {
		return err
	}
	var faults []error
	for _, name := range paths {
		err := d.check(name)
		if each := d.records[name]; err == nil && each != nil {
			each.Imported, each.Schema = each.Hash, importerSchema
		}
		faults = append(faults, err)
	}
	d.updateSidecars(nil)
	d.publish(d.index.Folders)
	return errors.Join(faults...)
}
