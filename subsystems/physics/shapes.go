package physics

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
)

const (
	// MaxHullVertices is the most corners that a [Hull] keeps.
	MaxHullVertices = shape.MaxHullVertices
	// MaxTriangles is the most triangles in a [Mesh].
	MaxTriangles = 1 << 22
	// MaxPoints is the most points that a hull or a mesh is made from.
	MaxPoints = 3 * MaxTriangles
)

// Shape is the form of a part. Make one with [Box], [Sphere], [Capsule], [Hull]
// or [Mesh]. It never changes, so any number of parts and worlds may share it.
type Shape struct {
	solid shape.Shape
	// materials is nil unless it is a mesh that was given some. Its triangles' labels are places in it.
	materials *[]Material
}

// Box returns a box that reaches halfExtents each way from its centre.
func Box(halfExtents geom.Vec3) Shape {
	return Shape{solid: shape.Shape{Kind: shape.Box, HalfExtents: halfExtents}}
}

// Sphere returns a ball.
func Sphere(radius float64) Shape {
	return Shape{solid: shape.Shape{Kind: shape.Sphere, Radius: radius}}
}

// Capsule returns a capsule along Y. Its height includes the caps, and is never
// less than they need.
func Capsule(radius, height float64) Shape {
	return Shape{solid: shape.Shape{Kind: shape.Capsule, Radius: radius, HalfSegment: max(height/2-radius, 0)}}
}

// Hull returns the smallest convex solid around some points, which must not all lie
// in one plane. Past MaxHullVertices corners, it leaves out those that stand out least.
func Hull(points []geom.Vec3) (Shape, error) {
	if err := checkPoints(points); err != nil {
		return Shape{}, err
	}
	hull, err := shape.NewPolyhedron(points)
	if err != nil {
		return Shape{}, err
	}
	return Shape{solid: shape.Shape{Kind: shape.Hull, Hull: hull}}, nil
}

// Mesh returns a surface of triangles, each given as three places in positions,
// anticlockwise as seen from its front. A triangle is solid from the front only, and
// meshes pass through each other. The lists are copied. Materials, if there are any, divide
// all of the triangles in order.
func Mesh(positions []geom.Vec3, indices []uint32, materials ...Material) (Shape, error) {
	if len(indices)%3 != 0 {
		return Shape{}, fmt.Errorf("the mesh has %d indices: it needs three for each triangle", len(indices))
	}
	if count := len(indices) / 3; count > MaxTriangles {
		return Shape{}, fmt.Errorf("the mesh has %d triangles: the limit is %d", count, MaxTriangles)
	}
	if err := checkPoints(positions); err != nil {
		return Shape{}, err
	}
	for place, index := range indices {
		if int(index) >= len(positions) {
			return Shape{}, fmt.Errorf("triangle %d uses point %d: there are only %d", place/3, index, len(positions))
		}
	}
	labels, err := labelsOf(materials, len(indices)/3)
	if err != nil {
		return Shape{}, err
	}
	mesh, err := shape.NewTriangleMesh(positions, indices, labels)
	if err != nil {
		return Shape{}, err
	}
	made := Shape{solid: shape.Shape{Kind: shape.Mesh, Surface: mesh}}
	if len(materials) > 0 {
		made.materials = new(slices.Clone(materials))
	}
	return made, nil
}

// Scaled returns a hull or a mesh stretched along each of its axes; a negative factor
// mirrors it. A scaled mesh shares its triangles with the original.
func (s Shape) Scaled(scale geom.Vec3) (Shape, error) {
	const least, most = 1e-9, 1e9
	size := scale.Abs()
	if err := cmp.Or(
		within("the scale along x", size.X, least, most),
		within("the scale along y", size.Y, least, most),
		within("the scale along z", size.Z, least, most)); err != nil {
		return Shape{}, err
	}
	switch mesh, isMesh := s.solid.Surface.(shape.TriangleMesh); {
	case isMesh:
		s.solid.Surface = mesh.Scaled(scale)
	case s.solid.Kind == shape.Hull:
		s.solid.Hull = s.solid.Hull.Scaled(scale)
	default:
		return Shape{}, errors.New("only a hull or a mesh can be scaled: make any other shape at its size")
	}
	return s, nil
}

// Bounds returns the smallest box around the shape, in its own space.
func (s Shape) Bounds() geom.AABB {
	unmoved := linear.At(geom.Vec3{}, geom.NoRotation())
	return s.solid.Bounds(&unmoved)
}

func checkPoints(points []geom.Vec3) error {
	if len(points) > MaxPoints {
		return fmt.Errorf("there are %d points: the limit is %d", len(points), MaxPoints)
	}
	for index, point := range points {
		if err := within("its distance from the origin", point.Length(), 0, MaxSize); err != nil {
			return fmt.Errorf("point %d: %w", index, err)
		}
	}
	return nil
}

func (s Shape) check() error {
	switch s.solid.Kind {
	case shape.Box:
		return checkHalfExtents(s.solid.HalfExtents)
	case shape.Hull:
		return cmp.Or(
			checkHalfExtents(s.Bounds().Size().Scale(0.5)),
			within("the hull's reach", s.solid.OuterRadius(), 0, 2*MaxSize))
	case shape.Mesh:
		return within("the mesh's reach", s.solid.OuterRadius(), 0, 2*MaxSize)
	default:
		return cmp.Or(
			within("radius", s.solid.Radius, MinSize, MaxSize),
			within("height", 2*(s.solid.HalfSegment+s.solid.Radius), 2*MinSize, 2*MaxSize))
	}
}

func checkHalfExtents(half geom.Vec3) error {
	return cmp.Or(
		within("the half extent along x", half.X, MinSize, MaxSize),
		within("the half extent along y", half.Y, MinSize, MaxSize),
		within("the half extent along z", half.Z, MinSize, MaxSize))
}
