package item

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Celestial is how a planet, a moon or a star looks, apart from its ground: the air
// round it, the light that it gives and the light that it hides. It is centred on its node.
type Celestial struct {
	Node value.Node
	// Radius is that of the surface, where the atmosphere begins. A star is drawn as a disc of it.
	Radius float64
	// AtmosphereHeight is how far above Radius the air reaches. With 0 there is none.
	AtmosphereHeight float64
	// AtmosphereColor is the sky's colour by day, in sRGB from 0 to 1.
	AtmosphereColor Point
	// AtmosphereDensity scales how much the air hides. At 1, a day's sky overhead just hides the stars.
	AtmosphereDensity float64
	// Clouds is the share of the sky that clouds cover, from 0 to 1.
	Clouds float64
	// Luminosity makes the body a star, whose irradiance at d metres is Luminosity·1e6/d².
	// An irradiance of 1 is that of a directional light with an intensity of 1.
	Luminosity float64
	// StarColor is the colour of that light, in sRGB from 0 to 1.
	StarColor Point
	// OccluderRadius is that of a solid ball which hides what is behind it, a star's light
	// included. With 0 there is none.
	OccluderRadius float64
}

func (c *Celestial) kind() kind {
	return kindCelestial
}

func (c *Celestial) encode(e *wire.Encoder) {
	wire.PutPlain(e, &c.Node)
	for _, number := range c.amounts() {
		e.Float(*number)
	}
	wire.PutPlain(e, &c.AtmosphereColor)
	wire.PutPlain(e, &c.StarColor)
}

func (c *Celestial) decode(d *wire.Decoder) {
	wire.GetPlain(d, &c.Node)
	for _, number := range c.amounts() {
		*number = d.Float()
	}
	wire.GetPlain(d, &c.AtmosphereColor)
	wire.GetPlain(d, &c.StarColor)
}

// amounts lists the numbers in their order on the wire.
func (c *Celestial) amounts() [6]*float64 {
	return [...]*float64{&c.Radius, &c.AtmosphereHeight, &c.AtmosphereDensity, &c.Clouds, &c.Luminosity, &c.OccluderRadius}
}

func (c *Celestial) check() error {
	for _, number := range c.amounts() {
		if *number < 0 || !geom.Sane(*number) {
			return fmt.Errorf("a celestial body's looks hold the number %v; each must be finite and not negative", *number)
		}
	}
	if c.Clouds > 1 {
		return fmt.Errorf("clouds cover %v of a sky; the most is 1", c.Clouds)
	}
	if !c.AtmosphereColor.Vec3().Sane() || !c.StarColor.Vec3().Sane() {
		return errors.New("a celestial body's colours are not finite")
	}
	return nil
}
