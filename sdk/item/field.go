package item

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Band is how many voxels from the surface a field's distances saturate.
const Band = 4

// Field announces solid ground that is given by signed distances on a lattice:
// negative in rock, with the lattice point (x, y, z) at (x, y, z)·Voxel.
//
// A planet has far more surface than anything touches, so the distances are not
// part of the item. A reader asks the publisher for the bricks that it needs,
// keeps them, and drops those that a later Field says have changed.
type Field struct {
	Node value.Node
	// Voxel is the lattice's spacing.
	Voxel float64
	// Bounds holds all the rock.
	Bounds   geom.AABB
	Friction float64
	// Layer names the collision layer. It is empty for the default one.
	Layer string
	// Revision counts edits, and Edits holds the boxes of the latest ones, oldest first.
	Revision uint64
	Edits    []geom.AABB
}

// Since returns the boxes outside which no distance differs from an earlier
// announcement's. If known is false, any may.
func (f *Field) Since(earlier *Field) (edits []geom.AABB, known bool) {
	if earlier.Node != f.Node || earlier.Voxel != f.Voxel || earlier.Revision >= f.Revision {
		return nil, false
	}
	count := f.Revision - earlier.Revision
	if count > uint64(len(f.Edits)) {
		return nil, false
	}
	return f.Edits[len(f.Edits)-int(count):], true
}

func (f *Field) kind() kind {
	return kindField
}

func (f *Field) encode(e *wire.Encoder) {
	wire.PutPlain(e, &f.Node)
	e.Float(f.Voxel)
	wire.PutPlain(e, &f.Bounds)
	e.Float(f.Friction)
	e.String(f.Layer)
	e.Uint(f.Revision)
	wire.PutSlice(e, f.Edits)
}

func (f *Field) decode(d *wire.Decoder) {
	wire.GetPlain(d, &f.Node)
	f.Voxel = d.Float()
	wire.GetPlain(d, &f.Bounds)
	f.Friction = d.Float()
	f.Layer = d.String()
	f.Revision = d.Uint()
	f.Edits = wire.GetSlice(d, f.Edits)
}

func (f *Field) check() error {
	if !positive(f.Voxel) || f.Friction < 0 || !geom.Sane(f.Friction) {
		return fmt.Errorf("a field has a voxel of %v and a friction of %v; the first must be positive and the second not negative", f.Voxel, f.Friction)
	}
	if !sound(f.Bounds) {
		return errors.New("a field's bounds are not a finite box")
	}
	for index, edit := range f.Edits {
		if !sound(edit) {
			return fmt.Errorf("a field's edit %d is not a finite box", index)
		}
	}
	return nil
}
