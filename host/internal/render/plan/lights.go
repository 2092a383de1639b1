package plan

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// placeLights keeps the lights that reach something in sight. If they are too many, those whose reach is nearest win.
func (p *Plan) placeLights(lights []view.PointLight) {
	p.Lights = p.Lights[:0]
	for _, light := range lights {
		light.Position = light.Position.Sub(p.eye)
		if light.Range > 0 && light.Color != (view.Color{}) && p.sight.touches(ball{light.Position, light.Range}) {
			p.Lights = append(p.Lights, light)
		}
	}
	if p.lightsDropped = max(len(p.Lights)-view.MaxPointLights, 0); p.lightsDropped > 0 {
		slices.SortStableFunc(p.Lights, func(a, b view.PointLight) int {
			return cmp.Compare(a.Position.Length()-a.Range, b.Position.Length()-b.Range)
		})
		p.Lights = p.Lights[:view.MaxPointLights]
	}
}
