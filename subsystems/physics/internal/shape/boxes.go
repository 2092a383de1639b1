package shape

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// The fifteen axes that can separate two boxes: A's faces, B's faces, and each
// edge of A crossed with each edge of B.
const (
	firstFaceOfB = 3
	firstEdges   = 6
	axisCount    = 15
)

// A boxPair is two boxes in the space of the first.
type boxPair struct {
	halfA, halfB geom.Vec3
	pose         *linear.Pose
}

// collideBoxes finds the axis of least overlap. It prefers A's faces to B's, and
// faces to edges, so that a near tie is settled the same way in each step.
func collideBoxes(m *Manifold, a, b *Shape, pose *linear.Pose, margin float64, cache *Cache) {
	pair := boxPair{a.HalfExtents, b.HalfExtents, pose}
	if cache.axis != 0 && pair.separation(int(cache.axis-1)) > margin {
		return
	}
	tolerance := min(slop, 0.05*min(a.InnerRadius(), b.InnerRadius()))
	best, bestAxis := math.Inf(-1), 0
	var grazedFaces [2]int // by box
	for axis := range axisCount {
		separation := pair.separation(axis)
		if separation > margin {
			cache.axis = uint8(axis + 1)
			return
		}
		handicap := 0.0
		switch {
		case axis >= firstEdges && bestAxis < firstEdges:
			handicap = tolerance
		case axis >= firstFaceOfB && bestAxis < firstFaceOfB:
			handicap = tolerance / 5
		}
		if separation-handicap > best {
			best, bestAxis = separation, axis
		}
		if axis < firstEdges && separation > -tolerance {
			grazedFaces[axis/3]++
		}
	}
	cache.axis = 0
	switch {
	case max(grazedFaces[0], grazedFaces[1]) > 1 && pair.squarelyAligned():
		// The boxes only graze along an edge. A contact there would hold nothing
		// up, and would trip a box that slides from one floor tile to the next.
	case bestAxis >= firstEdges:
		pair.crossEdges(m, bestAxis, best)
	case bestAxis < firstFaceOfB:
		pair.clipFaces(m, bestAxis, margin, tolerance)
	default:
		inverse := pose.Inverse()
		flipped := boxPair{pair.halfB, pair.halfA, &inverse}
		flipped.clipFaces(m, bestAxis-firstFaceOfB, margin, tolerance)
		m.flip(pose)
	}
}

// squarelyAligned reports whether some face of B is nearly parallel to one of A.
func (p *boxPair) squarelyAligned() bool {
	for _, axis := range &p.pose.Basis {
		if math.Abs(axis.X) > alignedCos || math.Abs(axis.Y) > alignedCos || math.Abs(axis.Z) > alignedCos {
			return true
		}
	}
	return false
}

// separation returns the gap between the boxes' shadows on an axis.
func (p *boxPair) separation(axis int) float64 {
	basis := &p.pose.Basis
	direction := p.direction(axis)
	gap := math.Abs(direction.Dot(p.pose.Position)) - direction.Abs().Dot(p.halfA) - basis.Unapply(direction).Abs().Dot(p.halfB)
	if axis < firstEdges {
		return gap
	}
	// Parallel edges span no axis that the faces have not covered.
	lengthSquared := direction.LengthSquared()
	if lengthSquared < 1e-8 {
		return math.Inf(-1)
	}
	return gap / math.Sqrt(lengthSquared)
}

// direction returns an axis. Only those of faces have length 1.
func (p *boxPair) direction(axis int) geom.Vec3 {
	edgeB := &p.pose.Basis[axis%3]
	switch axis / 3 {
	case 0:
		return linear.Axis(axis, 1)
	case 1:
		return *edgeB
	case 2:
		return geom.Vec3{Y: -edgeB.Z, Z: edgeB.Y}
	case 3:
		return geom.Vec3{X: edgeB.Z, Z: -edgeB.X}
	default:
		return geom.Vec3{X: -edgeB.Y, Y: edgeB.X}
	}
}

// edgeToward returns the edge of a box that runs along an axis and lies farthest
// in a direction.
func edgeToward(half geom.Vec3, axis int, direction geom.Vec3) segment {
	extents, toward := linear.Components(half), linear.Components(direction)
	var center [3]float64
	for _, side := range [2]int{(axis + 1) % 3, (axis + 2) % 3} {
		center[side] = math.Copysign(extents[side], toward[side])
	}
	return segment{linear.Vector(center), linear.Axis(axis, 1), extents[axis]}
}

func (p *boxPair) crossEdges(m *Manifold, axis int, separation float64) {
	direction := p.direction(axis).Normalized()
	m.Normal = direction.Scale(math.Copysign(1, direction.Dot(p.pose.Position)))
	edgeA := edgeToward(p.halfA, (axis-firstEdges)/3, m.Normal)
	edgeB := edgeToward(p.halfB, axis%3, p.pose.Basis.Unapply(m.Normal).Neg())
	edgeB.center, edgeB.direction = p.pose.Apply(edgeB.center), p.pose.Basis[axis%3]
	onA, onB := nearestPoints(&edgeA, &edgeB)
	m.add(Point{onA.Lerp(onB, 0.5), separation, uint32(axis) << 16})
}

// clipFaces cuts the face of B that is most against a face of A down to that
// face's outline. The outline is widened a little, so that the corners of equal,
// stacked boxes stay corners instead of flickering in and out.
func (p *boxPair) clipFaces(m *Manifold, axis int, margin, tolerance float64) {
	halfA, halfB, basis := linear.Components(p.halfA), linear.Components(p.halfB), &p.pose.Basis
	m.Normal = linear.Axis(axis, math.Copysign(1, linear.Components(p.pose.Position)[axis]))
	along, facing := linear.Components(basis.Unapply(m.Normal)), 0
	for candidate := 1; candidate < 3; candidate++ {
		if math.Abs(along[candidate]) > math.Abs(along[facing]) {
			facing = candidate
		}
	}
	center := p.pose.Position.Sub(basis[facing].Scale(math.Copysign(halfB[facing], along[facing])))
	u, v := basis[(facing+1)%3].Scale(halfB[(facing+1)%3]), basis[(facing+2)%3].Scale(halfB[(facing+2)%3])
	var face, spare polygon
	for index, corner := range [4]geom.Vec3{u.Add(v), v.Sub(u), u.Add(v).Neg(), u.Sub(v)} {
		face.add(vertex{linear.Components(center.Add(corner)), uint8(index+3) % 4, uint8(index)})
	}
	for index, side := range [2]int{(axis + 1) % 3, (axis + 2) % 3} {
		limit := halfA[side] + tolerance/5
		face.clip(&spare, side, 1, limit, uint8(4+2*index))
		spare.clip(&face, side, -1, limit, uint8(5+2*index))
	}
	var candidates [maxVertices]Point
	count := 0
	for index := range face.count {
		corner := &face.vertices[index]
		position := linear.Vector(corner.position)
		if separation := position.Dot(m.Normal) - halfA[axis]; separation <= margin {
			feature := uint32(axis*3+facing)<<8 | uint32(corner.arriving)<<4 | uint32(corner.leaving)
			candidates[count] = Point{position.Sub(m.Normal.Scale(separation / 2)), separation, feature}
			count++
		}
	}
	m.reduce(candidates[:count], tolerance/5)
}

// maxVertices is what four cuts can make of a quadrilateral.
const maxVertices = 8

type polygon struct {
	vertices [maxVertices]vertex
	count    int
}

// A vertex is named by the two edges that meet at it: 0 to 3 are the polygon's
// own, and the rest are cuts.
type vertex struct {
	position          [3]float64
	arriving, leaving uint8
}

// add drops a vertex that rounding has made one too many.
func (p *polygon) add(next vertex) {
	if p.count < maxVertices {
		p.vertices[p.count] = next
		p.count++
	}
}

// clip writes into out the part of p where sign times a coordinate is within limit.
func (p *polygon) clip(out *polygon, axis int, sign, limit float64, cut uint8) {
	out.count = 0
	if p.count == 0 {
		return
	}
	from := &p.vertices[p.count-1]
	fromExcess := sign*from.position[axis] - limit
	for index := range p.count {
		to := &p.vertices[index]
		toExcess := sign*to.position[axis] - limit
		if (fromExcess > 0) != (toExcess > 0) {
			between := linear.Vector(from.position).Lerp(linear.Vector(to.position), fromExcess/(fromExcess-toExcess))
			crossing := vertex{linear.Components(between), from.leaving, cut}
			if fromExcess > 0 {
				crossing.arriving, crossing.leaving = cut, from.leaving
			}
			out.add(crossing)
		}
		if toExcess <= 0 {
			out.add(*to)
		}
		from, fromExcess = to, toExcess
	}
}
