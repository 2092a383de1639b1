// Package shape builds the triangles of the unit primitives, each at several
// levels of detail. It uses no OpenGL.
package shape

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Level is a level of detail. Each has half the segments of the one before and
// reuses its vertices, so a coarser shape lies wholly inside a finer one and
// can cast its shadow without darkening it.
type Level uint8

// The range of levels.
const (
	Finest   Level = 0
	Coarsest Level = 3

	finestSegments = 64
)

// Vertex is one corner of a triangle, laid out as the shaders read it.
type Vertex struct {
	Position, Normal [3]float32
}

// Triangles is an indexed mesh. Front faces wind anticlockwise.
type Triangles struct {
	Vertices []Vertex
	Indices  []uint32
}

// HalfExtents returns the half size of the box around a unit mesh.
func HalfExtents(mesh view.Mesh) geom.Vec3 {
	switch mesh {
	case view.Capsule:
		return geom.V(0.5, 1, 0.5)
	case view.Plane:
		return geom.V(0.5, 0, 0.5)
	default:
		return geom.V(0.5, 0.5, 0.5)
	}
}

// Support returns the largest scalar product of a direction with any point of a unit mesh.
func Support(mesh view.Mesh, direction geom.Vec3) float64 {
	switch mesh {
	case view.Sphere:
		return direction.Length() / 2
	case view.Capsule:
		return (direction.Length() + math.Abs(direction.Y)) / 2
	case view.Cylinder:
		return (math.Hypot(direction.X, direction.Z) + math.Abs(direction.Y)) / 2
	default:
		return HalfExtents(mesh).Dot(direction.Abs())
	}
}

// CurveRadius returns the largest radius of a scaled mesh's curved outline, in
// metres. It is zero for a mesh of flat faces, which needs only one level.
func CurveRadius(mesh view.Mesh, scale geom.Vec3) float64 {
	switch mesh {
	case view.Sphere, view.Capsule:
		return max(scale.X, scale.Y, scale.Z) / 2
	case view.Cylinder:
		return max(scale.X, scale.Z) / 2
	default:
		return 0
	}
}

// LevelFor returns the coarsest level at which a curve of the given radius in
// pixels stays within about half a pixel of true. A circle of n segments is off
// by radius × (1 - cos(π/n)).
func LevelFor(radius float64) Level {
	switch {
	case radius > 110:
		return Finest
	case radius > 28:
		return 1
	case radius > 7:
		return 2
	default:
		return Coarsest
	}
}

// Build returns the triangles of a primitive.
func Build(mesh view.Mesh, level Level) Triangles {
	var triangles Triangles
	segments := finestSegments >> level
	switch mesh {
	case view.Box:
		for _, axis := range []geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
			triangles.addFace(axis, 0.5)
			triangles.addFace(axis.Neg(), 0.5)
		}
	case view.Plane:
		triangles.addFace(geom.Vec3{Y: 1}, 0)
		triangles.addFace(geom.Vec3{Y: -1}, 0)
	case view.Sphere:
		triangles.addLathe(segments, arc(-math.Pi/2, math.Pi/2, segments/2, 0))
	case view.Capsule:
		bottom := arc(-math.Pi/2, 0, segments/4, -0.5)
		triangles.addLathe(segments, append(bottom, arc(0, math.Pi/2, segments/4, 0.5)...))
	case view.Cylinder:
		triangles.addLathe(segments, []ring{{0, -0.5, -math.Pi / 2}, {0.5, -0.5, -math.Pi / 2}})
		triangles.addLathe(segments, []ring{{0.5, -0.5, 0}, {0.5, 0.5, 0}})
		triangles.addLathe(segments, []ring{{0.5, 0.5, math.Pi / 2}, {0, 0.5, math.Pi / 2}})
	}
	return triangles
}

// HalfBox returns the faces of a box toward +X, +Y and +Z. No more than three can be seen at once.
func HalfBox() Triangles {
	var triangles Triangles
	for _, axis := range []geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		triangles.addFace(axis, 0.5)
	}
	return triangles
}

func (t *Triangles) addVertex(position, normal geom.Vec3) {
	t.Vertices = append(t.Vertices, Vertex{Narrow(position), Narrow(normal)})
}

// addFace adds a unit square that faces along an axis, at a distance from the origin.
func (t *Triangles) addFace(normal geom.Vec3, distance float64) {
	across := geom.V(normal.Y, normal.Z, normal.X)
	up := normal.Cross(across)
	first := uint32(len(t.Vertices))
	for _, corner := range [][2]float64{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}} {
		t.addVertex(normal.Scale(distance).Add(across.Scale(corner[0])).Add(up.Scale(corner[1])), normal)
	}
	t.Indices = append(t.Indices, first, first+1, first+2, first, first+2, first+3)
}

// ring is a circle about the Y axis. Its normals rise by tilt radians from the horizontal.
type ring struct {
	radius, height, tilt float64
}

// arc returns the rings of a sphere of radius 0.5 between two latitudes.
func arc(from, to float64, steps int, centreHeight float64) []ring {
	rings := make([]ring, steps+1)
	for step := range rings {
		latitude := from + (to-from)*float64(step)/float64(steps)
		sin, cos := math.Sincos(latitude)
		if cos < 1e-9 {
			cos = 0
		}
		rings[step] = ring{cos / 2, centreHeight + sin/2, latitude}
	}
	return rings
}

// addLathe joins rings, given from the bottom up, into a surface.
func (t *Triangles) addLathe(segments int, rings []ring) {
	for index, current := range rings {
		above := uint32(len(t.Vertices))
		rise, spread := math.Sincos(current.tilt)
		for segment := range segments {
			sin, cos := math.Sincos(2 * math.Pi * float64(segment) / float64(segments))
			t.addVertex(geom.V(sin*current.radius, current.height, cos*current.radius), geom.V(sin*spread, rise, cos*spread))
		}
		if index == 0 {
			continue
		}
		below := above - uint32(segments)
		for left := range uint32(segments) {
			right := (left + 1) % uint32(segments)
			if rings[index-1].radius > 0 {
				t.Indices = append(t.Indices, below+left, below+right, above+right)
			}
			if current.radius > 0 {
				t.Indices = append(t.Indices, below+left, above+right, above+left)
			}
		}
	}
}

// Narrow returns a vector in the precision that OpenGL takes.
func Narrow(v geom.Vec3) [3]float32 {
	return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)}
}
