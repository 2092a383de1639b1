package shape

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

// Polyhedron is a convex solid with flat faces. It never changes once built.
type Polyhedron struct {
	vertices []geom.Vec3
}
