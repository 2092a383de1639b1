package library

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
)

// Change is what one request has done to the project's files. Once it has been handed out, only [Library.Deed] may use it.
type Change struct {
	shifts []Move
	// folders are those that it has made, outermost first.
	folders []string
	// scripts are by the paths that the shifts leave them at.
	scripts []Rewrite
	// bin is the folder of the trash that stands for the empty end of a shift.
	bin string
	// known is what was known of the files that it has shifted, when they were last in the project.
	known map[string]record
}

// orNil returns nil for a change that has done nothing.
func (c *Change) orNil() *Change {
	if len(c.shifts)+len(c.folders) == 0 {
		return nil
	}
	return c
}

func (d *database) newBin() string {
	return d.freeName(path.Join(TrashFolder, time.Now().Format("2006-01-02_150405")), nil)
}

// missingFolders returns those on the way to a folder that do not exist, outermost first.
func (d *database) missingFolders(folder string) []string {
	if folder == "." || d.occupied(folder) {
		return nil
	}
	return append(d.missingFolders(path.Dir(folder)), folder)
}

// filesAt returns the path if it is a file's, and else those of all the files below it, as of the last reconciliation.
func (d *database) filesAt(name string) (files []string) {
	if _, isFile := d.index.ByPath(name); isFile {
		return []string{name}
	}
	for _, asset := range d.index.Below(name) {
		files = append(files, asset.Path)
	}
	return files
}

// remember notes the files at a path, for a later shift to be checked against.
func (d *database) remember(change *Change, name string) {
	if change.known == nil {
		change.known = map[string]record{}
	}
	for _, file := range d.filesAt(name) {
		change.known[file] = *d.records[file]
	}
}

// settle reconciles after some shifts have been made.
func (d *database) settle(change *Change, made []Move) error {
	origins := map[string]string{}
	for _, shift := range made {
		for _, file := range d.filesAt(shift.From) {
			if shift.To == "" {
				delete(d.records, file) // Forgotten now, it cannot be taken for the origin of a new file.
			} else {
				origins[shift.To+file[len(shift.From):]] = file
			}
		}
	}
	// Neither is a file that comes back any other that is lost.
	for file, each := range change.known {
		if d.records[file] == nil && origins[file] == "" && d.occupied(file) {
			d.records[file] = &each
		}
	}
	if err := d.reconcile(origins); err != nil {
		return err
	}
	for _, shift := range made {
		d.remember(change, shift.To)
	}
	d.acceptRewrites(change.scripts)
	return nil
}

// travel undoes a change or does it again: all of it, or after an error none.
func (d *database) travel(change *Change, undoing bool) error {
	if err := d.reconcile(nil); err != nil {
		return err
	}
	bin := cmp.Or(change.bin, d.newBin())
	var deeds []action.Deed
	for _, folder := range change.folders {
		deeds = append(deeds, d.folderDeed(folder, len(change.shifts) == 0))
	}
	made := slices.Clone(change.shifts)
	for index, shift := range change.shifts {
		back := Move{From: shift.To, To: shift.From}
		deeds = append(deeds, action.Deed{Undo: func() error { return d.shift(change, back, bin) }, Redo: func() error { return d.shift(change, shift, bin) }})
		if undoing {
			made[index] = back
		}
	}
	for _, script := range change.scripts {
		deeds = append(deeds, script.Deed(d.files))
	}
	if undoing {
		deeds = action.Reversed(deeds)
	}
	if err := action.Perform(deeds); err != nil {
		return err
	}
	if change.bin = bin; made != nil && made[0].To != "" {
		change.bin = ""
	}
	return d.settle(change, made)
}

// folderDeed makes a folder and removes it. One that has been put to use since stays, or if it is all that was made is refused.
func (d *database) folderDeed(folder string, alone bool) action.Deed {
	return action.Deed{
		Redo: func() error {
			if err := d.root.MkdirAll(folder, 0o777); err != nil {
				return fmt.Errorf("cannot make %q: %w", folder, cause(err))
			}
			return nil
		},
		Undo: func() error {
			entries, err := fs.ReadDir(d.root.FS(), folder)
			switch {
			case err == nil && len(entries) == 0:
				err = d.root.Remove(folder)
			case err == nil:
				err = fmt.Errorf("it now holds %s", entries[0].Name())
			}
			if err == nil || !alone || errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			return fmt.Errorf("cannot remove %s: %w", folder, cause(err))
		},
	}
}

// shift renames a file or a folder if it is still the one that the change knows.
func (d *database) shift(change *Change, move Move, bin string) error {
	from, to := cmp.Or(move.From, path.Join(bin, move.To)), cmp.Or(move.To, path.Join(bin, move.From))
	switch {
	case !d.occupied(from):
		return fmt.Errorf("%s is gone", from)
	case d.occupied(to):
		return fmt.Errorf("%s is in the way", to)
	}
	for _, file := range d.filesAt(move.From) {
		now, then := d.records[file], change.known[file]
		switch {
		case move.To != "" && file == move.From && then.ID != 0 && now.ID != then.ID:
			return fmt.Errorf("%s is another file now", file)
		case move.To == "" && then.ID == 0:
			return fmt.Errorf("%s has been added since", file)
		case move.To == "" && now.Hash != then.Hash:
			return fmt.Errorf("%s has changed since", file)
		}
	}
	if err := d.rename(from, to); err != nil {
		return err
	}
	for folder := path.Dir(from); within(bin, folder) && d.root.Remove(folder) == nil; {
		folder = path.Dir(folder)
	}
	return nil
}

// acceptRewrites keeps the library's own rewriting of a file, in either direction, from making it Dirty.
func (d *database) acceptRewrites(rewrites []Rewrite) {
	if len(rewrites) == 0 {
		return
	}
	twins := map[[2]uint64]bool{}
	for _, each := range rewrites {
		before, after := hashOfBytes(each.Before), hashOfBytes(each.After)
		twins[[2]uint64{before, after}], twins[[2]uint64{after, before}] = true, true
	}
	for _, each := range d.records {
		if twins[[2]uint64{each.Imported, each.Hash}] {
			each.Imported = each.Hash
		}
	}
	d.updateSidecars(nil)
	d.publish(d.index.Folders)
}
