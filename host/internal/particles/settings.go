package particles

import (
	"cmp"
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// settings is a Particles component, read.
type settings struct {
	emitting, local, additive, lit bool
	most                           int
	shape                          string
	extents, offset, gravity       geom.Vec3
	// direction has length 1, and leastCosine is that of the spread.
	direction                        geom.Vec3
	leastCosine                      float64
	rate, radius, speed, inherit     float64
	lifetime, variation, drag, spin  float64
	size, endSize, brightness        float64
	opacity, endOpacity, fadeInShare float64
	// colors are those at birth, halfway and at death.
	colors [3]geom.Vec3
}

func readSettings(fields decl.Values) settings {
	number := func(name string) float64 { return fields.Get(name).Number() }
	vector := func(name string) geom.Vec3 { return fields.Get(name).Vector() }
	read := settings{
		emitting: fields.Get("emitting").Bool(), lit: fields.Get("lit").Bool(),
		local: fields.Get("space").Text() == "local", additive: fields.Get("blend").Text() == "additive",
		most: fields.Get("maxParticles").Int(), shape: fields.Get("shape").Text(),
		extents: vector("extents"), offset: vector("offset"), gravity: vector("gravity"),
		direction: cmp.Or(vector("direction").Normalized(), geom.Vec3{Y: 1}), leastCosine: geom.Cos(number("spread") * math.Pi / 180),
		rate: number("rate"), radius: number("radius"), speed: number("speed"), inherit: number("inherit"),
		lifetime: number("lifetime"), variation: number("variation"), drag: number("drag"), spin: number("spin"),
		size: number("size"), endSize: number("size"), brightness: number("brightness"),
		opacity: number("opacity"), endOpacity: number("endOpacity"), fadeInShare: number("fadeIn"),
		colors: [3]geom.Vec3{0: vector("color"), 2: vector("color")},
	}
	if fields.Has("endSize") {
		read.endSize = number("endSize")
	}
	if fields.Has("endColor") {
		read.colors[2] = vector("endColor")
	}
	if read.colors[1] = read.colors[0].Lerp(read.colors[2], 0.5); fields.Has("midColor") {
		read.colors[1] = vector("midColor")
	}
	return read
}
