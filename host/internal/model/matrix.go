package model

import (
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

func (m Matrix) compose(child Matrix) Matrix {
	return Matrix{m.vector(child.X), m.vector(child.Y), m.vector(child.Z), m.point(child.Origin)}
}

// plus returns m + other × weight.
func (m Matrix) plus(other Matrix, weight float64) Matrix {
	return Matrix{m.X.Add(other.X.Scale(weight)), m.Y.Add(other.Y.Scale(weight)), m.Z.Add(other.Z.Scale(weight)), m.Origin.Add(other.Origin.Scale(weight))}
}
