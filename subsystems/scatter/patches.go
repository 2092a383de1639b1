package scatter

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// A Sink is told of each chunk whose props have changed. No props means that the
// chunk has none now, or is no longer kept. The slice is valid only during the call.
type Sink func(chunk Chunk, props []Prop)

// A patch is a chunk that is being kept settled.
type patch struct {
	chunk Chunk
	// footings has an entry for each index, from when the patch starts to settle.
	footings []footing
	// owed lists the indices that need a ray, and isOwed marks them.
	owed   []uint16
	isOwed []bool
	// arrived is set once no ray has been owed, and shown while the sink has props of it.
	arrived, shown bool
	// changed and mending say that the patch is in those lists.
	changed, mending bool
	dropped          bool
	// gap and sweep are a View's: the distance from the eye, and when it was last in range.
	gap   float64
	sweep uint64
	// holders is how many of the foci of Solids want it.
	holders int
}

// A debt is the footing that a ray of the present batch will fill in.
type debt struct {
	patch *patch
	index uint16
}

// patches is a set of chunks that are kept settled as the ground changes.
type patches struct {
	field   *Field
	sink    Sink
	byChunk map[Chunk]*patch
	all     []*patch
	// mending holds those that have arrived and been disturbed, oldest first.
	mending []*patch
	changed []*patch
	debts   []debt
	props   []Prop
}

func (f *Field) newPatches(sink Sink) *patches {
	made := &patches{field: f, sink: sink, byChunk: map[Chunk]*patch{}}
	f.keepers = append(f.keepers, made)
	return made
}

func (p *patches) hold(chunk Chunk) *patch {
	held := p.byChunk[chunk]
	if held == nil {
		held = &patch{chunk: chunk}
		p.byChunk[chunk] = held
		p.all = append(p.all, held)
	}
	return held
}

func (p *patches) drop(unwanted func(*patch) bool) {
	p.all = slices.DeleteFunc(p.all, func(held *patch) bool {
		if held.dropped = unwanted(held); held.dropped {
			delete(p.byChunk, held.chunk)
			if held.shown {
				p.sink(held.chunk, nil)
			}
		}
		return held.dropped
	})
	p.mending = slices.DeleteFunc(p.mending, func(held *patch) bool { return held.dropped })
}

func (p *patches) close() {
	p.drop(func(*patch) bool { return true })
	p.field.keepers = slices.DeleteFunc(p.field.keepers, func(other *patches) bool { return other == p })
}

func (p *patches) markChanged(held *patch) {
	if !held.changed {
		held.changed = true
		p.changed = append(p.changed, held)
	}
}

func (p *patches) disturb(center geom.Vec3, radius float64) {
	// Whichever is shorter is walked: the chunks under the ball, or those that are held.
	if across := 2 * radius / p.field.rule.Chunk; across*across < float64(len(p.all)) {
		visit(p.field.region, center, radius, func(chunk Chunk, _ float64) bool {
			if held := p.byChunk[chunk]; held != nil {
				p.disturbPatch(held, center, radius)
			}
			return true
		})
		return
	}
	if count(p.field.region, center, radius, 0) == 0 {
		return
	}
	for _, held := range p.all {
		if p.field.region.gap(center, held.chunk.block()) <= radius {
			p.disturbPatch(held, center, radius)
		}
	}
}

func (p *patches) disturbPatch(held *patch, center geom.Vec3, radius float64) {
	for index, owed := range held.isOwed {
		if owed {
			continue
		}
		if place, kept := p.field.spot(held.chunk, index); kept && p.field.caster.passes(place.column, center, radius) {
			held.isOwed[index] = true
			held.owed = append(held.owed, uint16(index))
		}
	}
	if held.arrived && !held.mending && len(held.owed) > 0 {
		held.mending = true
		p.mending = append(p.mending, held)
	}
}

// settle pays what the patches at the head of a queue owe, and returns the rest of
// the queue and of the budget. Each spot costs 1, and so does each patch.
func (p *patches) settle(queue []*patch, budget int) ([]*patch, int) {
	batch := &p.field.caster
	batch.begin()
	p.debts = p.debts[:0]
	for len(queue) > 0 && budget > 0 {
		held := queue[0]
		if budget -= p.gather(held, budget); len(held.owed) > 0 {
			break
		}
		held.arrived, held.mending = true, false
		queue = queue[1:]
		budget--
	}
	batch.cast()
	for index, owed := range p.debts {
		if ground := batch.footing(index); !ground.resembles(owed.patch.footings[owed.index]) {
			owed.patch.footings[owed.index] = ground
			p.markChanged(owed.patch)
		}
	}
	return queue, max(budget, 0)
}

// gather adds at most so many of a patch's spots to the batch, and returns how many it went through.
func (p *patches) gather(held *patch, most int) int {
	if perChunk := p.field.rule.PerChunk; held.footings == nil {
		held.footings, held.isOwed, held.owed = make([]footing, perChunk), make([]bool, perChunk), make([]uint16, perChunk)
		for index := range perChunk {
			held.isOwed[index], held.owed[index] = true, uint16(index)
		}
	}
	taken := min(most, len(held.owed))
	for _, index := range held.owed[:taken] {
		held.isOwed[index] = false
		if place, kept := p.field.spot(held.chunk, int(index)); kept {
			p.field.caster.add(place)
			p.debts = append(p.debts, debt{held, index})
		}
	}
	held.owed = slices.Delete(held.owed, 0, taken)
	return taken
}

// flush tells the sink of what has changed. A patch that is still arriving shows what it has.
func (p *patches) flush() {
	for _, held := range p.changed {
		if held.changed = false; held.dropped {
			continue
		}
		p.props = p.props[:0]
		for index, ground := range held.footings {
			if !ground.stands {
				continue
			}
			if place, _ := p.field.spot(held.chunk, index); !p.field.isRemoved(place.id) {
				p.props = append(p.props, p.field.stand(place, ground))
			}
		}
		if held.shown || len(p.props) > 0 {
			held.shown = len(p.props) > 0
			p.sink(held.chunk, p.props)
		}
	}
	clear(p.changed)
	p.changed = p.changed[:0]
}
