package model

import (
	"math"

	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Matrix is where a space's axes and origin lie in another. Unlike a
// geom.Transform it can shear, as a turned child of an unevenly scaled glTF node does.
type Matrix struct {
	X, Y, Z, Origin geom.Vec3
}

func identity() Matrix {
	return fromColumns(gltf.DefaultMatrix)
}

func fromColumns(m [16]float64) Matrix {
	return Matrix{geom.V(m[0], m[1], m[2]), geom.V(m[4], m[5], m[6]), geom.V(m[8], m[9], m[10]), geom.V(m[12], m[13], m[14])}
}

func localMatrix(node *gltf.Node) Matrix {
	if columns := node.MatrixOrDefault(); columns != gltf.DefaultMatrix {
		return fromColumns(columns)
	}
	turn := node.RotationOrDefault()
	rotation := geom.Quat{X: turn[0], Y: turn[1], Z: turn[2], W: turn[3]}.Normalized()
	return Matrix{
		X:      rotation.Rotate(geom.Vec3{X: node.Scale[0]}),
		Y:      rotation.Rotate(geom.Vec3{Y: node.Scale[1]}),
		Z:      rotation.Rotate(geom.Vec3{Z: node.Scale[2]}),
		Origin: geom.V(node.Translation[0], node.Translation[1], node.Translation[2]),
	}
}

func (m Matrix) vector(v geom.Vec3) geom.Vec3 {
	return m.X.Scale(v.X).Add(m.Y.Scale(v.Y)).Add(m.Z.Scale(v.Z))
}

func (m Matrix) point(v geom.Vec3) geom.Vec3 {
	return m.Origin.Add(m.vector(v))
}

// normal carries a surface's normal, by the inverse transpose up to a positive factor.
func (m Matrix) normal(v geom.Vec3) geom.Vec3 {
	carried := Matrix{X: m.Y.Cross(m.Z), Y: m.Z.Cross(m.X), Z: m.X.Cross(m.Y)}.vector(v)
	if m.mirrors() {
		carried = carried.Neg()
	}
	return direction(carried)
}

func (m Matrix) mirrors() bool {
	return m.X.Cross(m.Y).Dot(m.Z) < 0
}

// Compose returns the matrix that applies a child and then m.
func (m Matrix) Compose(child Matrix) Matrix {
	return Matrix{m.vector(child.X), m.vector(child.Y), m.vector(child.Z), m.point(child.Origin)}
}

// plus returns m + other × weight.
func (m Matrix) plus(other Matrix, weight float64) Matrix {
	return Matrix{m.X.Add(other.X.Scale(weight)), m.Y.Add(other.Y.Scale(weight)), m.Z.Add(other.Z.Scale(weight)), m.Origin.Add(other.Origin.Scale(weight))}
}

// MatrixOf returns the matrix that does what a transform does.
func MatrixOf(pose *geom.Transform) Matrix {
	x, y, z, w := pose.Rotation.X, pose.Rotation.Y, pose.Rotation.Z, pose.Rotation.W
	return Matrix{
		X:      geom.V(1-2*(y*y+z*z), 2*(x*y+z*w), 2*(x*z-y*w)).Scale(pose.Scale.X),
		Y:      geom.V(2*(x*y-z*w), 1-2*(x*x+z*z), 2*(y*z+x*w)).Scale(pose.Scale.Y),
		Z:      geom.V(2*(x*z+y*w), 2*(y*z-x*w), 1-2*(x*x+y*y)).Scale(pose.Scale.Z),
		Origin: pose.Position,
	}
}

// Transform returns the matrix less any shear. A mirror image has a negative scale along X.
func (m Matrix) Transform() geom.Transform {
	pose := geom.Transform{Position: m.Origin, Rotation: geom.NoRotation(), Scale: geom.V(m.X.Length(), m.Y.Length(), m.Z.Length())}
	if m.mirrors() {
		pose.Scale.X = -pose.Scale.X
	}
	up := direction(m.Y)
	side := direction(up.Cross(m.Z))
	if side == (geom.Vec3{}) {
		return pose
	}
	tilt := geom.Between(geom.Vec3{Y: 1}, up)
	tilted := tilt.Inverse().Rotate(side)
	pose.Rotation = tilt.Mul(geom.AxisAngle(geom.Vec3{Y: 1}, geom.Atan2(-tilted.Z, tilted.X)))
	return pose
}

// stretch is at least the most that the matrix lengthens any vector by, and exactly that if it has no shear.
func (m Matrix) stretch() float64 {
	xy, yz, zx := math.Abs(m.X.Dot(m.Y)), math.Abs(m.Y.Dot(m.Z)), math.Abs(m.Z.Dot(m.X))
	return math.Sqrt(max(m.X.LengthSquared()+xy+zx, m.Y.LengthSquared()+xy+yz, m.Z.LengthSquared()+yz+zx))
}
