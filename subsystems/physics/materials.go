package physics

import (
	"fmt"
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
)

// Material names a run of a mesh's triangles. It has no effect on how they collide.
type Material struct {
	Name      string
	Triangles int
}

// labelsOf returns each triangle's place among some materials, or nil if there are none.
func labelsOf(materials []Material, triangles int) (labels []uint16, err error) {
	if len(materials) > math.MaxUint16+1 {
		return nil, fmt.Errorf("the mesh has %d runs of materials: the limit is %d", len(materials), math.MaxUint16+1)
	}
	for place, material := range materials {
		if material.Triangles > triangles-len(labels) {
			return nil, fmt.Errorf("the materials cover more than the mesh's %d triangles", triangles)
		}
		for range material.Triangles {
			labels = append(labels, uint16(place))
		}
	}
	if len(materials) > 0 && len(labels) < triangles {
		return nil, fmt.Errorf("the materials cover only %d of the mesh's %d triangles", len(labels), triangles)
	}
	return labels, nil
}

// HasMaterials reports whether the shape is a mesh that was given some.
func (s Shape) HasMaterials() bool {
	return s.materials != nil
}

// MaterialAt returns the name of the material at a point on a mesh, in its own space, or "" if no
// triangle is near. Where triangles meet or lie back to back, the one that best faces normal has it.
func (s Shape) MaterialAt(point, normal geom.Vec3) string {
	// A ray's point is on its triangle, but an overlap's may be well off it. In metres:
	const nearest, farthest, tie = 1e-4, 2, 1e-6
	for reach := nearest; s.HasMaterials() && reach < farthest; reach *= 10 {
		least, name := math.Inf(1), ""
		s.solid.VisitTriangles(geom.AABB{Min: point, Max: point}.Expand(reach), func(triangle shape.Triangle) bool {
			if gap := triangle.Distance(point) - tie*triangle.Normal.Dot(normal); gap < least {
				least, name = gap, (*s.materials)[triangle.Label].Name
			}
			return true
		})
		if least <= reach {
			return name
		}
	}
	return ""
}
