package plan

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// gammaSteps makes the table's error far less than one step of an 8-bit picture.
const gammaSteps = 4096

// Gamma turns sRGB colours into linear light, by table.
type Gamma [gammaSteps + 1]float32

func (g *Gamma) fill() {
	for step := range g {
		g[step] = float32(view.DecodeSRGB(float64(step) / gammaSteps))
	}
}

// Linear decodes a colour. Values outside 0 to 1 count as the nearer of the two.
func (g *Gamma) Linear(color view.Color) [3]float32 {
	return [3]float32{g.channel(color.R), g.channel(color.G), g.channel(color.B)}
}

// Vector is Linear, for arithmetic.
func (g *Gamma) Vector(color view.Color) geom.Vec3 {
	return geom.V(float64(g.channel(color.R)), float64(g.channel(color.G)), float64(g.channel(color.B)))
}

func (g *Gamma) channel(encoded float32) float32 {
	if encoded > 0 {
		return g[int(min(encoded, 1)*gammaSteps+0.5)]
	}
	return 0
}
