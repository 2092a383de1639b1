package shape

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

const (
	// featureParting names the one point of a parting, where clipping has missed it.
	featureParting = 1 << 31
	// steepestCos is the cosine of the widest angle between a normal and a face that is clipped against.
	steepestCos = 0.2
)

// An outline is a polygon, a segment or a point.
type outline struct {
	corners [2 * maxFaceCorners]Point
	count   int
}

// A clipper makes manifolds between pieces, by cutting a face of one down to a face of the other.
type clipper struct {
	margin    float64
	tolerance float64 // a length too small to matter to these shapes
	buffers   [2]outline
}

func toleranceOf(a, b *Shape) float64 {
	return min(slop, 0.05*min(a.InnerRadius(), b.InnerRadius()))
}

func collideHull(m *Manifold, a, b *Shape, pose *linear.Pose, margin float64) {
	var storage [8]geom.Vec3
	first, second, tolerance := a.piece(&storage), b.piece(nil), toleranceOf(a, b)
	found := part(&first, &second, pose, tolerance)
	if found.separation > margin || a.Kind == Box && grazesBox(a.HalfExtents, &second, pose, tolerance) {
		return
	}
	cutter := clipper{margin: margin, tolerance: tolerance}
	cutter.meet(m, &first, &second, pose, &found)
}

// grazesBox reports whether a piece that lies level with a face of a box reaches only
// its edge. A contact there would trip it as it slides from one floor tile to the next.
func grazesBox(half geom.Vec3, other *piece, pose *linear.Pose, tolerance float64) bool {
	center := linear.Components(pose.Apply(other.center))
	grazed, level := 0, false
	for axis, extent := range linear.Components(half) {
		inward := linear.Axis(axis, math.Copysign(1, -center[axis]))
		if height := -other.PlacedSupport(pose, inward).Dot(inward) - extent; height > -tolerance {
			grazed++
			level = level || height < tolerance
		}
	}
	return grazed > 1 && level
}

// meet fills an empty manifold along a parting, in the space of the first piece.
func (c *clipper) meet(m *Manifold, a, b *piece, pose *linear.Pose, found *parting) {
	turned := pose.Basis.Unapply(found.normal).Neg()
	faceA, cosA := a.facing(found.normal)
	faceB, cosB := b.facing(turned)
	switch {
	case max(cosA, cosB) < steepestCos:
	case cosA >= cosB-1e-4:
		m.Normal = found.normal
		c.clip(m, a, faceA, b, faceB, pose, c.tolerance/5)
	default:
		inverse := pose.Inverse()
		m.Normal = turned
		c.clip(m, b, faceB, a, faceA, &inverse, c.tolerance/5)
		m.flip(pose)
	}
	m.Normal = found.normal
	// The slack around a slanted face can make a point seem deeper than any is.
	for index := range m.Count {
		m.Points[index].Separation = max(m.Points[index].Separation, found.separation)
	}
	// In an overlap, the deepest corner may hang beside the face and not be a true contact.
	if m.Separation() > found.separation+c.tolerance/5-min(found.separation, 0)/2 {
		candidates := append(make([]Point, 0, MaxPoints+1), Point{found.point.Add(found.normal.Scale(found.separation / 2)), found.separation, featureParting})
		candidates = append(candidates, m.Points[:m.Count]...)
		m.Count = 0
		m.choose(candidates, c.tolerance)
	}
}

// clip adds the part of an incident face, or of a round core, that lies over a reference
// face as seen along the manifold's normal, or within slack of doing so.
func (c *clipper) clip(m *Manifold, reference *piece, onto *face, incident *piece, from *face, pose *linear.Pose, slack float64) {
	shown, spare := &c.buffers[0], &c.buffers[1]
	shown.take(incident, from, pose)
	start := reference.vertices[onto.corners[len(onto.corners)-1]]
	for index, corner := range onto.corners {
		end := reference.vertices[corner]
		shown.cut(spare, end.Sub(start).Cross(m.Normal).Normalized(), start, slack, uint32(index))
		shown, spare, start = spare, shown, end
	}
	c.gather(m, shown, spare, onto.normal, start, incident.Radius)
}

// gather adds the corners of an outline that are within the margin of a plane.
func (c *clipper) gather(m *Manifold, shown, kept *outline, normal, origin geom.Vec3, radius float64) {
	kept.count = 0
	for _, corner := range shown.corners[:shown.count] {
		height := corner.Position.Sub(origin).Dot(normal) / m.Normal.Dot(normal)
		if height-radius <= c.margin {
			kept.addApart(roundPoint(corner.Position, m.Normal, height, radius, corner.Feature), c.tolerance)
		}
	}
	m.choose(kept.corners[:kept.count], c.tolerance)
}

// choose is reduce for points at many heights. Those within tolerance of the deepest are
// about to carry weight, so they come first. Any room left goes to the farthest from them.
func (m *Manifold) choose(candidates []Point, tolerance float64) {
	if len(candidates) <= MaxPoints {
		m.Count = copy(m.Points[:], candidates)
		return
	}
	least, near := math.Inf(1), 0
	for _, point := range candidates {
		least = min(least, point.Separation)
	}
	for index, point := range candidates {
		if point.Separation <= least+tolerance {
			candidates[index], candidates[near] = candidates[near], point
			near++
		}
	}
	m.reduce(candidates[:near], tolerance/50)
	for m.Count < MaxPoints {
		var farthest *Point
		most := 0.0
		for index := range candidates {
			distance := math.Inf(1)
			for _, chosen := range m.Points[:m.Count] {
				distance = min(distance, chosen.Position.Sub(candidates[index].Position).LengthSquared())
			}
			if distance > most {
				farthest, most = &candidates[index], distance
			}
		}
		if farthest == nil {
			return
		}
		m.add(*farthest)
	}
}

// take makes the outline a face of a piece at a pose, or its whole core if it has no faces.
func (o *outline) take(source *piece, side *face, pose *linear.Pose) {
	corners := triangleCorners[:min(len(source.vertices), 2)]
	if side != nil {
		corners = side.corners
	}
	o.count = 0
	for _, corner := range corners {
		o.add(Point{Position: pose.Apply(source.vertices[corner]), Feature: uint32(corner)})
	}
}

// add drops a corner that rounding has made one too many.
func (o *outline) add(next Point) {
	if o.count < len(o.corners) {
		o.corners[o.count] = next
		o.count++
	}
}

// addApart keeps only the deeper of two points that are nearer than spacing.
func (o *outline) addApart(next Point, spacing float64) {
	for index := range o.count {
		if old := &o.corners[index]; old.Position.Sub(next.Position).LengthSquared() < spacing*spacing {
			if next.Separation < old.Separation {
				*old = next
			}
			return
		}
	}
	o.add(next)
}

// cut writes into out the part of the outline that lies no more than slack beyond a plane.
func (o *outline) cut(out *outline, normal, origin geom.Vec3, slack float64, name uint32) {
	out.count = 0
	if o.count == 0 {
		return
	}
	from := &o.corners[o.count-1]
	fromExcess := from.Position.Sub(origin).Dot(normal) - slack
	for index := range o.count {
		to := &o.corners[index]
		toExcess := to.Position.Sub(origin).Dot(normal) - slack
		if (fromExcess > 0) != (toExcess > 0) {
			feature := (from.Feature*131+to.Feature)*131 + (name+1)<<8
			out.add(Point{Position: from.Position.Lerp(to.Position, fromExcess/(fromExcess-toExcess)), Feature: feature})
		}
		if toExcess <= 0 {
			out.add(*to)
		}
		from, fromExcess = to, toExcess
	}
}
