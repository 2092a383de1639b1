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
func scaledShape(fields decl.Values, scale geom.Vec3) physics.Shape {
	radius := fields.Get("radius").Number()
	switch fields.Get("shape").Text() {
	case "sphere":
		return physics.Sphere(limitedSize(radius * max(scale.X, scale.Y, scale.Z)))
	case "capsule":
		return physics.Capsule(limitedSize(radius*max(scale.X, scale.Z)), limitedSize(fields.Get("height").Number()*scale.Y))
	default:
		half := fields.Get("halfExtents").Vector().Mul(scale)
		return limitedBox(half)
	}
}

// limitedSize stops a size at its limit, since a node may be scaled to nothing as it grows into view.
func limitedSize(size float64) float64 {
	return min(max(size, physics.MinSize), physics.MaxSize)
}

func limitedBox(half geom.Vec3) physics.Shape {
	return physics.Box(geom.V(limitedSize(half.X), limitedSize(half.Y), limitedSize(half.Z)))
}
