package shape

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

// A Patch is one piece of a Surface that is made a piece at a time. It is small enough to search without a tree.
type Patch struct {
	triangles []Triangle
	boxes     []geom.AABB
}

// NewPatch keeps the first own triangles. The others only show which of their edges are seams.
// The triangles' IDs count up from firstID.
func NewPatch(positions []geom.Vec3, indices []uint32, own int, firstID uint32) Patch {
	whole, own := weld(positions, indices, nil, own)
	whole.findSeams()
	patch := Patch{make([]Triangle, own), make([]geom.AABB, own)}
	for index := range own {
		stored := &whole.triangles[index]
		corners := whole.corners(stored)
		patch.triangles[index] = Triangle{Corners: corners, Normal: normalOf(&corners), ID: firstID + uint32(index), Active: stored.active}
		patch.boxes[index] = whole.boxOf(stored)
	}
	return patch
}

// A Seeker is a Region, ready to be tested against many boxes.
type Seeker struct {
	probe probe
}

// NewSeeker prepares a region.
func NewSeeker(region Region) Seeker {
	return Seeker{newProbe(region.Box, region.Travel)}
}

// Meets reports whether the region reaches a box.
func (s *Seeker) Meets(box geom.AABB) bool {
	return s.probe.meets(&box, 1)
}

// Next returns the first triangle from a place on that may reach into a region, and the place after it; or nil.
func (p *Patch) Next(seeker *Seeker, from int) (*Triangle, int) {
	for index := from; index < len(p.boxes); index++ {
		if seeker.probe.meets(&p.boxes[index], 1) {
			return &p.triangles[index], index + 1
		}
	}
	return nil, 0
}

// RaycastWalking is Surface.Raycast for a surface that has no better way than to walk its triangles.
func RaycastWalking(surface Surface, origin, direction geom.Vec3, reach float64) (nearest Hit, found bool) {
	grace := rayGrace + 1e-14*origin.Length()
	walked := Shape{Kind: Mesh, Surface: surface}
	walked.SweepTriangles(geom.AABB{Min: origin, Max: origin}.Expand(grace), direction, reach, func(triangle Triangle) float64 {
		if hit, struck := rayTriangle(&triangle.Corners, origin, direction, reach, grace); struck {
			nearest, found, reach = hit, true, hit.Distance
		}
		return reach
	})
	return nearest, found
}
