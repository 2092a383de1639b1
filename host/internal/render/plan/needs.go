package plan

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// Needs empties the plan, and returns a test of whether an instance or its shadow could show in a frame's picture.
// The test lasts until the plan is next used.
func (p *Plan) Needs(frame *view.Frame, width, height int) func(*view.Instance) bool {
	p.begin(frame, width, height)
	reaches := func(instance *view.Instance, bounds ball) bool {
		bounds.centre = bounds.centre.Sub(p.eye)
		seen, maps := p.reach(bounds, instance.CastsShadow)
		return seen || maps.end > 0
	}
	return func(instance *view.Instance) bool {
		placed := &instance.Transform
		if instance.Model == nil {
			return reaches(instance, ball{placed.Position, shape.HalfExtents(instance.Mesh).Mul(placed.Scale).Length()})
		}
		for _, part := range instance.Model.Parts {
			box := &part.Geometry.Bounds
			if reaches(instance, ball{placed.Apply(box.Center()), box.Size().Mul(placed.Scale).Length() / 2}) {
				return true
			}
		}
		return instance.Stance != nil
	}
}
