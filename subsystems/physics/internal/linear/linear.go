// Package linear has the matrices and rigid poses that physics needs beyond
// package geom.
package linear

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Matrix is a 3×3 matrix, by columns. A rotation's columns are its turned axes.
type Matrix [3]geom.Vec3

// Diagonal returns the matrix that multiplies by v, component by component.
func Diagonal(v geom.Vec3) Matrix {
	return Matrix{{X: v.X}, {Y: v.Y}, {Z: v.Z}}
}

// Skew returns the matrix that takes u to v × u.
func Skew(v geom.Vec3) Matrix {
	return Matrix{{Y: v.Z, Z: -v.Y}, {X: -v.Z, Z: v.X}, {X: v.Y, Y: -v.X}}
}

// Rotation returns the matrix that turns as q does.
func Rotation(q geom.Quat) Matrix {
	x, y, z := 2*q.X, 2*q.Y, 2*q.Z
	xx, yy, zz := q.X*x, q.Y*y, q.Z*z
	xy, xz, yz := q.X*y, q.X*z, q.Y*z
	wx, wy, wz := q.W*x, q.W*y, q.W*z
	return Matrix{
		{X: 1 - yy - zz, Y: xy + wz, Z: xz - wy},
		{X: xy - wz, Y: 1 - xx - zz, Z: yz + wx},
		{X: xz + wy, Y: yz - wx, Z: 1 - xx - yy},
	}
}

// Apply returns m·v.
func (m *Matrix) Apply(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{
		X: m[0].X*v.X + m[1].X*v.Y + m[2].X*v.Z,
		Y: m[0].Y*v.X + m[1].Y*v.Y + m[2].Y*v.Z,
		Z: m[0].Z*v.X + m[1].Z*v.Y + m[2].Z*v.Z,
	}
}

// Unapply returns mᵀ·v, which undoes a rotation.
func (m *Matrix) Unapply(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: m[0].Dot(v), Y: m[1].Dot(v), Z: m[2].Dot(v)}
}

// Mul returns m·other.
func (m *Matrix) Mul(other *Matrix) Matrix {
	return Matrix{m.Apply(other[0]), m.Apply(other[1]), m.Apply(other[2])}
}

// AddScaled returns m + factor·other.
func (m *Matrix) AddScaled(other *Matrix, factor float64) Matrix {
	return Matrix{m[0].Add(other[0].Scale(factor)), m[1].Add(other[1].Scale(factor)), m[2].Add(other[2].Scale(factor))}
}

// transposed returns mᵀ.
func (m *Matrix) transposed() Matrix {
	return Matrix{
		{X: m[0].X, Y: m[1].X, Z: m[2].X},
		{X: m[0].Y, Y: m[1].Y, Z: m[2].Y},
		{X: m[0].Z, Y: m[1].Z, Z: m[2].Z},
	}
}

// Turned returns rotation·m·rotationᵀ: the tensor m as seen from outside its body.
func (m *Matrix) Turned(rotation *Matrix) Matrix {
	left, right := rotation.Mul(m), rotation.transposed()
	return left.Mul(&right)
}

// Inverse returns m⁻¹, or zero if m has none.
func (m *Matrix) Inverse() Matrix {
	rows := Matrix{m[1].Cross(m[2]), m[2].Cross(m[0]), m[0].Cross(m[1])}
	determinant := m[0].Dot(rows[0])
	if determinant == 0 {
		return Matrix{}
	}
	rows = new(Matrix).AddScaled(&rows, 1/determinant)
	return rows.transposed()
}

// Pose is a rotation and then a move.
type Pose struct {
	Position geom.Vec3
	Basis    Matrix
}

// At returns the pose with a position and a rotation.
func At(position geom.Vec3, rotation geom.Quat) Pose {
	return Pose{position, Rotation(rotation)}
}

// Apply takes a point out of the pose's own space.
func (p *Pose) Apply(point geom.Vec3) geom.Vec3 {
	return p.Position.Add(p.Basis.Apply(point))
}

// Unapply takes a point into the pose's own space.
func (p *Pose) Unapply(point geom.Vec3) geom.Vec3 {
	return p.Basis.Unapply(point.Sub(p.Position))
}

// Compose returns child in the space that p is in.
func (p *Pose) Compose(child *Pose) Pose {
	return Pose{p.Apply(child.Position), p.Basis.Mul(&child.Basis)}
}

// Relative returns other in p's own space.
func (p *Pose) Relative(other *Pose) Pose {
	basis := &p.Basis
	return Pose{
		p.Unapply(other.Position),
		Matrix{basis.Unapply(other.Basis[0]), basis.Unapply(other.Basis[1]), basis.Unapply(other.Basis[2])},
	}
}

// Inverse returns the pose that undoes p.
func (p *Pose) Inverse() Pose {
	return Pose{p.Basis.Unapply(p.Position).Neg(), p.Basis.transposed()}
}

// Turn returns the rotation about a vector by its length.
func Turn(vector geom.Vec3) geom.Quat {
	squared := vector.LengthSquared()
	// Below a hundredth of a radian, the next terms of these series are under 1e-16.
	factor := 0.5 - squared/48 + squared*squared/3840
	cos := 1 - squared/8 + squared*squared/384
	if squared > 1e-4 {
		angle := math.Sqrt(squared)
		factor, cos = geom.Sincos(angle / 2)
		factor /= angle
	}
	return geom.Quat{X: vector.X * factor, Y: vector.Y * factor, Z: vector.Z * factor, W: cos}
}

// TurnBetween returns the shortest vector whose Turn takes one rotation to another.
func TurnBetween(from, to geom.Quat) geom.Vec3 {
	if from == to {
		return geom.Vec3{}
	}
	change := to.Mul(from.Inverse())
	axis := geom.V(change.X, change.Y, change.Z)
	angle := 2 * geom.Atan2(axis.Length(), math.Abs(change.W))
	return axis.Normalized().Scale(math.Copysign(angle, change.W))
}

// Components returns v in a form that can be indexed by axis.
func Components(v geom.Vec3) [3]float64 {
	return [3]float64{v.X, v.Y, v.Z}
}

// Vector undoes Components.
func Vector(components [3]float64) geom.Vec3 {
	return geom.V(components[0], components[1], components[2])
}

// Axis returns the vector of a given signed length along one axis.
func Axis(axis int, length float64) geom.Vec3 {
	var components [3]float64
	components[axis] = length
	return Vector(components)
}

// Slab cuts an interval of a ray down to where one coordinate is from low to high.
// inverse is one over its rate of change. A ray that runs in a face of the slab
// gives NaN, which fails both comparisons and so counts as inside.
func Slab(enter, leave, low, high, inverse float64) (float64, float64) {
	if inverse < 0 {
		low, high = high, low
	}
	if first := low * inverse; first > enter {
		enter = first
	}
	if last := high * inverse; last < leave {
		leave = last
	}
	return enter, leave
}
