package adapter

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// planeThickness, in metres before scaling, is what a plane needs to have a hull.
const planeThickness = 0.01

// A ring is a circle about the Y axis.
type ring struct {
	radius, height float64
}

// primitiveMesh returns the surface of one of a Mesh component's primitives. A hull has
// few corners to spend, so it gets a coarser ball, which it can keep whole.
func primitiveMesh(name string, convex bool) *sdk.Mesh {
	const corner = math.Sqrt2 / 2
	sides, steps := 32, 8
	if convex {
		sides, steps = 12, 5
	}
	switch {
	case name == "sphere":
		return lathe(sides, 0, roundedRings(steps, 0))
	case name == "capsule":
		return lathe(sides, 0, roundedRings(steps, 0.5))
	case name == "cylinder":
		return lathe(32, 0, []ring{{0, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {0, 0.5}})
	case name == "plane" && convex:
		return lathe(4, math.Pi/4, []ring{{corner, -planeThickness}, {corner, 0}})
	case name == "plane":
		return lathe(4, math.Pi/4, []ring{{0, 0}, {corner, 0}, {0, 0}})
	default:
		return lathe(4, math.Pi/4, []ring{{0, -0.5}, {corner, -0.5}, {corner, 0.5}, {0, 0.5}})
	}
}

// roundedRings returns, from the bottom up, two half balls of radius 0.5 with centres at ±half.
func roundedRings(steps int, half float64) []ring {
	rings := make([]ring, 2*(steps+1))
	for step := range steps + 1 {
		sin, cos := geom.Sincos(math.Pi / 2 * float64(step) / float64(steps))
		height := half + math.Round(cos*1e12)/2e12 // so that a ball's two middle rings are one
		rings[step], rings[len(rings)-1-step] = ring{sin / 2, -height}, ring{sin / 2, height}
	}
	return rings
}

// lathe joins each ring to the next with quadrilaterals. Some have no area, and physics drops those.
func lathe(sides int, firstAngle float64, rings []ring) *sdk.Mesh {
	mesh := &sdk.Mesh{}
	for level, circle := range rings {
		for side := range sides {
			sin, cos := geom.Sincos(firstAngle + 2*math.Pi*float64(side)/float64(sides))
			mesh.Positions = append(mesh.Positions, geom.V(circle.radius*sin, circle.height, circle.radius*cos))
			if level > 0 {
				here, next, down := uint32(level*sides+side), uint32(level*sides+(side+1)%sides), uint32(sides)
				mesh.Indices = append(mesh.Indices, here-down, next-down, next, here-down, next, here)
			}
		}
	}
	return mesh
}
