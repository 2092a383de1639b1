package adapter

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// A function is a declaration with the method that answers it.
type function struct {
	decl.Function
	answer func(*Plugin, *sdk.Call) ([]value.Value, error)
}

func functions() []function {
	return slices.Concat(systemFunctions(), pointFunctions())
}

// triple declares the three numbers of a vector.
func triple(prefix, units, of string) (fields []decl.Field) {
	for _, axis := range []string{"x", "y", "z"} {
		fields = append(fields, decl.Field{Name: prefix + axis, Type: decl.Number().In(units), Doc: "The " + axis + " of " + of + "."})
	}
	return fields
}

func bodyType() decl.Type {
	return decl.TableOf(slices.Concat(triple("", "m", "`pos`"), triple("v", "m/s", "`vel`"), []decl.Field{
		{Name: "name", Type: decl.String(), Doc: "The name of its node."},
		{Name: "node", Type: decl.Node(), Doc: "Its node."},
		{Name: "parent", Type: decl.String(), Optional: true, Doc: "The name of the body that it orbits."},
		{Name: "pos", Type: decl.Vector().In("m"), Doc: "Its centre, in world space."},
		{Name: "vel", Type: decl.Vector().In("m/s"), Doc: "Its velocity in the world, by the rails' time."},
		{Name: "mu", Type: decl.Number().In("m³/s²"), Doc: "Its gravitational parameter."},
		{Name: "radius", Type: decl.Number().In("m"), Doc: "Its `bodyRadius`."},
		{Name: "soi", Type: decl.Number().In("m"), Doc: "The radius of its sphere of influence, or -1 if that has no bound."},
	})...)
}

func systemFunctions() []function {
	return []function{
		{decl.Function{
			Name: "space.time", Doc: "Reads the rails' clock, which starts at 0 and runs at the warp.", Example: "log(space.time())", ReadOnly: true,
			Results: []decl.Field{{Name: "seconds", Type: decl.Number().In("s"), Doc: "The time as of the last tick."}},
		}, (*Plugin).time},
		{decl.Function{
			Name: "space.warp", Doc: "Reads or sets how many times faster than physics the rails run.", Example: "space.warp(50)", Asks: true,
			Params:  []decl.Field{{Name: "warp", Type: decl.Number().Within(1, maxWarp), Optional: true, Doc: "The warp from the next tick on."}},
			Results: []decl.Field{{Name: "warp", Type: decl.Number(), Doc: "The warp as it now is."}},
		}, (*Plugin).warp},
		{decl.Function{
			Name: "space.bodies", Doc: "Lists the celestial bodies.", Example: "for _, body in ipairs(space.bodies()) do log(body.name, body.soi) end", ReadOnly: true,
			Results: []decl.Field{{Name: "bodies", Type: decl.ListOf(bodyType()), Doc: "Each comes before those that orbit it."}},
		}, (*Plugin).bodies},
		{decl.Function{
			Name: "space.body", Doc: "Finds a celestial body.", Example: `local moon = space.body("Moon")`, ReadOnly: true,
			Params:  []decl.Field{{Name: "name", Type: decl.String(), Doc: "The name of its node."}},
			Results: []decl.Field{{Name: "body", Type: bodyType(), Optional: true, Doc: "The body, or nil."}},
		}, (*Plugin).body},
		{decl.Function{
			Name: "node:setCelestial", Doc: "Changes the node's CelestialBody when the pass ends, and adds one if there is none.",
			Example: "node:setCelestial{ mu = 40000, bodyRadius = 60 }",
			Params: []decl.Field{
				{Name: "node", Type: decl.Node(), Doc: "Any node."},
				{Name: "fields", Type: decl.TableOf(declareCelestial().Fields...), Doc: "The fields to change."},
			},
		}, (*Plugin).setCelestial},
	}
}

func pointFunctions() []function {
	point := decl.Field{Name: "point", Type: decl.Vector().In("m"), Doc: "A place in world space."}
	metres := decl.Number().In("m")
	conic := decl.TableOf(
		decl.Field{Name: "body", Type: decl.String(), Doc: "The name of the dominant body."},
		decl.Field{Name: "a", Type: metres, Doc: "The semi-major axis, which is negative on an escape."},
		decl.Field{Name: "e", Type: decl.Number(), Doc: "The eccentricity."},
		decl.Field{Name: "periapsis", Type: metres, Doc: "The least distance from the body's centre."},
		decl.Field{Name: "apoapsis", Type: metres, Optional: true, Doc: "The greatest distance. An escape has none."},
		decl.Field{Name: "period", Type: decl.Number().In("s"), Optional: true, Doc: "The time of one orbit. An escape has none."},
	)
	return []function{
		{decl.Function{
			Name: "space.dominant", Doc: "Says which body's sphere of influence is the smallest that holds a point.", ReadOnly: true,
			Example: "log(space.dominant(node.x, node.y, node.z))", Params: []decl.Field{point},
			Results: []decl.Field{{Name: "name", Type: decl.String(), Optional: true, Doc: "The body's name, or nil."}},
		}, (*Plugin).dominant},
		{decl.Function{
			Name: "space.gravity", Doc: "Gives the dominant body's pull at a point, or zeros if there is none.", ReadOnly: true,
			Example: "local gx, gy, gz = space.gravity(node.x, node.y, node.z)", Params: []decl.Field{point}, Results: triple("g", "m/s²", "the acceleration"),
		}, (*Plugin).gravity},
		{decl.Function{
			Name: "space.elements", Doc: "Measures the conic that something is on about its dominant body.", ReadOnly: true,
			Example: "local orbit = space.elements(node.worldPos, vec3(0, 0, 40))",
			Params:  []decl.Field{point, {Name: "velocity", Type: decl.Vector().In("m/s"), Doc: "In the dominant body's frame, as a node's `vel` is."}},
			Results: []decl.Field{{Name: "orbit", Type: conic, Optional: true, Doc: "Nil where no body with a mass is dominant, and at its very centre."}},
		}, (*Plugin).elements},
		{decl.Function{
			Name: "space.propagate", Doc: "Follows a state along its conic, of any kind, about a mass at the origin.", ReadOnly: true,
			Example: "local x, y, z, vx, vy, vz = space.propagate(400, 0, 0, 0, 0, 50, 1e6, 10)",
			Params: []decl.Field{
				{Name: "position", Type: decl.Vector().In("m"), Doc: "From the mass."},
				{Name: "velocity", Type: decl.Vector().In("m/s"), Doc: "Relative to the mass."},
				{Name: "mu", Type: decl.Number().In("m³/s²"), Doc: "Its gravitational parameter. Unless that is positive, the state comes back as it is."},
				{Name: "seconds", Type: decl.Number().In("s"), Doc: "How far ahead to look, or if negative, how far back."},
			},
			Results: slices.Concat(triple("", "m", "the position then"), triple("v", "m/s", "the velocity then")),
		}, (*Plugin).propagate},
	}
}
