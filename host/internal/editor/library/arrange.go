package library

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// TrashFolder is where deleted files go.
const TrashFolder = stateFolder + "/trash"

// Move asks for a file or a folder to have another path. Within a [Change], an empty path is the trash.
type Move struct{ From, To string }

// contentPath cleans a path, and refuses one at which the library would not see a file.
func (d *database) contentPath(typed string) (string, error) {
	name, err := project.CleanPath(typed)
	if err == nil && d.ignores(name) {
		err = fmt.Errorf("%q is not a place for content: a name cannot start with a dot, end in ~ or %s, or be %s or the folder of saves",
			typed, project.SidecarExtension, project.ConfigName)
	}
	for folder := path.Dir(name); err == nil && folder != "."; folder = path.Dir(folder) {
		if d.isLink(folder) {
			err = fmt.Errorf("%q is a link to a folder; use that folder's own path", folder)
		}
	}
	return name, err
}

func (d *database) occupied(name string) bool {
	_, err := d.root.Lstat(name)
	return err == nil
}

func (d *database) isLink(name string) bool {
	info, err := d.root.Lstat(name)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// freeName numbers a path until nothing has it. If there is a reusable test, a path that passes it will do too.
func (d *database) freeName(wanted string, reusable func(name string) bool) string {
	stem, extension := SplitName(wanted)
	name := wanted
	for number := 2; d.occupied(name) && (reusable == nil || !reusable(name)); number++ {
		name = stem + "_" + strconv.Itoa(number) + extension
	}
	return name
}

func (d *database) makeFolder(change *Change, typed string) error {
	name, err := d.contentPath(typed)
	if err != nil {
		return err
	}
	if d.occupied(name) {
		return fmt.Errorf("%q already exists", name)
	}
	missing := d.missingFolders(name)
	if err := d.folderDeed(name, true).Redo(); err != nil {
		return err
	}
	change.folders = missing
	return d.reconcile(nil)
}

func (d *database) move(change *Change, moves []Move, inScripts bool) error {
	if err := d.reconcile(nil); err != nil {
		return err
	}
	var faults []error
	for _, asked := range moves {
		move, err := d.checkMove(asked)
		if err == nil && move.From != move.To {
			missing := d.missingFolders(path.Dir(move.To))
			if err = d.rename(move.From, move.To); err == nil {
				change.shifts, change.folders = append(change.shifts, move), append(change.folders, missing...)
			}
		}
		faults = append(faults, err)
	}
	if inScripts {
		change.scripts = d.rewriteScripts(change.shifts)
	}
	return errors.Join(append(faults, d.settle(change, change.shifts))...)
}

func (d *database) checkMove(asked Move) (move Move, err error) {
	if move.From, err = d.contentPath(asked.From); err != nil {
		return move, err
	}
	if move.To, err = d.contentPath(asked.To); err != nil || move.From == move.To {
		return move, err
	}
	_, oldExtension := SplitName(path.Base(move.From))
	switch {
	case d.occupied(move.To):
		err = fmt.Errorf("%q already exists", move.To)
	case within(move.From, move.To):
		err = errors.New("a folder cannot go inside itself")
	case d.records[move.From] != nil && KindOf(path.Base(move.From)) != KindOf(path.Base(move.To)):
		err = fmt.Errorf("%q would be another type of file; keep the ending %q", path.Base(move.To), oldExtension)
	case d.isLink(move.From) && path.Dir(move.From) != path.Dir(move.To):
		err = errors.New("it is a link, which would lead elsewhere from another folder")
	}
	if err != nil {
		err = fmt.Errorf("cannot move %q: %w", move.From, err)
	}
	return move, err
}

// rename takes the sidecar along.
func (d *database) rename(from, to string) error {
	_, err := d.root.Lstat(from)
	if err == nil {
		err = d.root.MkdirAll(path.Dir(to), 0o777)
	}
	if err == nil {
		err = d.root.Rename(from, to)
	}
	if err != nil {
		return fmt.Errorf("cannot move %q to %q: %w", from, to, cause(err))
	}
	_ = d.root.Rename(from+project.SidecarExtension, to+project.SidecarExtension) // There may be none, and reconciling makes one.
	return nil
}

func (d *database) discard(change *Change, paths []string) error {
	if err := d.reconcile(nil); err != nil {
		return err
	}
	change.bin = d.newBin()
	var faults []error
	for _, typed := range paths {
		name, err := d.contentPath(typed)
		if err == nil {
			err = d.rename(name, path.Join(change.bin, name))
		}
		if faults = append(faults, err); err == nil {
			change.shifts = append(change.shifts, Move{From: name})
			d.remember(change, name)
		}
	}
	return errors.Join(append(faults, d.settle(change, change.shifts))...)
}
