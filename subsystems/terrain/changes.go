package terrain

import (
	"bytes"
	"errors"
	"fmt"
)

// TakeChanged visits each brick that edits have touched since the last call, with a record
// of it that is valid during the visit. Bricks that came from a file or an [Overlay] do not count.
func (f *Field) TakeChanged(visit func(key Point, record []byte)) {
	var record []byte
	for _, key := range f.bricks.changed {
		changed := f.bricks.byKey[key]
		changed.listed, record = false, changed.encode(record[:0], key)
		visit(key, record)
	}
	f.bricks.changed = f.bricks.changed[:0]
}

func (b *bricks) forgetChanges() {
	for _, key := range b.changed {
		b.byKey[key].listed = false
	}
	b.changed = nil
}

// Overlay is bricks that were read back from [Field.TakeChanged]'s records. The zero Overlay has none.
type Overlay struct {
	bricks bricks
}

// Read adds a brick.
func (o *Overlay) Read(record []byte) error {
	if o.bricks.byKey == nil {
		o.bricks = newBricks()
	}
	if len(o.bricks.byKey) == MaxBricks {
		return fmt.Errorf("there are more than %d bricks", MaxBricks)
	}
	stream := bytes.NewReader(record)
	if err := o.bricks.readBrick(stream); err != nil {
		return err
	}
	if stream.Len() > 0 {
		return errors.New("a brick's record is too long")
	}
	return nil
}

// Cover puts an overlay's bricks in place of the field's, which must not have been used yet. It empties the overlay.
func (f *Field) Cover(overlay *Overlay) {
	for key, read := range overlay.bricks.byKey {
		*f.bricks.claim(key) = *read
	}
	f.bricks.forgetChanges()
	*overlay = Overlay{}
}
