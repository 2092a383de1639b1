package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// pane is one instance of a blended part.
type pane struct {
	item
	distance float64
}

// placeModel adds each part of an instance's model to the passes that it matters to.
func (p *Plan) placeModel(instance *view.Instance) {
	transform := instance.Transform
	transform.Position = transform.Position.Sub(p.eye)
	scale := geom.V(thicken(transform.Scale.X), thicken(transform.Scale.Y), thicken(transform.Scale.Z))
	placed := item{key: Key{Mirrored: scale.X*scale.Y*scale.Z < 0}}
	p.fill(&placed.record, instance, transform.Position, scale)

	shown := false
	for _, part := range instance.Model.Parts {
		part.Finish = cmp.Or(instance.Finish, part.Finish)
		placed.key.Part = part
		box := &part.Geometry.Bounds
		bounds := ball{transform.Apply(box.Center()), box.Size().Mul(scale).Length() / 2}
		seen, maps := p.reach(bounds, instance.CastsShadow)
		shown = shown || seen
		if seen {
			p.floor.considerBox(transform.Rotation, box.Size().Mul(scale).Scale(0.5), bounds)
		}
		p.addPart(&placed, bounds, seen, maps)
	}
	p.count(shown)
}

// addPart gives one instance of a part to the view, if it is seen, and to some shadow maps.
func (p *Plan) addPart(placed *item, bounds ball, seen bool, maps span) {
	switch distance := bounds.centre.Length(); {
	case seen && placed.key.Part.Finish.Alpha == view.Blended:
		p.panes = append(p.panes, pane{*placed, distance})
	case seen:
		p.visible = append(p.visible, *placed)
		p.sorter.add(distance + bounds.radius)
	}
	for index := maps.first; index < maps.end; index++ {
		p.Shadows.Cascades[index].Casters.add(placed.key, &placed.record)
	}
}

// thicken keeps a scale from zero, and keeps its sign.
func thicken(scale float64) float64 {
	return math.Copysign(max(math.Abs(scale), thinnest), scale)
}

// batchFarToNear gives a draw call to each run of like panes.
func (p *Plan) batchFarToNear() {
	slices.SortStableFunc(p.panes, func(a, b pane) int { return cmp.Compare(b.distance, a.distance) })
	p.Blended = p.Blended[:0]
	var batch *Batch
	for index := range p.panes {
		next := &p.panes[index]
		if batch == nil || batch.Key != next.key {
			batch = extend(&p.Blended)
			*batch = Batch{next.key, batch.Records[:0]}
		}
		batch.Records = append(batch.Records, next.record)
	}
}
