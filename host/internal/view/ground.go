package view

import (
	"image"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

// TileSide is the width and the height of a [Soil]'s texture, in texels.
const TileSide = 1024

// Pose places things that are not scaled.
type Pose struct {
	Position geom.Vec3
	Rotation geom.Quat
	// Layer is that of the node which places them.
	Layer uint8
	// Owner is the row of that node, or 0.
	Owner uint32
}

// Ground is the chunks of terrain that share a node and a palette.
type Ground struct {
	Pose
	Palette Palette
	Chunks  []*Chunk
}

// Palette holds a soil for each slot, from slot 0.
type Palette [item.MaxSlots + 1]Soil

// Soil is a colour, times a texture that is projected along the ground's axes.
type Soil struct {
	Color Color
	// Texture is nil, or [TileSide] square. The renderer knows it by address.
	Texture *image.NRGBA
	// Path is the file that it came from, if any.
	Path string
	// Tile is how many metres one repeat of the texture covers.
	Tile float64
}

// Chunk is one piece of ground. The renderer knows it by address, so it must not change.
type Chunk struct {
	// Centre and Radius bound the vertices, in the ground's space.
	Centre geom.Vec3
	Radius float64
	*item.Surface
}

// NewChunk measures a surface.
func NewChunk(surface *item.Surface) *Chunk {
	bounds := boundPoints(surface.Vertices, func(vertex *item.Vertex) item.Point { return vertex.Position })
	return &Chunk{Centre: surface.Origin.Add(bounds.Center()), Radius: bounds.Size().Length() / 2, Surface: surface}
}

func boundPoints[Element any](elements []Element, position func(*Element) item.Point) geom.AABB {
	if len(elements) == 0 {
		return geom.AABB{}
	}
	low := position(&elements[0])
	high := low
	for index := range elements {
		for axis, coordinate := range position(&elements[index]) {
			low[axis] = min(low[axis], coordinate)
			high[axis] = max(high[axis], coordinate)
		}
	}
	return geom.AABB{Min: low.Vec3(), Max: high.Vec3()}
}
