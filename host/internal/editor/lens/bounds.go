package lens

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Bounds grows to hold what it is given. The zero value holds nothing.
type Bounds struct {
	geom.AABB
	Filled bool
}

// AddBall adds a point, with room for a ball about it to be in sight.
func (b *Bounds) AddBall(centre geom.Vec3, radius float64) {
	box := geom.AABB{Min: centre, Max: centre}.Expand(radius / math.Sqrt(3))
	if b.Filled {
		box = box.Union(b.AABB)
	}
	b.AABB, b.Filled = box, true
}

func (b *Bounds) addBox(transform geom.Transform, box geom.AABB) {
	for corner := range 8 {
		share := geom.V(float64(corner&1), float64(corner>>1&1), float64(corner>>2))
		b.AddBall(transform.Apply(box.Min.Add(box.Size().Mul(share))), 0)
	}
}

// AddSurfaces adds a frame's meshes, ground and water.
func (b *Bounds) AddSurfaces(frame *view.Frame) {
	for index := range frame.Instances {
		instance := &frame.Instances[index]
		if instance.Model == nil {
			half := shape.HalfExtents(instance.Mesh)
			b.addBox(instance.Transform, geom.AABB{Min: half.Neg(), Max: half})
			continue
		}
		for _, part := range instance.Model.Parts {
			b.addBox(instance.Transform, part.Geometry.Bounds)
		}
	}
	for index := range frame.Grounds {
		ground := &frame.Grounds[index]
		for _, chunk := range ground.Chunks {
			b.AddBall(ground.Position.Add(ground.Rotation.Rotate(chunk.Centre)), chunk.Radius/2)
		}
	}
	for _, water := range frame.Waters {
		b.AddBall(water.Position, max(water.Radius, water.HalfExtents.Length()))
	}
}
