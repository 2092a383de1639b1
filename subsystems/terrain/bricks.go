package terrain

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

const (
	// Band is the distance at which a field saturates.
	Band = item.Band
	// quantum is how many steps of a stored distance make a voxel.
	quantum   = 1 << 12
	saturated = Band * quantum

	brickPower  = 4
	brickSide   = 1 << brickPower
	brickPoints = brickSide * brickSide * brickSide
	// topPower is the side of the largest cubes of the index: eight of them hold every brick.
	topPower = 26

	// MaxBricks is how many edited bricks, each 16 voxels a side, a field can hold.
	MaxBricks = 1 << 17
)

// What a point's entry in brick.marks says about its slot.
const (
	markNatural = iota
	// markFilled is rock that an edit added. It has no veins, so that ore cannot be grown.
	markFilled
	// markPainted is slot 0, and the marks above it are the slots above that.
	markPainted
)

// A brick holds what edits have changed in one cube of the lattice. Each array
// is nil until an edit needs it. Distances that are all saturated alike shrink to one.
type brick struct {
	distances []int16
	marks     []uint8
	paint     [][4]uint8
	// listed says that its key is among the changed ones.
	listed bool
}

func brickIndex(point Point) int {
	return indexInBrick(point[0], point[1], point[2])
}

func indexInBrick(x, y, z int) int {
	const mask = brickSide - 1
	return x&mask | y&mask<<brickPower | z&mask<<(2*brickPower)
}

// distance reads a brick that has distances.
func (b *brick) distance(index int) int16 {
	return b.distances[index&(len(b.distances)-1)]
}

func (b *brick) shrink() {
	first := b.distances[0]
	if !slices.ContainsFunc(b.distances, func(other int16) bool { return other != first }) {
		b.distances = []int16{first}
	}
}

func (b *brick) mark(index int, mark uint8) {
	if b.marks == nil {
		b.marks = make([]uint8, brickPoints)
	}
	b.marks[index] = mark
}

// quantize rounds down, so that it keeps the sign.
func quantize(distance float64) int16 {
	return int16(math.Floor(min(max(distance, -Band), Band) * quantum))
}

func expand(stored int16) float32 {
	return float32(stored) * (1.0 / quantum)
}

// bricks is the edited part of a field, with an octree over it.
type bricks struct {
	byKey map[Point]*brick
	// branches holds every cube larger than a brick that has one in it.
	branches map[branch]struct{}
	bounds   Box
	// changed holds the keys of the bricks that have been claimed since they were last taken.
	changed []Point
	// Neighbouring lookups mostly ask for the same brick.
	lastKey Point
	last    *brick
}

type branch struct {
	key   Point
	power int
}

func newBricks() bricks {
	return bricks{byKey: map[Point]*brick{}, branches: map[branch]struct{}{}, bounds: nothing}
}

// at returns the brick that holds a point, or nil.
func (b *bricks) at(point Point) *brick {
	return b.holding(point[0], point[1], point[2])
}

// holding is at for the hottest loops, since Go keeps no array in registers.
func (b *bricks) holding(x, y, z int) *brick {
	x, y, z = x>>brickPower, y>>brickPower, z>>brickPower
	if x != b.lastKey[0] || y != b.lastKey[1] || z != b.lastKey[2] {
		b.lastKey = Point{x, y, z}
		b.last = b.byKey[b.lastKey]
	}
	return b.last
}

// claim returns the brick with a key for writing, and adds it if there is none.
func (b *bricks) claim(key Point) *brick {
	if found := b.byKey[key]; found != nil {
		if !found.listed {
			found.listed, b.changed = true, append(b.changed, key)
		}
		return found
	}
	added := &brick{listed: true}
	b.changed = append(b.changed, key)
	b.byKey[key], b.lastKey, b.last = added, key, added
	b.bounds = b.bounds.union(cube(key, brickPower))
	for power := brickPower + 1; power <= topPower; power++ {
		b.branches[branch{key.Down(power - brickPower), power}] = struct{}{}
	}
	return added
}

// within visits the bricks that a box touches, in a fixed order, until visit
// returns false. It reports whether it got to the end.
func (b *bricks) within(box Box, visit func(key Point, found *brick) bool) bool {
	if box = box.intersect(b.bounds); box.Empty() {
		return true
	}
	size, power := box.size(), brickPower
	for power < topPower && max(size[0], size[1], size[2]) > 2<<power {
		power++
	}
	for key := range box.down(power).points() {
		if !b.descend(branch{key, power}, box, visit) {
			return false
		}
	}
	return true
}

// touch reports whether any brick touches a box.
func (b *bricks) touch(box Box) bool {
	return !b.within(box, func(Point, *brick) bool { return false })
}

func (b *bricks) descend(from branch, box Box, visit func(Point, *brick) bool) bool {
	if cube(from.key, from.power).intersect(box).Empty() {
		return true
	}
	if from.power == brickPower {
		found := b.byKey[from.key]
		return found == nil || visit(from.key, found)
	}
	if _, present := b.branches[from]; !present {
		return true
	}
	for corner := range 8 {
		if !b.descend(branch{from.key.Up(1).Add(nets.Corner(corner)), from.power - 1}, box, visit) {
			return false
		}
	}
	return true
}
