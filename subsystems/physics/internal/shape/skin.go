package shape

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

// Skin yields the solid's faces as triangles, anticlockwise from outside.
func (p *Polyhedron) Skin(yield func([3]geom.Vec3) bool) {
	for _, side := range p.faces {
		for index := 2; index < len(side.corners); index++ {
			if !yield([3]geom.Vec3{p.vertices[side.corners[0]], p.vertices[side.corners[index-1]], p.vertices[side.corners[index]]}) {
				return
			}
		}
	}
}
