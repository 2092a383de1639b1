package terrain

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

const recentChunks = 16

// recent keeps what was worked out for the latest edited chunks, since digging has them meshed again and again.
type recent struct {
	chunks [recentChunks]recentChunk
	next   int
}

type recentChunk struct {
	box       Box
	untouched nets.Grid
	// numbers holds, for each cell of the grid, one more than its place in vertices. A chunk's grid has under 2¹⁶ cells.
	numbers  []uint16
	vertices []recentVertex
}

// A recentVertex holds all that it was made from but the layers, so no edit has to say which are out of date.
type recentVertex struct {
	corners nets.Cell
	coating coating
	place   geom.Vec3
	vertex  item.Vertex
}

// sampleOften is Sample for a box that is likely to be asked for again.
func (f *Field) sampleOften(box Box, into *nets.Grid) *recentChunk {
	kept := f.recent.find(box)
	if kept == nil {
		kept, f.recent.next = &f.recent.chunks[f.recent.next], (f.recent.next+1)%recentChunks
		kept.box = box
		kept.untouched.Resize(box.size())
		f.land.fill(box, 0, &kept.untouched, box.Low)
		kept.forgetVertices()
	}
	into.Resize(box.size())
	copy(into.Values, kept.untouched.Values)
	f.overlay(box, 0, into)
	return kept
}

func (r *recent) find(box Box) *recentChunk {
	for index := range r.chunks {
		if r.chunks[index].box == box {
			return &r.chunks[index]
		}
	}
	return nil
}

func (r *recent) forgetVertices() {
	for index := range r.chunks {
		r.chunks[index].forgetVertices()
	}
}

func (c *recentChunk) forgetVertices() {
	c.numbers = append(c.numbers[:0], make([]uint16, len(c.untouched.Values))...)
	c.vertices = c.vertices[:0]
}

// vertex returns the entry of a cell. A new one has corners that no crossed cell has.
func (c *recentChunk) vertex(cell int) *recentVertex {
	if c.numbers[cell] == 0 {
		c.vertices = append(c.vertices, recentVertex{})
		c.numbers[cell] = uint16(len(c.vertices))
	}
	return &c.vertices[c.numbers[cell]-1]
}
