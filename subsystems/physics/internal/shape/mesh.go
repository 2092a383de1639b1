package shape

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// seamSin is the sine of the steepest ridge that is taken for rounding in a flat surface.
const seamSin = 1e-4

// TriangleMesh is a Surface of fixed triangles, at a scale. Copies share their storage.
type TriangleMesh struct {
	*hierarchy
	scale geom.Vec3
}

// A storedTriangle is a Triangle by the places of its corners.
type storedTriangle struct {
	corners [3]uint32
	active  uint8
	label   uint16
}

// NewTriangleMesh copies finite positions, and three places in them for each triangle. There is a
// label for each triangle, or none. Corners in the same position are joined, and triangles with no area are left out.
func NewTriangleMesh(positions []geom.Vec3, indices []uint32, labels []uint16) (TriangleMesh, error) {
	built, _ := weld(positions, indices, labels, 0)
	if len(built.triangles) == 0 {
		return TriangleMesh{}, errors.New("no triangle has any area: a mesh needs at least one that does")
	}
	built.findSeams()
	built.build()
	return TriangleMesh{built, geom.V(1, 1, 1)}, nil
}

// weld joins corners and leaves out triangles with no area. It says how many of the first counted were kept.
func weld(positions []geom.Vec3, indices []uint32, labels []uint16, counted int) (built *hierarchy, kept int) {
	first := make(map[geom.Vec3]uint32, len(positions))
	welded := make([]uint32, len(positions))
	for index, position := range positions {
		if _, known := first[position]; !known {
			first[position] = uint32(index)
		}
		welded[index] = first[position]
	}
	built = &hierarchy{positions: slices.Clone(positions), triangles: make([]storedTriangle, 0, len(indices)/3)}
	for index := range len(indices) / 3 {
		corners := indices[3*index:]
		next := storedTriangle{corners: [3]uint32{welded[corners[0]], welded[corners[1]], welded[corners[2]]}, active: 0b111}
		if labels != nil {
			next.label = labels[index]
		}
		at := built.corners(&next)
		ab, ac := at[1].Sub(at[0]), at[2].Sub(at[0])
		if ab.Cross(ac).LengthSquared() > 1e-20*ab.LengthSquared()*ac.LengthSquared() {
			built.triangles = append(built.triangles, next)
		}
		if index < counted {
			kept = len(built.triangles)
		}
	}
	return built, kept
}

// Scaled returns the mesh stretched along each axis. A negative factor mirrors
// it, and none may be zero.
func (m TriangleMesh) Scaled(scale geom.Vec3) TriangleMesh {
	return TriangleMesh{m.hierarchy, m.scale.Mul(scale)}
}

// Bounds implements Surface.
func (m TriangleMesh) Bounds() geom.AABB {
	return scaledBox(m.nodes[0].box, m.scale)
}

// Next implements Surface.
func (m TriangleMesh) Next(region Region, cursor uint64) (Triangle, uint64) {
	shrink := reciprocal(m.scale)
	probe := newProbe(scaledBox(region.Box, shrink), region.Travel.Mul(shrink))
	index, cursor := m.next(&probe, cursor)
	if cursor == 0 {
		return Triangle{}, 0
	}
	stored := &m.triangles[index]
	at := m.corners(stored)
	triangle := Triangle{Corners: [3]geom.Vec3{at[0].Mul(m.scale), at[1].Mul(m.scale), at[2].Mul(m.scale)}, ID: index, Active: stored.active, Label: stored.label}
	if mirrors(m.scale) {
		triangle.Corners[1], triangle.Corners[2] = triangle.Corners[2], triangle.Corners[1]
		triangle.Active = stored.active&0b010 | stored.active>>2 | stored.active&1<<2
	}
	triangle.Normal = normalOf(&triangle.Corners)
	return triangle, cursor
}

// Raycast implements Surface.
func (m TriangleMesh) Raycast(origin, direction geom.Vec3, reach float64) (Hit, bool) {
	shrink := reciprocal(m.scale)
	hit, found := m.raycast(origin.Mul(shrink), direction.Mul(shrink), reach)
	hit.Normal = hit.Normal.Mul(shrink).Normalized()
	return hit, found
}

func scaledBox(box geom.AABB, scale geom.Vec3) geom.AABB {
	low, high := box.Min.Mul(scale), box.Max.Mul(scale)
	return geom.AABB{Min: low.Min(high), Max: low.Max(high)}
}

func normalOf(corners *[3]geom.Vec3) geom.Vec3 {
	return corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalized()
}

// A halfEdge is one triangle's use of an edge.
type halfEdge struct {
	ends     uint64 // the lesser place in the high half
	triangle uint32
	side     uint8
	rising   bool // it runs from the lesser place
}

// findSeams clears the bit of each edge past which the surface goes on flat, or rises.
func (h *hierarchy) findSeams() {
	// Any more triangles than this on one edge are compared only with their neighbours in the list.
	const mostOnAnEdge = 4
	halves := make([]halfEdge, 0, 3*len(h.triangles))
	for index, triangle := range h.triangles {
		for side, from := range triangle.corners {
			to := triangle.corners[(side+1)%3]
			halves = append(halves, halfEdge{uint64(min(from, to))<<32 | uint64(max(from, to)), uint32(index), uint8(side), from < to})
		}
	}
	slices.SortFunc(halves, func(a, b halfEdge) int { return cmp.Compare(a.ends, b.ends) })
	for index, half := range halves {
		for _, twin := range halves[index+1 : min(index+mostOnAnEdge, len(halves))] {
			if twin.ends == half.ends && twin.rising != half.rising && h.isSeam(half, twin) {
				h.triangles[half.triangle].active &^= 1 << half.side
				h.triangles[twin.triangle].active &^= 1 << twin.side
			}
		}
	}
}

func (h *hierarchy) isSeam(half, twin halfEdge) bool {
	own, other := h.corners(&h.triangles[half.triangle]), h.corners(&h.triangles[twin.triangle])
	normal, beyond := normalOf(&own), normalOf(&other)
	fall := normal.Cross(beyond).Dot(own[(half.side+1)%3].Sub(own[half.side]).Normalized())
	return fall < -seamSin || math.Abs(fall) <= seamSin && normal.Dot(beyond) > 0
}
