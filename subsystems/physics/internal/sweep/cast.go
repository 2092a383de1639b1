// Package sweep finds when a moving convex solid first touches another shape. It
// knows nothing of bodies.
//
// The second solid of a pair always stands at the origin, and the first is placed
// in its space, so accuracy does not depend on where in the world they are.
package sweep

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
)

const (
	// Touching is the gap, in metres, below which two solids are in contact. With
	// less, rounding shows in the normal between two boxes.
	Touching = 1e-6
	// maxAdvances bounds the steps of a cast. A graze, which is the worst case,
	// halves what is left of the way with each.
	maxAdvances = 64
	// skimDepth, in metres, is how far a shape that is leaving one surface may dip
	// into the next and still be sliding along it. Resting bodies sink less.
	skimDepth = 0.005
	// skimSine is the sine of the steepest approach to a triangle that can be a skim.
	skimSine = 0.02
)

// Hit is where a moving solid first touches another, in the space of that other.
type Hit struct {
	Distance      float64
	Point, Normal geom.Vec3
	// Initial means that they touch from the start. Normal may then be zero.
	Initial bool
}

// Cast moves a solid from a pose along a unit direction, for up to reach, against
// another at the origin. Each step goes as far as the plane that parts the two,
// which is Newton's method on a convex function, and so never oversteps.
func Cast(a *shape.Convex, start *linear.Pose, direction geom.Vec3, reach float64, b *shape.Convex) (Hit, bool) {
	pose := *start
	gap := shape.Distance(a, &pose, b)
	if gap.Distance < Touching {
		return Hit{Point: gap.Point, Normal: gap.Normal, Initial: true}, true
	}
	var travelled float64
	for range maxAdvances {
		closing := -direction.Dot(gap.Normal)
		if closing <= 0 || gap.Distance-Touching > closing*(reach-travelled) {
			return Hit{}, false
		}
		// Stopping just short keeps the cores of two boxes apart, and their normal known.
		travelled += (gap.Distance - Touching/2) / closing
		pose.Position = start.Position.Add(direction.Scale(travelled))
		normal := gap.Normal
		if gap = shape.Distance(a, &pose, b); gap.Normal == (geom.Vec3{}) {
			gap.Normal = normal
		}
		if gap.Distance < Touching {
			break
		}
	}
	if closing := -direction.Dot(gap.Normal); closing > skimSine {
		travelled += max(gap.Distance, 0) / closing
	}
	return Hit{Distance: min(travelled, reach), Point: gap.Point, Normal: gap.Normal}, true
}

// Path is a convex shape on a straight course, in the space of what it may hit.
type Path struct {
	Shape     *shape.Shape
	Start     linear.Pose
	Direction geom.Vec3 // of length 1
	Reach     float64
	// IgnoreStart passes over a shape, or a triangle, that is touched from the start.
	// It also passes over one that is only skimmed, as the next tile of a floor is.
	IgnoreStart bool
}

// Against returns the first hit on any kind of shape. A mesh is hit only from the front.
func (p *Path) Against(target *shape.Shape) (nearest Hit, found bool) {
	moving := p.Shape.Convex()
	if target.Kind != shape.Mesh {
		fixed := target.Convex()
		hit, found := Cast(&moving, &p.Start, p.Direction, p.Reach, &fixed)
		return hit, found && (!p.IgnoreStart || !hit.Initial && !p.skims(&fixed))
	}
	nearest.Distance = p.Reach
	var facing float64
	target.SweepTriangles(p.Shape.Bounds(&p.Start).Expand(Touching), p.Direction, p.Reach, func(triangle shape.Triangle) float64 {
		hit, struck := p.againstTriangle(&moving, &triangle, nearest.Distance)
		// Of two triangles that are hit together, the one that faces the hit has the truer normal.
		faces := hit.Normal.Dot(triangle.Normal)
		if struck && (!found || hit.Distance < nearest.Distance || faces > facing) {
			nearest, found, facing = hit, true, faces
		}
		return nearest.Distance
	})
	return nearest, found
}

func (p *Path) againstTriangle(moving *shape.Convex, triangle *shape.Triangle, reach float64) (Hit, bool) {
	closing := -p.Direction.Dot(triangle.Normal)
	if closing < -1e-9 {
		if p.IgnoreStart {
			return Hit{}, false
		}
		reach = 0 // it can still be touching
	}
	// Most triangles are ruled out by their plane alone.
	height := moving.PlacedSupport(&p.Start, triangle.Normal.Neg()).Sub(triangle.Corners[0]).Dot(triangle.Normal) - moving.Radius
	if height-Touching > max(closing, 0)*reach {
		return Hit{}, false
	}
	fixed := triangle.Convex()
	hit, found := Cast(moving, &p.Start, p.Direction, reach, &fixed)
	switch {
	case !found:
		return Hit{}, false
	case hit.Initial:
		inFront := p.Start.Apply(p.Shape.Center()).Sub(triangle.Corners[0]).Dot(triangle.Normal) >= 0
		return hit, inFront && !p.IgnoreStart
	default:
		return hit, reach > 0 && (!p.IgnoreStart || closing > skimSine || !p.skims(&fixed))
	}
}

// skims reports whether the shape, going on for ever, would only graze a solid.
func (p *Path) skims(fixed *shape.Convex) bool {
	inner := p.Shape.Shrunk(Skin(p.Shape))
	_, found := Cast(&inner, &p.Start, p.Direction, geom.MaxMagnitude, fixed)
	return !found
}

// Skin returns how deep a graze of a convex shape may be.
func Skin(form *shape.Shape) float64 {
	return min(skimDepth, form.InnerRadius()/4)
}
