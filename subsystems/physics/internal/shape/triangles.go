package shape

import (
	"math/bits"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

const (
	// creaseSlack, as a share of a round shape's radius, is how far past a triangle
	// its core still counts as over it. It covers the wedge above a ridge that is so
	// slight as to be a seam.
	creaseSlack = 0.02
	// maxDoubts bounds the contacts with edges that wait to be judged. The deepest are kept.
	maxDoubts = 24
)

// A meeting is a convex shape among the triangles of a mesh, in the mesh's space.
//
// A triangle on its own would push sideways at its edges, and so trip whatever slides
// onto it from a neighbour. Two rules prevent that. A seam pushes only along the
// triangle's normal. And a contact with any edge is dropped if a deeper contact
// already keeps the whole shape away from that place, which also covers gentle ridges
// and triangles that abut without sharing corners.
type meeting struct {
	clipper
	pose       linear.Pose // of the convex shape
	center     geom.Vec3
	sheets     sheets
	doubts     [maxDoubts]contact
	doubtCount int
}

// A contact is what one triangle has to say.
type contact struct {
	manifold Manifold
	parting
	triangle uint32
	// bounding says that the whole convex shape keeps its separation from the plane of the parting.
	bounding bool
}

// collideMesh appends manifolds in the space of the convex shape. pose places the mesh there.
func collideMesh(manifolds []Manifold, convex, mesh *Shape, pose *linear.Pose, margin float64) []Manifold {
	if convex.Kind == Mesh {
		return manifolds
	}
	placed := pose.Inverse()
	region := Region{Box: convex.Bounds(&placed).Expand(margin)}
	triangle, cursor := mesh.Surface.Next(region, 0)
	if cursor == 0 {
		return manifolds
	}
	var storage [8]geom.Vec3
	var met meeting
	visitor := convex.piece(&storage)
	met.margin, met.tolerance = margin, toleranceOf(convex, mesh)
	met.pose, met.center = placed, placed.Apply(convex.Center())
	for ; cursor != 0; triangle, cursor = mesh.Surface.Next(region, cursor) {
		met.consider(&visitor, &triangle)
	}
	for index := range met.doubtCount {
		met.sheets.judge(&met.doubts[index], met.tolerance/5, visitor.Radius > 0)
	}
	met.sheets.prune(met.tolerance/5, visitor.Radius > 0)
	first := len(manifolds)
	manifolds = met.sheets.appendTo(manifolds, &met.buffers[0], met.tolerance+3*creaseSlack*visitor.Radius, met.tolerance)
	for index := first; index < len(manifolds); index++ {
		manifolds[index].flip(pose)
	}
	return manifolds
}

func (m *meeting) consider(visitor *piece, triangle *Triangle) {
	normal, origin := triangle.Normal, triangle.Corners[0]
	if m.center.Sub(origin).Dot(normal) < 0 {
		return
	}
	lowest := visitor.PlacedSupport(&m.pose, normal.Neg())
	height := lowest.Sub(origin).Dot(normal) - visitor.Radius
	if height > m.margin {
		return
	}
	front := [1]face{{normal, triangleCorners}}
	flat := piece{Convex: Convex{vertices: triangle.Corners[:]}, faces: front[:], edges: triangleEdges, center: origin}
	incident, _ := visitor.facing(m.pose.Basis.Unapply(normal).Neg())
	over := contact{manifold: Manifold{Normal: normal}, triangle: triangle.ID}
	m.clip(&over.manifold, &flat, &front[0], visitor, incident, &m.pose, m.tolerance/5+creaseSlack*visitor.Radius)
	least := over.manifold.Separation()
	over.parting = parting{normal, least, lowest.Sub(normal.Scale(height + visitor.Radius))}
	over.bounding = least <= height+m.tolerance/5
	switch shallow := least > -m.tolerance; {
	case shallow && over.bounding:
		m.sheets.add(&over)
	case shallow && triangle.Active == 0 && height <= m.tolerance:
		// Only the face can push, so a rough parting will do to judge it by.
		over.point, over.separation = origin.Add(triangle.Corners[1]).Add(triangle.Corners[2]).Scale(1.0/3), least+m.tolerance
		m.sheets.add(&over)
	default:
		if found := part(&flat, visitor, &m.pose, m.tolerance); found.separation <= m.margin {
			m.settle(visitor, &flat, triangle, &over, &found, height)
		}
	}
}

// settle chooses between a triangle's contact along its normal and the one along its true parting.
func (m *meeting) settle(visitor, flat *piece, triangle *Triangle, over *contact, found *parting, height float64) {
	edges := triangle.edgesToward(found.normal)
	switch {
	case edges&triangle.Active != 0:
		edgeways := contact{parting: *found, triangle: triangle.ID, bounding: true}
		m.meet(&edgeways.manifold, flat, visitor, &m.pose, found)
		m.doubt(&edgeways)
	case over.manifold.Count == 0 && edges == 0:
		over.parting, over.bounding = *found, true
		m.meet(&over.manifold, flat, visitor, &m.pose, found)
		m.sheets.add(over)
	case over.manifold.Count == 0:
		// The shape is coming up to a crease, and should see the slope beyond it in time.
		if bits.OnesCount8(edges) == 1 && height > m.tolerance {
			over.separation, over.bounding = height, true
			over.manifold.add(Point{over.point.Add(over.normal.Scale(height / 2)), height, featureParting})
			m.sheets.add(over)
		}
	case over.separation >= found.separation-m.tolerance:
		if !over.bounding {
			over.point, over.separation = found.point, found.separation
		}
		m.sheets.add(over)
	case found.separation < 0:
		// It is sunk in a floor, or else pressed against the wall under that floor's rim.
		over.point, over.separation, over.bounding = found.point, found.separation, false
		m.doubt(over)
	}
}

// doubt files a contact by its depth.
func (m *meeting) doubt(next *contact) {
	place := m.doubtCount
	for place > 0 && m.doubts[place-1].separation > next.separation {
		place--
	}
	if place < maxDoubts {
		m.doubtCount = min(m.doubtCount+1, maxDoubts)
		copy(m.doubts[place+1:m.doubtCount], m.doubts[place:])
		m.doubts[place] = *next
	}
}

// edgesToward returns, as bits, the edge that lies farthest in a unit direction, or the
// two edges at the corner that does. For the triangle's own normal it returns none.
func (t *Triangle) edgesToward(direction geom.Vec3) uint8 {
	tip := farthest(t.Corners[:], direction)
	var level uint8
	for index, corner := range t.Corners {
		if offset := tip.Sub(corner); offset.Dot(direction) <= 1e-6*offset.Length() {
			level |= 1 << index
		}
	}
	return [8]uint8{0b001: 0b101, 0b010: 0b011, 0b100: 0b110, 0b011: 0b001, 0b110: 0b010, 0b101: 0b100}[level]
}
