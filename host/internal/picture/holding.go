package picture

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Hold is a run of frames that have the same instances in the same places of the list.
type Hold struct {
	// Number tells one run from another. It is 0 for a frame that is in none.
	Number uint64
	// Moved lists the places of the instances that may move. It only grows during a run.
	Moved []int32
}

// holding is what a painter needs to keep its frame, and change only the poses in it.
type holding struct {
	Hold
	moving []world.Node
	runs   uint64
	cursor table.Cursor
	// revision is that of the models which the frame was gathered from.
	revision uint64
	// For each row, places has its instance's place plus one, and loose whether it is known to move.
	places []int32
	loose  []bool
	// lamps are the rows of the frame's point lights, in their order.
	lamps []uint32
}

// Hold promises that until the next call no time passes, and that nothing moves but some nodes, those below them
// and those whose moves are logged. A frame through a Viewpoint then costs what moves. Nil takes the promise back.
func (p *Painter) Hold(moving []world.Node) {
	if h := &p.holding; moving == nil || !slices.Equal(moving, h.moving) {
		h.moving, h.Number = slices.Clone(moving), 0
	}
}

// Held returns the run that the latest frame is in.
func (p *Painter) Held() Hold {
	return p.holding.Hold
}

// beginHold follows a gathering. A camera with a target needs the whole scene anyway.
func (p *Painter) beginHold() {
	h, shared := &p.holding, p.world.Table()
	if h.Number = 0; h.moving == nil || p.Viewpoint == nil || len(p.frame.Feeds) > 0 {
		return
	}
	h.runs++
	h.Hold, h.revision, h.lamps = Hold{Number: h.runs}, p.models.Revision(), h.lamps[:0]
	h.cursor.Read(shared, 0)
	h.places = append(h.places[:0], make([]int32, shared.Used)...)
	h.loose = append(h.loose[:0], make([]bool, shared.Used)...)
	for place := range p.frame.Instances {
		h.places[p.frame.Instances[place].Owner] = int32(place + 1)
	}
	for node := range p.world.Subtree(world.Node{}) {
		if own := p.looks[node.Index].trappings; own != nil && own.pointLight != nil {
			if _, shown := p.poseOf(node); shown {
				h.lamps = append(h.lamps, node.Index)
			}
		}
	}
	for _, top := range h.moving {
		p.loosen(top)
	}
}

// loosen counts the instances of a subtree among those that move.
func (p *Painter) loosen(top world.Node) {
	h := &p.holding
	if !p.world.Alive(top) || h.loose[top.Index] {
		return
	}
	for node := range p.world.Subtree(top) {
		if place := h.places[node.Index]; place > 0 && !h.loose[node.Index] {
			h.Moved = append(h.Moved, place-1)
		}
		h.loose[node.Index] = true
	}
}

// repose brings a held frame up to date. It reports false if the frame has to be gathered again.
func (p *Painter) repose() bool {
	h, shared := &p.holding, p.world.Table()
	if h.Number == 0 || p.Viewpoint == nil || h.revision != p.models.Revision() {
		return false
	}
	entries, complete := h.cursor.Read(shared, table.ChangeStructure|table.ChangePosition|table.ChangeRotation|table.ChangeScale)
	if !complete || slices.ContainsFunc(entries, func(entry table.LogEntry) bool { return entry.Change&table.ChangeStructure != 0 }) {
		return false
	}
	for _, entry := range entries {
		p.loosen(shared.Node(entry.Row))
	}
	for _, place := range h.Moved {
		instance := &p.frame.Instances[place]
		instance.Transform = shared.ShownWorld(instance.Owner)
	}
	for place, row := range h.lamps {
		p.frame.PointLights[place].Position = shared.ShownWorld(row).Position
	}
	return true
}
