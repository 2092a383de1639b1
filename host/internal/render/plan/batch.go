package plan

import (
	"slices"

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
	// Pose is a place in [Poses.Rows], if the part has rigging.
	Pose float32
}

// Key is what the instances of one draw call share.
type Key struct {
	Mesh     view.Mesh
	Material view.Material
	Level    shape.Level
	// Mirrored instances of a Part have their triangles wound the other way.
	Mirrored bool
	Part     view.Part
}

// IsModel reports whether the key is for a Part, and not for a primitive.
func (k *Key) IsModel() bool {
	return k.Part.Geometry != nil
}

// Batch is one instanced draw call.
type Batch struct {
	Key     Key
	Records []Record
}

// Pass is the draw calls for one target, in the order to issue them.
type Pass struct {
	Batches []Batch
	Grounds []GroundBatch
	Props   []PropBatch
	slots   map[Key]int
	// latest is the slot last added to. Like instances come in runs, so it saves most look-ups.
	latest int
}

func (p *Pass) reset() {
	p.Batches = p.Batches[:0]
	p.Grounds = p.Grounds[:0]
	p.Props = p.Props[:0]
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
	batch := extend(&p.Batches)
	*batch = Batch{key, batch.Records[:0]}
	p.slots[key] = slot
	return slot
}

// extend lengthens a list by one element, which keeps whatever an earlier frame left there.
func extend[Element any](list *[]Element) *Element {
	length := len(*list)
	*list = slices.Grow(*list, 1)[:length+1]
	return &(*list)[length]
}
