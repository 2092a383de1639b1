package plan

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// Record is one instance, laid out as the shaders read it. Its position is
// relative to the camera, so that float32 is enough anywhere in the world.
type Record struct {
	Position [3]float32
	Rotation [4]float32
	Scale    [3]float32
	// Color is linear.
	Color [3]float32
}

// Key is what the instances of one draw call share.
type Key struct {
	Mesh     view.Mesh
	Material view.Material
	Level    shape.Level
}

// Batch is one instanced draw call.
type Batch struct {
	Key     Key
	Records []Record
}

// Pass is the draw calls for one target, in the order to issue them.
type Pass struct {
	Batches []Batch
	slots   map[Key]int
	// latest is the slot last added to. Like instances come in runs, so it saves most look-ups.
	latest int
}

func (p *Pass) reset() {
	p.Batches = p.Batches[:0]
	clear(p.slots)
}

func (p *Pass) add(key Key, record *Record) {
	if len(p.Batches) == 0 || p.Batches[p.latest].Key != key {
		p.latest = p.slot(key)
	}
	batch := &p.Batches[p.latest]
	batch.Records = append(batch.Records, *record)
}

// slot finds the batch for a key, or opens one over an earlier frame's memory.
func (p *Pass) slot(key Key) int {
	if slot, found := p.slots[key]; found {
		return slot
	}
	if p.slots == nil {
		p.slots = map[Key]int{}
	}
	slot := len(p.Batches)
	if slot == cap(p.Batches) {
		p.Batches = append(p.Batches, Batch{})
	}
	p.Batches = p.Batches[:slot+1]
	p.Batches[slot] = Batch{key, p.Batches[slot].Records[:0]}
	p.slots[key] = slot
	return slot
}

func (p *Pass) instances() int {
	total := 0
	for _, batch := range p.Batches {
		total += len(batch.Records)
	}
	return total
}
