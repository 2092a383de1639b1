package document

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/autosave"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

// DefaultAutosaveEvery is the time between autosaves unless the options say otherwise.
const DefaultAutosaveEvery = 10 * time.Second

// safety is the document's autosave.
type safety struct {
	// keeper is nil if none is kept.
	keeper        *autosave.Keeper
	folder        string
	every, waited float64
	// kept is the state of history that was last autosaved, or 0. Stored says that the keeper may have a file.
	kept   uint64
	stored bool
	// writing is not nil while the keeper belongs to another goroutine.
	writing   chan error
	discarded bool
}

func newSafety(options Options) safety {
	made := safety{folder: options.AutosaveFolder, every: cmp.Or(options.AutosaveEvery, DefaultAutosaveEvery).Seconds()}
	if made.folder != "" {
		made.keeper = autosave.NewKeeper(made.folder)
	}
	return made
}

// AutosaveFolder returns the usual place for a project's autosaves, which is outside the project.
func AutosaveFolder(files *project.Project) (string, error) {
	home, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	folder, err := filepath.Abs(files.Dir)
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	return filepath.Join(home, "bulkhead", "autosaves", digest([]byte(folder))), err
}

func (s *safety) wait() (err error) {
	if s.writing != nil {
		if err, s.writing = <-s.writing, nil; err != nil {
			s.kept = 0
		}
	}
	return err
}

func (d *Document) tendAutosave(seconds float64) {
	s := &d.safety
	if len(s.writing) > 0 {
		d.reportAutosave(s.wait())
	}
	switch {
	case s.writing != nil:
	case !d.Dirty():
		d.dropAutosave()
	default:
		if s.waited += seconds; s.waited >= s.every {
			d.beginAutosave()
		}
	}
}

func (d *Document) reportAutosave(err error) {
	if err != nil {
		d.logf(zerolog.WarnLevel, "%v", err)
	}
}

// beginAutosave leaves the encoding and the disk to a goroutine, so that a large scene does not hold up a frame.
func (d *Document) beginAutosave() {
	s := &d.safety
	d.reportAutosave(s.wait())
	if s.waited = 0; s.keeper == nil || !d.Dirty() || s.kept == d.history.state() {
		return
	}
	exported, keeper, done := d.export(d.path, nil), s.keeper, make(chan error, 1)
	files, base := d.unsavedSculptings(exported), d.original.digest
	s.kept, s.stored, s.writing = d.history.state(), true, done
	go func() {
		text, err := exported.Encode()
		if err == nil {
			err = keeper.Keep(exported.Path, autosave.Work{Text: string(text), Files: files, Base: base})
		}
		done <- err
	}()
}

// Autosave keeps unsaved work now. Frame does so at intervals.
func (d *Document) Autosave() error {
	d.beginAutosave()
	return d.safety.wait()
}

func (d *Document) dropAutosave() {
	if s := &d.safety; s.stored {
		_ = s.wait() // What it wrote is no longer wanted.
		s.kept, s.stored, s.waited = 0, false, 0
		d.reportAutosave(s.keeper.Drop())
	}
}

// DiscardChanges has Close keep no autosave.
func (d *Document) DiscardChanges() {
	d.safety.discarded = true
}

func (d *Document) closeSafety() {
	if d.safety.keeper == nil {
		return
	}
	if d.safety.discarded || !d.Dirty() {
		d.dropAutosave()
	} else {
		d.reportAutosave(d.Autosave())
	}
	d.safety.keeper.Close()
	d.safety = safety{}
}

// Offers lists the work that crashed editors have left, newest first. It reads the disk.
func (d *Document) Offers() []Offer {
	return autosave.Offers(d.safety.folder)
}

// Recover opens an offer as unsaved changes to its scene. It asks no question.
func (d *Document) Recover(offer Offer) *action.Record {
	return d.attempt("recover", func() error {
		work, err := offer.Open()
		if err != nil {
			return err
		}
		loaded, err := scene.ParseDraft(d.files, cmp.Or(offer.Scene, untitled), []byte(work.Text), d.Catalog())
		if err != nil {
			return err
		}
		if loaded.Path = offer.Scene; offer.Scene == "" && loaded.Name == untitled {
			loaded.Name = ""
		}
		for path, data := range work.Files {
			d.sculptings.pin(path, data)
		}
		text, _ := d.files.ReadText(offer.Scene, scene.MaxBytes) // Saving finds out whether there is a file.
		if digest(text) != work.Base {
			text = nil
		}
		if err := d.replace(loaded, text); err != nil {
			return err
		}
		d.history.saved = 0
		// The offer goes only once the work is safe again.
		if err = d.Autosave(); err == nil {
			err = offer.Delete()
		}
		d.reportAutosave(err)
		return nil
	})
}
