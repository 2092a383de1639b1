package adapter

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/space"
)

const celestialName = "CelestialBody"

func amount() decl.Type {
	return decl.Number().Within(0, geom.MaxMagnitude)
}

func declareCelestial() decl.Component {
	number := func(name string, kind decl.Type, otherwise float64, doc string) decl.Field {
		return decl.Field{Name: name, Type: kind, Default: value.Number(otherwise), Doc: doc}
	}
	length, angle := amount().In("m"), decl.Number().In("rad")
	return decl.Component{
		Name: celestialName,
		Doc:  "Makes the node a star, a planet or a moon: it follows its orbit, and pulls and carries what is in its sphere of influence.",
		Fields: []decl.Field{
			number("mu", amount().In("m³/s²"), 1e6, "The gravitational parameter: gravity is `mu`/r². With 0 it is massless."),
			number("bodyRadius", length, 30, "The radius of its surface."),
			number("soi", length, 0, "The radius of its sphere of influence. With 0 that follows from its orbit and mass, and a root's has no bound."),
			{Name: "parent", Type: decl.String(), Default: value.String(""), Doc: "The name of the body that it orbits. With none it stays where it is put."},
			number("a", decl.Number().In("m"), 0, "The orbit's semi-major axis, which is negative for a hyperbola."),
			number("e", amount(), 0, "The orbit's eccentricity."),
			number("i", angle, 0, "The orbit's inclination to the XZ plane. With 0 it runs from +X toward +Z."),
			number("lan", angle, 0, "The longitude of the ascending node."),
			number("argPe", angle, 0, "The argument of periapsis."),
			number("m0", angle, 0, "The mean anomaly when `space.time()` is 0."),
			{Name: "atmoColor", Type: decl.Color(), Default: value.Vector(geom.Vec3{}), Doc: "The colour of its sky by day."},
			number("atmoHeight", length, 0, "How far above the surface its air reaches. The air is seen, and has no drag."),
			number("atmoDensity", amount(), 1, "How much the air hides."),
			number("clouds", decl.Number().Within(0, 1), 0, "The share of its sky that clouds cover."),
			number("luminosity", amount(), 0, "Makes it a star, whose light at d metres has the intensity `luminosity`·1e6/d²."),
			{Name: "starColor", Type: decl.Color(), Default: value.Vector(geom.V(1, 0.97, 0.9)), Doc: "The colour of that light."},
			number("occluderRadius", length, 0, "The radius of a solid ball within it that hides what is behind, and a star's light."),
		},
	}
}

func bodyOf(name string, fields decl.Values) space.Body {
	number := func(field string) float64 { return fields.Get(field).Number() }
	return space.Body{
		Name: name, Parent: fields.Get("parent").Text(),
		Mu: number("mu"), Radius: number("bodyRadius"), Atmosphere: number("atmoHeight"), Influence: number("soi"),
		Orbit: space.Orbit{
			Axis: number("a"), Eccentricity: number("e"), Inclination: number("i"),
			Ascending: number("lan"), Argument: number("argPe"), Anomaly: number("m0"),
		},
	}
}

func looksOf(node sdk.Node, fields decl.Values) item.Celestial {
	number := func(field string) float64 { return fields.Get(field).Number() }
	return item.Celestial{
		Node: node, Radius: number("bodyRadius"), OccluderRadius: number("occluderRadius"), Clouds: number("clouds"),
		AtmosphereHeight: number("atmoHeight"), AtmosphereDensity: number("atmoDensity"), AtmosphereColor: item.PointOf(fields.Get("atmoColor").Vector()),
		Luminosity: number("luminosity"), StarColor: item.PointOf(fields.Get("starColor").Vector()),
	}
}
