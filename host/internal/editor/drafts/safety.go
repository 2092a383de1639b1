package drafts

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/autosave"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// safety is the copy of unsaved work.
type safety struct {
	folder string
	// keeper is nil if none is kept, and belongs to another goroutine while writing is not nil.
	keeper  *autosave.Keeper
	writing chan error
	kept    map[string]edits
}

// edits are one script's unsaved text, and the text of the file that they began from.
type edits struct {
	source, base string
}

// unlike is the content of no script, since it is not UTF-8.
const unlike = "\xff"

func (s *Set) edits() map[string]edits {
	unsaved := map[string]edits{}
	for _, file := range s.Files {
		if file.Dirty() && file.Conflict {
			unsaved[file.Path] = edits{file.Source(), unlike}
		} else if file.Dirty() {
			unsaved[file.Path] = edits{file.Source(), file.saved}
		}
	}
	return unsaved
}

func newSafety(folder string) safety {
	if folder == "" {
		return safety{}
	}
	return safety{folder: folder, keeper: autosave.NewKeeper(folder)}
}

func (s *safety) wait() (err error) {
	if s.writing != nil {
		if err, s.writing = <-s.writing, nil; err != nil {
			// No file has this path, so the next try differs from it.
			s.kept = map[string]edits{"": {}}
		}
	}
	return err
}

// Autosave begins to keep what is unsaved, unless that is kept already or an earlier
// write goes on. It does not wait for the disk, and returns the earlier write's error.
func (s *Set) Autosave() error {
	if s.keeper == nil || s.writing != nil && len(s.writing) == 0 {
		return nil
	}
	err, unsaved := s.wait(), s.edits()
	if maps.Equal(unsaved, s.kept) {
		return err
	}
	keeper, done := s.keeper, make(chan error, 1)
	s.kept, s.writing = unsaved, done
	go func() { done <- keep(keeper, unsaved) }()
	return err
}

func keep(keeper *autosave.Keeper, unsaved map[string]edits) error {
	if len(unsaved) == 0 {
		return keeper.Drop()
	}
	work := autosave.Work{Files: map[string][]byte{}, Bases: map[string]string{}}
	for name, script := range unsaved {
		work.Files[name], work.Bases[name] = []byte(script.source), autosave.BaseOf([]byte(script.base))
	}
	return keeper.Keep(strings.Join(slices.Sorted(maps.Keys(unsaved)), ", "), work)
}

func (s *Set) autosaveNow() error {
	_ = s.wait() // What failed is tried again.
	return errors.Join(s.Autosave(), s.wait())
}

func (s *Set) closeSafety() error {
	if s.keeper == nil {
		return nil
	}
	defer s.keeper.Close()
	return s.autosaveNow()
}

// Offers lists the work that earlier editors left, newest first. An offer's Scene names its scripts.
func (s *Set) Offers() []autosave.Offer {
	return autosave.Offers(s.folder)
}

// Recover opens an offer's scripts with its text as an unsaved edit, which is in conflict with a file that has changed
// since. The offer goes once all of it is safe again.
func (s *Set) Recover(offer autosave.Offer) (recovered []*File, err error) {
	work, err := offer.Open()
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(work.Files)) {
		file, failure := s.Open(name)
		if clean, pathErr := project.CleanPath(name); failure != nil && pathErr == nil {
			// Its file is gone or unreadable. Saving finds the second to be a conflict.
			file, failure = s.add(clean, nil), nil
		}
		if err = errors.Join(err, failure); failure == nil {
			file.Buffer.SetText(string(work.Files[name]))
			if base, known := work.Bases[name]; known && base != autosave.BaseOf([]byte(file.saved)) && file.Dirty() && s.project.Exists(file.Path) {
				file.disk, file.Conflict = []byte(unlike), true
			}
			recovered = append(recovered, file)
		}
	}
	if err = errors.Join(err, s.autosaveNow()); err == nil {
		err = offer.Delete()
	}
	return recovered, err
}
