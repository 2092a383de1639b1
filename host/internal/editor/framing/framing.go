// Package framing picks out what the viewport's picture needs of the game's frame: the selection, and during
// a drag only what can be seen. A drag then costs what moves and what is in sight, and not the scene.
package framing

import (
	"image"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/picture"
	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// coarsestShadowTexels is the least that any renderer has. It only decides how shadow maps snap.
const coarsestShadowTexels = 1024

// Framing follows one viewport's pictures.
type Framing struct {
	// Steady says that the latest picture differs from the one before only in the poses of a drag.
	Steady bool

	document *document.Document
	// selected is the ids that lit was worked out from. Lit is true for their rows and those below them.
	selected []string
	lit      []bool

	hold   picture.Hold
	judged circumstances
	bodies []view.Body
	// needed lists the places of the instances that matter in those circumstances, and outlined those of the lit.
	needed, outlined []int32
	judge            *plan.Plan
	// These are scratch.
	narrow, chosen, sifted view.Frame
}

// circumstances decide which of the instances that hold still can be seen.
type circumstances struct {
	hold   uint64
	moved  int
	camera view.Camera
	light  view.Light
	size   image.Point
}

// New returns the framing of a document's game, which must be shown.
func New(scene *document.Document) *Framing {
	return &Framing{document: scene, judge: plan.New(coarsestShadowTexels)}
}

// Narrow takes the game's latest frame, and returns one that gives the same picture. That lasts until the next call.
func (f *Framing) Narrow(whole *view.Frame, size image.Point) *view.Frame {
	f.hold = f.document.Game().Held()
	now := circumstances{f.hold.Number, len(f.hold.Moved), whole.Camera, whole.Light, size}
	// A star that moves turns the shadows.
	f.Steady = f.hold.Number != 0 && now == f.judged && slices.Equal(f.bodies, whole.Bodies) && !f.Stale()
	if !f.Steady {
		f.judged, f.bodies = now, append(f.bodies[:0], whole.Bodies...)
		f.Light()
		f.findNeeded(whole, size)
	}
	// Copying most of a frame costs more than it saves.
	if f.hold.Number == 0 || len(f.needed) > len(whole.Instances)/2 {
		return whole
	}
	return only(&f.narrow, whole, f.needed)
}

func (f *Framing) findNeeded(whole *view.Frame, size image.Point) {
	if f.needed, f.outlined = f.needed[:0], f.outlined[:0]; f.hold.Number == 0 {
		return
	}
	needs := f.judge.Needs(whole, size.X, size.Y)
	for place := range whole.Instances {
		if needs(&whole.Instances[place]) {
			f.needed = append(f.needed, int32(place))
		}
		if f.IsLit(whole.Instances[place].Owner) {
			f.outlined = append(f.outlined, int32(place))
		}
	}
	f.needed = append(f.needed, f.hold.Moved...)
	slices.Sort(f.needed)
	f.needed = slices.Compact(f.needed)
}

// only makes a frame a copy of another with some of its instances.
func only(into, whole *view.Frame, places []int32) *view.Frame {
	kept := into.Instances[:0]
	for _, place := range places {
		kept = append(kept, whole.Instances[place])
	}
	*into = *whole
	into.Instances = kept
	return into
}

// Stale reports whether the selection has changed since it was lit.
func (f *Framing) Stale() bool {
	return !slices.Equal(f.selected, f.document.Selected())
}

// Light finds the rows of the selection. Narrow does so too.
func (f *Framing) Light() {
	nodes := f.document.World()
	f.selected = append(f.selected[:0], f.document.Selected()...)
	f.lit = append(f.lit[:0], make([]bool, nodes.Table().Used)...)
	for _, id := range f.selected {
		if top, found := f.document.Handle(id); found && !f.lit[top.Index] {
			for node := range nodes.Subtree(top) {
				f.lit[node.Index] = true
			}
		}
	}
}

// IsLit reports whether a row is selected, or below one that is.
func (f *Framing) IsLit(row uint32) bool {
	return int(row) < len(f.lit) && f.lit[row]
}

// Selection returns the selection's share of the frame that Narrow was last given, or nil if it has no surfaces there.
func (f *Framing) Selection(whole *view.Frame) *view.Frame {
	if f.hold.Number != 0 {
		whole = only(&f.chosen, whole, f.outlined)
	}
	if len(f.selected) == 0 || !f.sifted.Sift(whole, f.IsLit) {
		return nil
	}
	return &f.sifted
}
