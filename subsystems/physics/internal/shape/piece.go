package shape

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// A piece is any convex shape, or a triangle, as a radius around a core that has
// vertices, edges and faces. One routine can then make the contact between any two.
type piece struct {
	Convex
	faces []face
	edges []edge
	// A ball that lies inside the core.
	center      geom.Vec3
	innerRadius float64
}

// cube lends its faces and edges to every box.
var cube = func() *Polyhedron {
	var corners []geom.Vec3
	for index := range 8 {
		corners = append(corners, geom.V(float64(index&1*2-1), float64(index&2-1), float64(index&4/2-1)))
	}
	hull, err := NewPolyhedron(corners)
	if err != nil {
		panic(err)
	}
	return hull
}()

var (
	segmentEdges    = []edge{{from: 0, to: 1}}
	triangleEdges   = []edge{{0, 1, [2]uint8{2, 2}}, {1, 2, [2]uint8{0, 0}}, {2, 0, [2]uint8{1, 1}}}
	triangleCorners = []uint8{0, 1, 2}
)

// piece keeps the vertices of a shape that is not a hull in storage.
func (s *Shape) piece(storage *[8]geom.Vec3) piece {
	switch {
	case s.Kind == Hull:
		return piece{s.Convex(), s.Hull.faces, s.Hull.edges, s.Center(), s.InnerRadius()}
	case s.Kind == Box:
		for index, point := range cube.vertices {
			storage[index] = point.Mul(s.HalfExtents)
		}
		return piece{Convex: Convex{vertices: storage[:]}, faces: cube.faces, edges: cube.edges, innerRadius: s.InnerRadius()}
	case s.HalfSegment == 0:
		return piece{Convex: Convex{Radius: s.Radius, vertices: storage[:1]}}
	default:
		storage[0], storage[1] = geom.Vec3{Y: -s.HalfSegment}, geom.Vec3{Y: s.HalfSegment}
		return piece{Convex: Convex{Radius: s.Radius, vertices: storage[:2]}, edges: segmentEdges}
	}
}

// facing returns, of the faces at the core's farthest point in a unit direction, the one
// that looks most that way, and the cosine between them. A round piece has none.
func (p *piece) facing(direction geom.Vec3) (best *face, cos float64) {
	tip, cos := p.Support(direction), math.Inf(-1)
	for index := range p.faces {
		side := &p.faces[index]
		if along := side.normal.Dot(direction); along > cos {
			offset := tip.Sub(p.vertices[side.corners[0]])
			if best == nil && index == len(p.faces)-1 || offset.Dot(side.normal) >= -1e-3*offset.Length() {
				best, cos = side, along
			}
		}
	}
	return best, cos
}

// A parting is the direction in which two pieces are farthest apart, or overlap
// least, in the space of the first.
type parting struct {
	normal     geom.Vec3 // toward the second
	separation float64
	point      geom.Vec3 // on the first
}

// apartCores is the distance above which the nearest points of two cores give a true normal.
const apartCores = 1e-5

// part finds the parting of two pieces. pose places b in a's space. A face is
// preferred to a pair of edges that is better by less than tolerance.
func part(a, b *piece, pose *linear.Pose, tolerance float64) parting {
	gap := Distance(&b.Convex, pose, &a.Convex)
	if gap.Distance+a.Radius+b.Radius > apartCores {
		return parting{gap.Normal, gap.Distance, gap.Point}
	}
	inverse := pose.Inverse()
	best, ofB := a.partByFace(b, pose), b.partByFace(a, &inverse)
	ofA := best
	if ofB.separation > best.separation+tolerance/5 {
		onA := ofB.point.Add(ofB.normal.Scale(ofB.separation))
		best = parting{pose.Basis.Apply(ofB.normal).Neg(), ofB.separation, pose.Apply(onA)}
	}
	if crossed := partByEdges(a, b, pose, &ofA, &ofB); crossed.separation > best.separation+tolerance {
		best = crossed
	}
	best.separation -= a.Radius + b.Radius
	best.point = best.point.Add(best.normal.Scale(a.Radius))
	return best
}

// partByFace returns the best parting of two cores along a normal of the first.
func (p *piece) partByFace(other *piece, pose *linear.Pose) parting {
	best := parting{separation: math.Inf(-1)}
	center := pose.Apply(other.center)
	for index := range p.faces {
		side := &p.faces[index]
		origin := p.vertices[side.corners[0]]
		if center.Sub(origin).Dot(side.normal)-other.innerRadius <= best.separation {
			continue
		}
		deepest := other.PlacedSupport(pose, side.normal.Neg())
		if height := deepest.Sub(origin).Dot(side.normal); height > best.separation {
			best = parting{side.normal, height, deepest.Sub(side.normal.Scale(height))}
		}
	}
	return best
}

// nears reports whether an edge comes within reach of the plane of a face's parting.
func (e *edge) nears(vertices []geom.Vec3, normal, origin geom.Vec3, reach float64) bool {
	return min(vertices[e.from].Sub(origin).Dot(normal), vertices[e.to].Sub(origin).Dot(normal)) <= reach
}

// partByEdges returns the best parting of two overlapping cores across an edge of
// each. Edges that beat the faces' partings lie nearer to the other core than those
// are deep, which rules most of them out.
func partByEdges(a, b *piece, pose *linear.Pose, ofA, ofB *parting) parting {
	reach := apartCores - min(max(ofA.separation, ofB.separation), 0)
	near := make([]edge, 0, 3*MaxHullVertices)
	normalB, originB := pose.Basis.Apply(ofB.normal), pose.Apply(ofB.point)
	for _, candidate := range a.edges {
		if candidate.nears(a.vertices, normalB, originB, reach) {
			near = append(near, candidate)
		}
	}
	best := parting{separation: math.Inf(-1)}
	normalA, originA := pose.Basis.Unapply(ofA.normal), pose.Unapply(ofA.point)
	for _, edgeB := range b.edges {
		if !edgeB.nears(b.vertices, normalA, originA, reach) {
			continue
		}
		placedB := edgeB.spokes(b.vertices)
		placedB.place(pose)
		for _, edgeA := range near {
			placedA := edgeA.spokes(a.vertices)
			best.tryCrossing(&placedA, &placedB)
		}
	}
	return best
}

// spokes is an edge as its start, and the vectors from there to its end and its wings.
type spokes struct {
	start, along geom.Vec3
	wings        [2]geom.Vec3
}

func (e *edge) spokes(vertices []geom.Vec3) spokes {
	start := vertices[e.from]
	return spokes{start, vertices[e.to].Sub(start), [2]geom.Vec3{vertices[e.wings[0]].Sub(start), vertices[e.wings[1]].Sub(start)}}
}

func (s *spokes) place(pose *linear.Pose) {
	basis := &pose.Basis
	*s = spokes{pose.Apply(s.start), basis.Apply(s.along), [2]geom.Vec3{basis.Apply(s.wings[0]), basis.Apply(s.wings[1])}}
}

func (s *spokes) segment() segment {
	return segment{s.start.Add(s.along.Scale(0.5)), s.along.Normalized(), s.along.Length() / 2}
}

// tryCrossing takes the direction across two edges if it is better. It counts only
// if each edge is the farthest part of its core that way.
func (p *parting) tryCrossing(a, b *spokes) {
	across := a.along.Cross(b.along)
	rises := [4]float64{across.Dot(a.wings[0]), across.Dot(a.wings[1]), -across.Dot(b.wings[0]), -across.Dot(b.wings[1])}
	if slices.Max(rises[:]) > 0 {
		if slices.Min(rises[:]) < 0 {
			return
		}
		across = across.Neg()
	}
	if across.LengthSquared() <= 1e-8*a.along.LengthSquared()*b.along.LengthSquared() {
		return
	}
	normal := across.Normalized()
	if separation := b.start.Sub(a.start).Dot(normal); separation > p.separation {
		lineA, lineB := a.segment(), b.segment()
		onA, _ := nearestPoints(&lineA, &lineB)
		*p = parting{normal, separation, onA}
	}
}
