package graph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/autosave"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// Binder is the graphs that are open, no two of them of one file. It keeps their unsaved work safe.
type Binder struct {
	// Sheets are in the order opened. There is always one: a blank stands in until there is another.
	Sheets []*Sheet
	files  *project.Project
	// autosaves is a folder, or "" if nothing is kept.
	autosaves string
	standIn   *Sheet
}

// snapshot is a graph and where it belongs. The zero value is no work.
type snapshot struct {
	graph *Graph
	path  string
}

// NewBinder returns a binder with a blank sheet. It autosaves in a folder, unless that is "".
func NewBinder(files *project.Project, autosaves string) *Binder {
	b := &Binder{files: files, autosaves: autosaves}
	b.standIn = b.New()
	return b
}

// New adds a graph that has no file yet.
func (b *Binder) New() *Sheet {
	return b.add(NewSheet(b.files))
}

func (b *Binder) add(sheet *Sheet) *Sheet {
	if blank := b.standIn; blank != nil && blank.Path == "" && !blank.CanUndo() && !blank.CanRedo() {
		b.Sheets = nil
	}
	if b.autosaves != "" {
		sheet.keeper = autosave.NewKeeper(b.autosaves)
	}
	b.Sheets, b.standIn = append(slices.Clip(b.Sheets), sheet), nil
	return sheet
}

// Find returns the sheet of a file, or nil if that is not open.
func (b *Binder) Find(typed string) *Sheet {
	path, err := project.CleanPath(typed)
	if index := slices.IndexFunc(b.Sheets, func(sheet *Sheet) bool { return sheet.Path == path }); index >= 0 && err == nil {
		return b.Sheets[index]
	}
	return nil
}

// Open returns the sheet of a file, which it reads unless it is open already.
func (b *Binder) Open(typed string) (*Sheet, error) {
	if open := b.Find(typed); open != nil {
		return open, nil
	}
	path, err := project.CleanPath(typed)
	if err != nil {
		return nil, err
	}
	sheet, err := OpenSheet(b.files, path)
	if err != nil {
		return nil, err
	}
	return b.add(sheet), nil
}

// SaveAs is [Sheet.SaveAs], but refuses the file of another sheet.
func (b *Binder) SaveAs(sheet *Sheet, typed string) error {
	if other := b.Find(typed); other != nil && other != sheet {
		return fmt.Errorf("%s is open in another tab; close that first, or choose another name", other.Path)
	}
	return sheet.SaveAs(typed)
}

// Drop closes a sheet, and gives up its unsaved work.
func (b *Binder) Drop(sheet *Sheet) (err error) {
	if sheet.keeper != nil {
		err = sheet.keeper.Drop()
		sheet.keeper.Close()
	}
	if b.Sheets = slices.DeleteFunc(slices.Clone(b.Sheets), func(open *Sheet) bool { return open == sheet }); len(b.Sheets) == 0 {
		b.standIn = b.New()
	}
	return err
}

// Autosave keeps each sheet's unsaved work, and tries again whatever failed the last time.
func (b *Binder) Autosave() (err error) {
	for _, sheet := range b.Sheets {
		err = errors.Join(err, sheet.autosave())
	}
	return err
}

func (s *Sheet) autosave() (err error) {
	var unsaved snapshot
	if s.Dirty() {
		unsaved = snapshot{s.graph, s.Path}
	}
	switch {
	case s.keeper == nil || unsaved == s.kept:
		return nil
	case unsaved.graph == nil:
		err = s.keeper.Drop()
	default:
		err = s.keeper.Keep(s.Path, s.Work())
	}
	if err == nil {
		s.kept = unsaved
	}
	return err
}

// Kept reports whether the autosave has the sheet as it is now.
func (s *Sheet) Kept() bool {
	return s.kept == snapshot{s.graph, s.Path}
}

// Offers lists the work that earlier editors left, newest first. Each is one graph.
func (b *Binder) Offers() []autosave.Offer {
	return autosave.Offers(b.autosaves)
}

// Recover opens an offer as unsaved changes, with no file if its own is open already. The offer goes once the work is safe again.
func (b *Binder) Recover(offer autosave.Offer) (*Sheet, error) {
	work, err := offer.Open()
	if err != nil {
		return nil, err
	}
	path := offer.Scene
	if b.Find(path) != nil {
		path = ""
	}
	sheet, err := RecoverSheet(b.files, path, work)
	if err != nil {
		return nil, err
	}
	if err = b.add(sheet).autosave(); err == nil {
		err = offer.Delete()
	}
	return sheet, err
}

// Close leaves what is unsaved for the next editor to offer.
func (b *Binder) Close() error {
	err := b.Autosave()
	for _, sheet := range b.Sheets {
		if sheet.keeper != nil {
			sheet.keeper.Close()
		}
	}
	return err
}
