// Package nets turns signed distances on a lattice into triangles, by surface
// nets: a vertex in each cell that the surface crosses, and a quad round each
// edge that it crosses. Terrain draws with it and physics collides with it, so
// a body stands on exactly the triangles that are seen.
package nets

import (
	"math"
	"math/bits"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Point is a lattice point, or the cell whose lowest corner it is.
type Point [3]int

// Add returns the sum, axis by axis.
func (p Point) Add(other Point) Point {
	return Point{p[0] + other[0], p[1] + other[1], p[2] + other[2]}
}

// Sub returns the difference, axis by axis.
func (p Point) Sub(other Point) Point {
	return Point{p[0] - other[0], p[1] - other[1], p[2] - other[2]}
}

// Up multiplies by a power of two.
func (p Point) Up(power int) Point {
	return Point{p[0] << power, p[1] << power, p[2] << power}
}

// Down divides by a power of two, and rounds down.
func (p Point) Down(power int) Point {
	return Point{p[0] >> power, p[1] >> power, p[2] >> power}
}

// Vec3 returns the point as a vector.
func (p Point) Vec3() geom.Vec3 {
	return geom.V(float64(p[0]), float64(p[1]), float64(p[2]))
}

// Floor returns the cell that holds a place.
func Floor(place geom.Vec3) Point {
	return Point{int(math.Floor(place.X)), int(math.Floor(place.Y)), int(math.Floor(place.Z))}
}

// Corner returns the offset of a cell's corner, from 0 to 7: x changes fastest.
func Corner(index int) Point {
	return Point{index & 1, index >> 1 & 1, index >> 2}
}

// Grid is a box of distances, negative in rock: x changes fastest, then y, then z.
type Grid struct {
	// Size is at most 64 along each axis for [Grid.Crossings].
	Size   Point
	Values []float32
	// rock has a word for each row along x, with a bit for each point in rock.
	rock []uint64
}

// Resize gives the grid a size, and leaves its values undefined.
func (g *Grid) Resize(size Point) {
	count := size[0] * size[1] * size[2]
	g.Size, g.Values = size, slices.Grow(g.Values[:0], count)[:count]
}

// ToVoxels turns distances in metres into voxels, which saturate at a band. What is not a number counts as air.
func (g *Grid) ToVoxels(voxel float64, band float32) {
	for index, metres := range g.Values {
		if g.Values[index] = band; metres < float32(float64(band)*voxel) {
			g.Values[index] = max(metres/float32(voxel), -band)
		}
	}
}

// Index returns a point's place in Values.
func (g *Grid) Index(point Point) int {
	return point[0] + g.Size[0]*(point[1]+g.Size[1]*point[2])
}

// Point undoes Index.
func (g *Grid) Point(index int) Point {
	row := uint32(index) / uint32(g.Size[0])
	plane := row / uint32(g.Size[1])
	return Point{index - int(row)*g.Size[0], int(row) - int(plane)*g.Size[1], int(plane)}
}

// ReadCell copies out the distances of the cell whose lowest corner has an index.
func (g *Grid) ReadCell(index int, into *Cell) {
	row, plane := g.Size[0], g.Size[0]*g.Size[1]
	near := g.Values[index:]
	far := near[plane:]
	into[0], into[1], into[2], into[3] = near[0], near[1], near[row], near[row+1]
	into[4], into[5], into[6], into[7] = far[0], far[1], far[row], far[row+1]
}

// Crossing is an edge of a grid that the surface crosses.
type Crossing struct {
	// X, Y and Z are the edge's lower end, and Axis the way to the other.
	X, Y, Z, Axis uint8
	// Outward says that the lower end is the one in rock.
	Outward bool
}

// Along returns the coordinate of the edge's lower end on its own axis.
func (c Crossing) Along() int {
	return int([3]uint8{c.X, c.Y, c.Z}[c.Axis])
}

// Around returns the four cells round an edge, anticlockwise as seen from the air. Each is the index of its lowest corner.
func (g *Grid) Around(edge Crossing) (a, b, c, d int) {
	row, plane := g.Size[0], g.Size[0]*g.Size[1]
	first, second := row, plane
	switch edge.Axis {
	case 1:
		first, second = plane, 1
	case 2:
		first, second = 1, row
	}
	if !edge.Outward {
		first, second = second, first
	}
	c = int(edge.X) + row*int(edge.Y) + plane*int(edge.Z)
	return c - first - second, c - second, c, c - first
}

// Crossings appends those whose lower end is not on the grid's border. The cells round them are all in the grid.
func (g *Grid) Crossings(found []Crossing) []Crossing {
	width, height := g.Size[0], g.Size[1]
	g.rock = g.rock[:0]
	for row := range slices.Chunk(g.Values, width) {
		g.rock = append(g.rock, rockBits(row))
	}
	inner := (uint64(1)<<(width-1) - 1) &^ 1
	for z := 1; z < g.Size[2]-1; z++ {
		for y := 1; y < height-1; y++ {
			row := y + height*z
			here := g.rock[row]
			if (here^here>>1|(here^g.rock[row+1])|(here^g.rock[row+height]))&inner == 0 {
				continue
			}
			for axis, next := range &[3]uint64{here >> 1, g.rock[row+1], g.rock[row+height]} {
				for differ := (here ^ next) & inner; differ != 0; differ &= differ - 1 {
					x := bits.TrailingZeros64(differ)
					found = append(found, Crossing{uint8(x), uint8(y), uint8(z), uint8(axis), here>>x&1 != 0})
				}
			}
		}
	}
	return found
}

// rockBits has a bit for each negative distance of a row.
func rockBits(row []float32) (word uint64) {
	// Adding zero turns -0, which is air, into +0.
	sign := func(distance float32) uint64 { return uint64(math.Float32bits(distance+0) >> 31) }
	end := len(row)
	for ; end >= 4; end -= 4 {
		four := (*[4]float32)(row[end-4:])
		word = word<<4 | (sign(four[0]) + 2*sign(four[1]) + 4*(sign(four[2])+2*sign(four[3])))
	}
	for ; end > 0; end-- {
		word = word<<1 | sign(row[end-1])
	}
	return word
}

// Split reports whether a quad is cut from b to d, and not from a to c. It takes
// the shorter diagonal, unless that would fold the quad over.
func Split(a, b, c, d geom.Vec3) bool {
	other := b.Sub(d).LengthSquared() < a.Sub(c).LengthSquared()
	if other {
		a, b, c, d = b, c, d, a
	}
	diagonal := c.Sub(a)
	return other != (b.Sub(a).Cross(diagonal).Dot(diagonal.Cross(d.Sub(a))) < 0)
}
