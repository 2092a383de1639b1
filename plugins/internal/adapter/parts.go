package adapter

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// partsOf returns the solid pieces of a node's RigidBody, in the node's own space at a scale.
func (p *Plugin) partsOf(node sdk.Node, fields decl.Values, scale geom.Vec3) []physics.Part {
	return []physics.Part{{
		Shape:       p.shapeOf(node, fields, scale),
		Mass:        fields.Get("mass").Number(),
		Friction:    fields.Get("friction").Number(),
		Restitution: fields.Get("restitution").Number(),
		Layer:       p.layers.index(p.nodes.Layer(node)),
		Trigger:     fields.Get("trigger").Bool(),
	}}
}

func (p *Plugin) shapeOf(node sdk.Node, fields decl.Values, scale geom.Vec3) physics.Shape {
	if kind := fields.Get("shape").Text(); kind == "hull" || kind == "mesh" {
		if modelled, made := p.modelledShape(node, fields, scale); made {
			return modelled
		}
	}
	return scaledShape(fields, scale.Abs())
}

// scaledShape keeps a round shape round, by taking the largest scale across it.
// A node may be scaled to nothing, as when it grows into view, so a size that the
// scale takes out of range stops at the limit.
func scaledShape(fields decl.Values, scale geom.Vec3) physics.Shape {
	limit := func(size float64) float64 { return min(max(size, physics.MinSize), physics.MaxSize) }
	radius := fields.Get("radius").Number()
	switch fields.Get("shape").Text() {
	case "sphere":
		return physics.Sphere(limit(radius * max(scale.X, scale.Y, scale.Z)))
	case "capsule":
		return physics.Capsule(limit(radius*max(scale.X, scale.Z)), limit(fields.Get("height").Number()*scale.Y))
	default:
		half := fields.Get("halfExtents").Vector().Mul(scale)
		return physics.Box(geom.V(limit(half.X), limit(half.Y), limit(half.Z)))
	}
}
