package document

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

// original is the scene's file as the document last read or wrote it.
type original struct {
	// text is nil if that is not known, and any file then counts as someone else's.
	text   []byte
	digest string
	// moves have come since, and the asset library has made them in the file.
	moves []scene.Moves
	// reported is the digest of the last other text that the user was told of.
	reported string
}

func originalOf(text []byte) original {
	return original{text: text, digest: digest(text)}
}

// restate returns a scene's text as the editor would write it after some moves.
func (d *Document) restate(path string, text []byte, moves ...scene.Moves) ([]byte, error) {
	loaded, err := scene.ParseDraft(d.files, cmp.Or(path, untitled), text, d.Catalog())
	if err != nil {
		return nil, err
	}
	for _, each := range moves {
		loaded.Script = each.Path(loaded.Script)
		eachEntity(loaded.Entities, each.Entity)
	}
	return loaded.Encode()
}

// ChangedOnDisk reports whether something else has changed the scene's file, so that saving would destroy its work.
// A file that has gone, or that differs only in its layout, has not changed. It reads the disk.
func (d *Document) ChangedOnDisk() bool {
	_, changed := d.rival()
	return changed
}

// rival is ChangedOnDisk with the file's text, which is nil if it cannot be read.
func (d *Document) rival() (text []byte, changed bool) {
	if !d.files.Exists(d.path) {
		return nil, false
	}
	text, err := d.files.ReadText(d.path, scene.MaxBytes)
	switch {
	case err != nil || d.original.text == nil:
		return text, true
	case bytes.Equal(text, d.original.text):
		return text, false
	}
	known, knownErr := d.restate(d.path, d.original.text, d.original.moves...)
	found, foundErr := d.restate(d.path, text)
	if errors.Join(knownErr, foundErr) != nil || !bytes.Equal(known, found) {
		return text, true
	}
	d.original, d.safety.kept = originalOf(text), 0
	return text, false
}

// Reconcile loads the scene again if its file has changed and there is no unsaved work. If there is some, or
// the file does not load, it says so, once. It reports false if it has to be called again, after play or a gesture.
func (d *Document) Reconcile() (done bool, err error) {
	if !d.Editable() || d.drag != nil || d.stroke != nil {
		return false, nil
	}
	text, changed := d.rival()
	if !changed {
		return true, nil
	}
	if d.Dirty() {
		err = fmt.Errorf("%s has changed on disk, and has unsaved changes here; saving will ask which to keep", d.path)
	} else if err = d.reload(); err == nil {
		return true, nil
	}
	if digest(text) == d.original.reported {
		return true, nil
	}
	d.original.reported = digest(text)
	return true, err
}

func (d *Document) reload() error {
	selected := d.Selected()
	if err := d.open(d.path); err != nil {
		return fmt.Errorf("the open scene has changed on disk, and does not load: %w", err)
	}
	if len(selected) > 0 {
		d.restoreSelection(selected)
	}
	d.logf(zerolog.InfoLevel, "%s changed on disk, and was loaded again", d.path)
	return nil
}
