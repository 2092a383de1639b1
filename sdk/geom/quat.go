package geom

import "math"

// Quat is a rotation, as a quaternion of length 1. The zero value is not a
// rotation: start from [NoRotation].
type Quat struct {
	X, Y, Z, W float64
}

// NoRotation returns the identity rotation.
func NoRotation() Quat {
	return Quat{W: 1}
}

// AxisAngle returns a right-handed turn about an axis of length 1.
func AxisAngle(axis Vec3, angle float64) Quat {
	sin, cos := Sincos(angle / 2)
	return Quat{axis.X * sin, axis.Y * sin, axis.Z * sin, cos}
}

// Between returns the shortest turn that takes one unit vector to another.
func Between(from, to Vec3) Quat {
	cos := from.Dot(to)
	if cos > -1+1e-12 {
		axis := from.Cross(to)
		return Quat{axis.X, axis.Y, axis.Z, 1 + cos}.Normalized()
	}
	axis := from.Cross(Vec3{X: 1})
	if axis.LengthSquared() < 0.1 {
		axis = from.Cross(Vec3{Z: 1})
	}
	return Quat{axis.X, axis.Y, axis.Z, 0}.Normalized()
}

// Mul returns the rotation that applies other first and then q.
func (q Quat) Mul(other Quat) Quat {
	return Quat{
		q.W*other.X + q.X*other.W + q.Y*other.Z - q.Z*other.Y,
		q.W*other.Y - q.X*other.Z + q.Y*other.W + q.Z*other.X,
		q.W*other.Z + q.X*other.Y - q.Y*other.X + q.Z*other.W,
		q.W*other.W - q.X*other.X - q.Y*other.Y - q.Z*other.Z,
	}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat {
	return Quat{-q.X, -q.Y, -q.Z, q.W}
}

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	axis := Vec3{q.X, q.Y, q.Z}
	twice := axis.Cross(v).Scale(2)
	return v.Add(twice.Scale(q.W)).Add(axis.Cross(twice))
}

// Dot returns the four-dimensional scalar product.
func (q Quat) Dot(other Quat) float64 {
	return q.X*other.X + q.Y*other.Y + q.Z*other.Z + q.W*other.W
}

// Normalized returns q at length 1. The zero quaternion gives [NoRotation].
func (q Quat) Normalized() Quat {
	length := math.Sqrt(q.Dot(q))
	if length == 0 {
		return NoRotation()
	}
	inverse := 1 / length
	return Quat{q.X * inverse, q.Y * inverse, q.Z * inverse, q.W * inverse}
}

// Lerp blends toward other the short way round. Its pace is even only over
// small turns, such as those of one tick.
func (q Quat) Lerp(other Quat, t float64) Quat {
	keep := 1 - t
	if q.Dot(other) < 0 {
		t = -t
	}
	return Quat{
		q.X*keep + other.X*t,
		q.Y*keep + other.Y*t,
		q.Z*keep + other.Z*t,
		q.W*keep + other.W*t,
	}.Normalized()
}

// Sane reports whether q is finite and close enough to length 1 to be a rotation.
func (q Quat) Sane() bool {
	return math.Abs(q.Dot(q)-1) < 1e-3
}
