package terrain

import (
	"iter"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

// Point is a lattice point.
type Point = nets.Point

// Box is the lattice points from Low to High, both included.
type Box struct {
	Low, High Point
}

// nothing is the empty box that leaves any other alone in a union.
var nothing = Box{all(1 << 40), all(-1 << 40)}

func all(coordinate int) Point {
	return Point{coordinate, coordinate, coordinate}
}

// cube returns the points of a cube whose side is a power of two, given by its place among such cubes.
func cube(key Point, power int) Box {
	return Box{key.Up(power), key.Up(power).Add(all(1<<power - 1))}
}

// around returns the points that are within reach of a place along every axis, and some a little beyond.
func around(place geom.Vec3, reach float64) Box {
	box := geom.AABB{Min: place, Max: place}.Expand(reach)
	return Box{nets.Floor(box.Min), nets.Floor(box.Max).Add(all(1))}
}

// Empty reports whether the box has no points.
func (b Box) Empty() bool {
	return b.Low[0] > b.High[0] || b.Low[1] > b.High[1] || b.Low[2] > b.High[2]
}

// AABB returns the space between the box's points.
func (b Box) AABB() geom.AABB {
	return geom.AABB{Min: b.Low.Vec3(), Max: b.High.Vec3()}
}

func (b Box) size() Point {
	return b.High.Sub(b.Low).Add(all(1))
}

func (b Box) grow(margin int) Box {
	return Box{b.Low.Sub(all(margin)), b.High.Add(all(margin))}
}

func (b Box) intersect(other Box) Box {
	for axis := range b.Low {
		b.Low[axis], b.High[axis] = max(b.Low[axis], other.Low[axis]), min(b.High[axis], other.High[axis])
	}
	return b
}

func (b Box) union(other Box) Box {
	for axis := range b.Low {
		b.Low[axis], b.High[axis] = min(b.Low[axis], other.Low[axis]), max(b.High[axis], other.High[axis])
	}
	return b
}

func (b Box) up(power int) Box {
	return Box{b.Low.Up(power), b.High.Up(power)}
}

// down returns the cubes, with a power of two for a side, that the box touches.
func (b Box) down(power int) Box {
	return Box{b.Low.Down(power), b.High.Down(power)}
}

// strided returns the points of a level's lattice that lie in the box.
func (b Box) strided(level int) Box {
	return Box{b.Low.Add(all(1<<level - 1)).Down(level), b.High.Down(level)}
}

// points yields every point, with x changing fastest.
func (b Box) points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for z := b.Low[2]; z <= b.High[2]; z++ {
			for y := b.Low[1]; y <= b.High[1]; y++ {
				for x := b.Low[0]; x <= b.High[0]; x++ {
					if !yield(Point{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

// rows yields the first point of every row along x.
func (b Box) rows() iter.Seq[Point] {
	b.High[0] = min(b.High[0], b.Low[0])
	return b.points()
}
