package adapter

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// slopeMargin, in degrees, keeps a character off ground that it can only just climb.
const slopeMargin = 5

// A body is what a node's RigidBody says of it as an agent.
type body struct {
	solid, dynamic, static bool
	// lift is from its feet to its origin.
	lift     float64
	measures measures
}

// readBody reads only what was given, since another physics plugin may declare other fields.
func (p *Plugin) readBody(node sdk.Node) body {
	read := body{measures: measures{-1, -1, -1, -1, -1}}
	read.measures.Passes, _ = p.passes(p.nodes.Layer(node))
	fields, solid := p.nodes.Component(node, bodyComponent)
	if !solid {
		return read
	}
	given, scale := fields.Given(), p.nodes.Transform(node).Scale.Abs()
	number := func(name string, otherwise float64) float64 {
		if given.Get(name).IsNil() {
			return otherwise
		}
		return given.Get(name).Number()
	}
	mode := given.Get("mode").Text()
	read.solid, read.static, read.dynamic = true, mode == "static", mode != "static" && mode != "kinematic"
	var radius float64
	switch given.Get("shape").Text() {
	case "capsule":
		radius = number("radius", 0.5) * max(scale.X, scale.Z)
		read.lift = max(number("height", 2)*scale.Y/2, radius)
	case "sphere":
		radius = number("radius", 0.5) * max(scale.X, scale.Y, scale.Z)
		read.lift = radius
	default:
		half := geom.V(0.5, 0.5, 0.5)
		if !given.Get("halfExtents").IsNil() {
			half = given.Get("halfExtents").Vector()
		}
		half = half.Mul(scale)
		radius, read.lift = math.Sqrt(half.X*half.X+half.Z*half.Z), half.Y
	}
	read.measures.Radius, read.measures.Height = roundUp(radius, 20), roundUp(2*read.lift, 100)
	if read.dynamic {
		limit, usual := number("slopeLimit", 60), p.defaults()
		climbed := math.Floor(radius*(1-geom.Cos(limit*math.Pi/180))*100+1e-6) / 100
		read.measures.Step, read.measures.Slope = min(climbed, usual.Step), min(max(limit-slopeMargin, 1), usual.Slope)
	}
	return read
}

// roundUp lets bodies of nearly one size share a mesh.
func roundUp(metres, most float64) float64 {
	return min(max(math.Ceil(metres*20-1e-6)/20, 0.1), most)
}
