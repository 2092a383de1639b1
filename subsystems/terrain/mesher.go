package terrain

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

const (
	chunkPower = 5
	// ChunkSide is how many cells of its level a chunk has along each side.
	ChunkSide = 1 << chunkPower
	// gridSide is the side of a chunk's grid, which has one more point all round its corners.
	gridSide = ChunkSide + 3
)

// Chunk is a cube of cells that is meshed as one. A cell of level n is 2ⁿ voxels wide.
type Chunk struct {
	Key   Point
	Level int
}

// Origin returns the chunk's lowest corner.
func (c Chunk) Origin() geom.Vec3 {
	return c.Key.Up(chunkPower + c.Level).Vec3()
}

// corners returns the points of the chunk's own level, with those that it shares with its neighbours.
func (c Chunk) corners() Box {
	return Box{c.Key.Up(chunkPower), c.Key.Add(all(1)).Up(chunkPower)}
}

// space returns the chunk's extent in voxels.
func (c Chunk) space() Box {
	power := chunkPower + c.Level
	x, y, z := c.Key[0], c.Key[1], c.Key[2]
	return Box{Point{x << power, y << power, z << power}, Point{(x + 1) << power, (y + 1) << power, (z + 1) << power}}
}

// near reports whether a box has a point within so many cells of the chunk.
func (c *Chunk) near(box *Box, cells int) bool {
	for axis := range c.Key {
		low := c.Key[axis] << chunkPower
		if max((low-cells)<<c.Level, box.Low[axis]) > min((low+ChunkSide+cells)<<c.Level, box.High[axis]) {
			return false
		}
	}
	return true
}

// Neighbours says how many levels coarser the ground is drawn on each side of a chunk, by [neighbour]. It is negative where it is finer.
type Neighbours [27]int8

// neighbour returns the place in Neighbours of an offset whose parts are -1, 0 or 1.
func neighbour(x, y, z int) int {
	return 13 + x + 3*y + 9*z
}

// Mesh is a chunk's triangles, in voxels from its origin.
type Mesh struct {
	Vertices []item.Vertex
	Indices  []uint32
	// touched has a bit for each neighbour whose level the mesh depends on.
	touched uint32
}

// Mesher meshes chunks so that their union is closed, whatever their levels.
//
// Each crossed edge makes one quad, from the vertices of the four cells round it.
// An edge on a border belongs to the finest chunk that touches it, which takes a
// coarser neighbour's vertex just as that neighbour places it. This is the seam
// rule of dual contouring on an octree, so there are no skirts and no cracks.
//
// The zero value is ready.
type Mesher struct {
	field *Field
	chunk Chunk
	// origin is the chunk's, and low the grid's first point on the chunk's level.
	origin, low geom.Vec3
	mesh        Mesh
	places      []geom.Vec3
	grid        nets.Grid
	crossings   []nets.Crossing
	// sketched says that the grid is a sketch, and kept is nil unless the chunk is among the field's recent ones.
	sketched bool
	kept     *recentChunk
	// numbers holds, for each cell of the grid, one more than its vertex's index.
	numbers []uint32
	used    []int
	coarse  map[Chunk]uint32
}

// Mesh returns a chunk's mesh, which is valid until the next call.
func (m *Mesher) Mesh(field *Field, chunk Chunk, neighbours *Neighbours) *Mesh {
	m.field, m.chunk = field, chunk
	m.mesh = Mesh{Vertices: m.mesh.Vertices[:0], Indices: m.mesh.Indices[:0]}
	box := chunk.corners().grow(1)
	m.origin, m.low, m.places = chunk.Origin(), box.Low.Vec3(), m.places[:0]
	m.sample(box)
	if m.numbers == nil {
		m.numbers, m.coarse = make([]uint32, len(m.grid.Values)), map[Chunk]uint32{}
	}
	m.crossings = m.grid.Crossings(m.crossings[:0])
	for _, crossing := range m.crossings {
		a, b, c, d := m.grid.Around(crossing)
		if min(crossing.X, crossing.Y, crossing.Z) > 1 && max(crossing.X, crossing.Y, crossing.Z) <= ChunkSide {
			m.addQuad(m.vertex(a), m.vertex(b), m.vertex(c), m.vertex(d))
		} else if crossing.Along() <= ChunkSide {
			m.addBorderQuad(&[4]int{a, b, c, d}, neighbours)
		}
	}
	for _, index := range m.used {
		m.numbers[index] = 0
	}
	m.used = m.used[:0]
	clear(m.coarse)
	return &m.mesh
}

func (m *Mesher) sample(box Box) {
	edited := m.field.bricks.touch(box.up(m.chunk.Level))
	m.sketched, m.kept = !edited && m.field.land.Shape == Planet, nil
	switch {
	case m.sketched:
		m.field.land.sketch(box, m.chunk.Level, &m.grid)
	case edited && m.chunk.Level == 0:
		m.kept = m.field.sampleOften(box, &m.grid)
	default:
		m.field.sample(box, m.chunk.Level, &m.grid)
	}
}

// inGrid is [nets.Grid.Point] for the size that a chunk's grid has.
func inGrid(cell int) (x, y, z int) {
	return int(uint(cell) % gridSide), int(uint(cell) / gridSide % gridSide), int(uint(cell) / (gridSide * gridSide))
}

// addBorderQuad is for an edge that may have cells in other chunks.
func (m *Mesher) addBorderQuad(cells *[4]int, neighbours *Neighbours) {
	var coarser [4]int8
	here, owned := neighbour(0, 0, 0), true
	for corner, cell := range cells {
		x, y, z := inGrid(cell)
		side := neighbour((x-1)>>chunkPower, (y-1)>>chunkPower, (z-1)>>chunkPower)
		coarser[corner] = neighbours[side]
		m.mesh.touched |= 1 << side
		// Among chunks of one level, the edge goes to the one that comes last.
		owned = owned && (coarser[corner] > 0 || coarser[corner] == 0 && side <= here)
	}
	if !owned {
		return
	}
	var indices [4]uint32
	for corner, cell := range cells {
		if coarser[corner] == 0 {
			indices[corner] = m.vertex(cell)
		} else {
			indices[corner] = m.coarseVertex(cell, int(coarser[corner]))
		}
	}
	m.addQuad(indices[0], indices[1], indices[2], indices[3])
}

// addQuad leaves out a triangle that has two corners in one coarser cell.
func (m *Mesher) addQuad(a, b, c, d uint32) {
	if nets.Split(m.places[a], m.places[b], m.places[c], m.places[d]) {
		a, b, c, d = b, c, d, a
	}
	if a != b && b != c && c != a {
		m.mesh.Indices = append(m.mesh.Indices, a, b, c)
	}
	if a != c && c != d && d != a {
		m.mesh.Indices = append(m.mesh.Indices, a, c, d)
	}
}

// vertex returns the index of the vertex of a cell of the grid.
func (m *Mesher) vertex(cell int) uint32 {
	if m.numbers[cell] == 0 {
		m.addGridVertex(cell)
	}
	return m.numbers[cell] - 1
}

func (m *Mesher) addGridVertex(cell int) {
	x, y, z := inGrid(cell)
	low := geom.V(float64(x), float64(y), float64(z)).Add(m.low)
	m.numbers[cell], m.used = uint32(len(m.places)+1), append(m.used, cell)
	if m.sketched {
		m.field.land.finish(&m.grid, cell, low, m.chunk.Level)
	}
	var corners nets.Cell
	m.grid.ReadCell(cell, &corners)
	if m.kept == nil {
		m.addVertex(&corners, low, m.chunk.Level)
		return
	}
	known := m.kept.vertex(cell)
	if known.corners == corners && known.coating == m.field.coatingAt(known.place) {
		m.places, m.mesh.Vertices = append(m.places, known.place), append(m.mesh.Vertices, known.vertex)
		return
	}
	index := m.addVertex(&corners, low, m.chunk.Level)
	*known = recentVertex{corners, m.field.coatingAt(m.places[index]), m.places[index], m.mesh.Vertices[index]}
}

// coarseVertex returns the index of the vertex of the coarser cell that holds a cell of the grid.
func (m *Mesher) coarseVertex(cell, coarser int) uint32 {
	holder := Chunk{m.grid.Point(cell).Add(nets.Floor(m.low)).Down(coarser), m.chunk.Level + coarser}
	index, known := m.coarse[holder]
	if !known {
		corners := m.field.cell(holder.Key, holder.Level)
		index = m.addVertex(&corners, holder.Key.Vec3(), holder.Level)
		m.coarse[holder] = index
	}
	return index
}

func (m *Mesher) addVertex(corners *nets.Cell, cell geom.Vec3, level int) uint32 {
	within, gradient := corners.Vertex()
	place := cell.Add(within).Scale(float64(int(1) << level))
	normal := gradient.Normalized()
	if normal == (geom.Vec3{}) {
		normal = m.field.land.up(place)
	}
	m.places, m.mesh.Vertices = append(m.places, place), append(m.mesh.Vertices, item.Vertex{})
	vertex := &m.mesh.Vertices[len(m.places)-1]
	vertex.Position = item.PointOf(place.Sub(m.origin))
	vertex.Normal[0], vertex.Normal[1], vertex.Normal[2] = pack(normal.X), pack(normal.Y), pack(normal.Z)
	coat := m.field.coatingAt(place)
	vertex.Slot = m.field.surfaceSlot(place, normal, coat, level)
	binary.LittleEndian.PutUint32(vertex.Paint[:], coat.paint)
	return uint32(len(m.mesh.Vertices) - 1)
}

func pack(part float64) int8 {
	return int8(math.Floor(127*part + 0.5))
}

func (m *Mesh) clone() *Mesh {
	return &Mesh{slices.Clone(m.Vertices), slices.Clone(m.Indices), m.touched}
}
