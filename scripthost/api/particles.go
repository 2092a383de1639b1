package api

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// MostParticles is how many particles a game can have alive at once.
const MostParticles = 100_000

// ParticleFields declares the Particles component, and the options of node:setParticles.
func ParticleFields() []decl.Field {
	share, length, count := decl.Number().Within(0, 1), decl.Number().Within(0, 1e6).In("m"), decl.Integer().Within(0, MostParticles)
	zero, one := value.Number(0), value.Number(1)
	return []decl.Field{
		preset("emitting", decl.Bool(), value.Bool(true), "Whether `rate` counts. Particles that are alive go on either way."),
		preset("rate", decl.Number().Within(0, 1e6).In("1/s"), value.Number(20), "How many are born each second."),
		preset("burst", count, zero, "How many are born when the emitter appears."),
		preset("maxParticles", count, value.Number(1000), "How many can be alive at once. More are dropped."),
		preset("shape", decl.Enum("point", "sphere", "disc", "box"), value.String("point"), "Where they are born. A disc lies across `direction`."),
		preset("radius", length, value.Number(0.5), "The radius of a sphere or a disc."),
		preset("extents", decl.Vector(), value.Vector(geom.V(0.5, 0.5, 0.5)), "Half the size of a box, in metres."),
		preset("offset", decl.Vector(), value.Vector(geom.Vec3{}), "The shape's centre, in metres along the node's axes."),
		preset("direction", decl.Vector(), value.Vector(geom.V(0, 1, 0)), "Where they head, on the node's axes."),
		preset("spread", decl.Number().Within(0, 180).In("degrees"), value.Number(20), "How far from `direction` they may head; 180 is any way."),
		preset("speed", decl.Number().Within(-1e6, 1e6).In("m/s"), value.Number(2), "How fast they start."),
		preset("inherit", share, zero, "The share of the node's own velocity that they start with, in world space."),
		preset("lifetime", decl.Number().Within(0.001, 3600).In("s"), one, "How long each lasts."),
		preset("variation", share, value.Number(0.25), "The share by which each one's speed, lifetime and size may be less."),
		preset("gravity", decl.Vector(), value.Vector(geom.Vec3{}), "Their acceleration in m/s², on the world's axes."),
		preset("drag", decl.Number().Within(0, 1000).In("1/s"), zero, "How quickly they slow down."),
		preset("spin", decl.Number().Within(0, 1000).In("rad/s"), zero, "The fastest that one turns. Above 0, each also starts at its own angle."),
		preset("size", length, value.Number(0.25), "The width at birth."),
		maybe("endSize", length, "The width at death; by default `size`."),
		preset("color", decl.Color(), value.Vector(geom.V(1, 1, 1)), "The colour at birth, in sRGB."),
		maybe("midColor", decl.Color(), "The colour halfway through life; by default between the other two."),
		maybe("endColor", decl.Color(), "The colour at death; by default `color`."),
		preset("opacity", share, one, "The opacity at birth."),
		preset("endOpacity", share, zero, "The opacity at death."),
		preset("fadeIn", share, zero, "The share of its life over which one appears."),
		preset("brightness", decl.Number().Within(0, 1000), one, "Multiplies the colour."),
		preset("lit", decl.Bool(), value.Bool(false), "Whether the sun and the ambient light colour them, as they do dust and smoke."),
		maybe("texture", decl.Path(), "A PNG or JPEG file; by default each is a soft dot."),
		preset("blend", decl.Enum("alpha", "additive"), value.String("alpha"), "Whether they cover what is behind them, or add light to it."),
		preset("space", decl.Enum("world", "local"), value.String("world"), "Whether they are left behind, or move with the node."),
		maybe("seed", decl.Integer().Within(0, 1<<53), "Emitters with one seed make the same particles; by default it comes from the game's seed and the node."),
	}
}

// BurstOptions returns the options of node:emitParticles.
func BurstOptions() []decl.Field {
	return []decl.Field{
		{Name: "at", Type: decl.Vector(), Optional: true, Doc: "The shape's centre in the world, for this burst."},
		{Name: "direction", Type: decl.Vector(), Optional: true, Doc: "Where this burst heads, on the world's axes."},
		{Name: "tint", Type: decl.Color(), Default: value.Vector(geom.V(1, 1, 1)), Doc: "Multiplies this burst's colours."},
	}
}

func particles() Area {
	const given = "node:setParticles{ rate = 0 }\n"
	return Area{
		Name: "particles",
		Doc:  "Emitters. Particles are only seen: no script can read one, and without a window there are none.",
		Classes: []Class{{
			Name: "node",
			Methods: []Function{
				function("setParticles", "Changes the node's Particles, which it adds if there is none, and returns a handle to it.",
					`node:setParticles{ rate = 80, color = { 1, 0.6, 0.2 }, blend = "additive" }`, options(ParticleFields()...)).returns(Any),
				function("emitParticles", "Has the node's Particles make so many at once.",
					given+`node:emitParticles(30, { at = vec3(0, 1, 0) })`, arg("count", Integer), options(BurstOptions()...)),
				function("clearParticles", "Removes the node's particles that are alive.", given+`node:clearParticles()`),
			},
		}},
	}
}
