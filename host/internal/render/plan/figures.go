package plan

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// maxPoseRows bounds the poses of one picture, at 64 MB. Models past it are drawn at rest.
const maxPoseRows = 1 << 22

// Poses holds those of the models that are drawn in one picture.
type Poses struct {
	// Rows has, for each pose, its morph weights in reverse and then its bones. [Record.Pose] is where the two meet.
	Rows           [][4]float32
	struck, culled int
}

func (p *Poses) reset() {
	*p = Poses{Rows: p.Rows[:0]}
}

func (p *Poses) add(stance *view.Stance) (place float32) {
	bones, weights := stance.Strike()
	for _, weight := range slices.Backward(weights) {
		p.Rows = append(p.Rows, weight)
	}
	place = float32(len(p.Rows))
	p.Rows = append(p.Rows, bones...)
	p.struck++
	return place
}

// placeFigure is placeModel for one with a stance. It is culled whole, so that one which is not seen is never posed.
func (p *Plan) placeFigure(instance *view.Instance) {
	if len(p.Poses.Rows) >= maxPoseRows {
		resting := *instance
		resting.Model = instance.Stance.Rest
		p.placeModel(&resting)
		return
	}
	transform := instance.Transform
	transform.Position = transform.Position.Sub(p.eye)
	scale := geom.V(thicken(transform.Scale.X), thicken(transform.Scale.Y), thicken(transform.Scale.Z))
	size := scale.Abs()
	bounds := ball{transform.Position, instance.Stance.Reach * max(size.X, size.Y, size.Z)}
	seen, maps := p.reach(bounds, instance.CastsShadow)
	if p.count(seen); !seen && maps.first == maps.end {
		p.Poses.culled++
		return
	}
	placed := item{key: Key{Mirrored: scale.X*scale.Y*scale.Z < 0}}
	p.fill(&placed.record, instance, transform.Position, scale)
	placed.record.Pose = p.Poses.add(instance.Stance)
	for _, part := range instance.Model.Parts {
		part.Finish = cmp.Or(instance.Finish, part.Finish)
		placed.key.Part = part
		box := &part.Geometry.Bounds
		middle := transform.Apply(box.Center())
		if seen {
			p.floor.considerBox(transform.Rotation, box.Size().Mul(scale).Scale(0.5), ball{centre: middle})
		}
		p.addPart(&placed, ball{centre: middle}, seen, maps)
	}
}
