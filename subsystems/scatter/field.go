package scatter

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// A Field is a rule, the ground that it stands on, and the props that were removed.
type Field struct {
	rule    Rule
	key     key
	region  region
	density density
	removed map[ID]struct{}
	cost    Cost
	caster  caster
	// keepers are the patches of the field's views and solids.
	keepers []*patches
}

// Cost is what a [View] holds with its eye on the middle of the region. Props
// counts those that the density map or the ground will drop.
type Cost struct {
	Chunks, Props int
}

// A Prop is one instance, settled on the ground.
type Prop struct {
	ID           ID
	Position, Up geom.Vec3
	// Yaw is the turn about Up, from 0 to 2π.
	Yaw, Scale float64
	// Param is from 0 to 1, for the game to give a meaning.
	Param float64
}

// Rotation turns a model whose up is +Y to stand as the prop does.
func (p *Prop) Rotation() geom.Quat {
	up := geom.V(0, 1, 0)
	return geom.Between(up, p.Up).Mul(geom.AxisAngle(up, p.Yaw))
}

// NewField checks a rule and returns its field. With a nil ground, props stand on the region itself.
func NewField(rule Rule, ground Ground) (*Field, error) {
	err := rule.check()
	if err != nil {
		return nil, err
	}
	field := &Field{rule: rule, key: keyOf(rule.Seed), removed: map[ID]struct{}{}}
	if rule.Radius > 0 {
		field.region, err = newSphere(&rule)
	} else {
		field.region, err = newRectangle(&rule)
	}
	if err != nil {
		return nil, err
	}
	field.caster.ground = ground
	field.caster.low, field.caster.high = field.region.heights()
	chunks := count(field.region, field.region.middle(), rule.Far+rule.slack(), field.mostResident())
	if chunks > field.mostResident() {
		return nil, fmt.Errorf("a view distance of %g with a `chunk` of %g and a `perChunk` of %d passes the limit of %d chunks or %d props in sight",
			rule.Far, rule.Chunk, rule.PerChunk, MaxResidentChunks, MaxResidentProps)
	}
	field.cost = Cost{chunks, chunks * rule.PerChunk}
	return field, nil
}

func (f *Field) mostResident() int {
	return min(MaxResidentChunks, MaxResidentProps/max(f.rule.PerChunk, 1))
}

// Cost returns what drawing the field takes.
func (f *Field) Cost() Cost {
	return f.cost
}

// A spot is a prop before it has settled.
type spot struct {
	id ID
	column
}

// spot returns a chunk's spot, and whether the region and the density map keep it.
func (f *Field) spot(chunk Chunk, index int) (spot, bool) {
	id := f.key.id(f.region.number(chunk), index)
	line, kept := f.region.column(chunk, id.draw(traitAcross), id.draw(traitAlong))
	if kept && f.density.rows > 0 {
		kept = id.draw(traitKeep) < f.density.at(f.region.mapPlace(f.density.rows, line.base))
	}
	return spot{id, line}, kept
}

// find returns the spot and the chunk of an id, if the rule makes such a prop.
func (f *Field) find(id ID) (spot, Chunk, bool) {
	number, index := f.key.place(id)
	chunk, inside := f.region.chunk(number)
	if id > idMask || !inside || index >= f.rule.PerChunk {
		return spot{}, Chunk{}, false
	}
	found, kept := f.spot(chunk, index)
	return found, chunk, kept
}

func (f *Field) stand(place spot, ground footing) Prop {
	prop := Prop{
		ID:       place.id,
		Position: place.base.Add(place.up.Scale(ground.height)),
		Up:       ground.normal,
		Yaw:      2 * math.Pi * place.id.draw(traitYaw),
		Scale:    f.rule.ScaleMin + float64((f.rule.ScaleMax-f.rule.ScaleMin)*place.id.draw(traitScale)),
		Param:    place.id.draw(traitParam),
	}
	if f.rule.Upright {
		prop.Up = place.up
	}
	return prop
}

func (f *Field) isRemoved(id ID) bool {
	_, removed := f.removed[id]
	return removed
}

// Remove takes a prop out. It reports false if that was done before, or the rule makes no such prop.
func (f *Field) Remove(id ID) bool {
	if _, _, exists := f.find(id); !exists || f.isRemoved(id) {
		return false
	}
	f.KeepOut(id)
	return true
}

// KeepOut takes up a removal from an earlier field of the same rule. It is kept even if
// this field's density leaves the prop out, since that of a later one may not.
func (f *Field) KeepOut(id ID) {
	_, chunk, _ := f.find(id)
	f.removed[id] = struct{}{}
	f.touch(chunk)
}

// Restore puts a prop back, and reports whether it had been removed.
func (f *Field) Restore(id ID) bool {
	if !f.isRemoved(id) {
		return false
	}
	delete(f.removed, id)
	_, chunk, _ := f.find(id)
	f.touch(chunk)
	return true
}

// Removed returns the removed props in rising order.
func (f *Field) Removed() []ID {
	return slices.Sorted(maps.Keys(f.removed))
}

// RemovedCount returns the length of [Field.Removed].
func (f *Field) RemovedCount() int {
	return len(f.removed)
}

func (f *Field) touch(chunk Chunk) {
	for _, keeper := range f.keepers {
		if held := keeper.byChunk[chunk]; held != nil {
			keeper.markChanged(held)
		}
	}
}

// Disturb says that the ground may have changed inside a ball, which may be
// infinite. Views and solids settle the props above and below it again.
func (f *Field) Disturb(center geom.Vec3, radius float64) {
	if f.caster.ground == nil {
		return
	}
	for _, keeper := range f.keepers {
		keeper.disturb(center, radius)
	}
}
