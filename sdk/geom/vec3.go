// Package geom is the engine's maths: vectors, rotations, transforms, boxes,
// and transcendental functions that give the same bits on every CPU.
//
// Space is right-handed, with +Y up and -Z forward. Units are metres, seconds
// and radians. Every type is a plain value, safe to copy and to compare.
package geom

import "math"

// MaxMagnitude is the largest absolute value that the engine takes for a
// coordinate, a speed or a force. Its square still fits a float32, so no
// solver overflows on a number that passed this check.
const MaxMagnitude = 1e18

// Sane reports whether x is a number no larger than MaxMagnitude either way.
func Sane(x float64) bool {
	return math.Abs(x) <= MaxMagnitude
}

// Vec3 is a point or a direction.
type Vec3 struct {
	X, Y, Z float64
}

// V is short for a Vec3 literal.
func V(x, y, z float64) Vec3 {
	return Vec3{x, y, z}
}

// Add returns v + other.
func (v Vec3) Add(other Vec3) Vec3 {
	return Vec3{v.X + other.X, v.Y + other.Y, v.Z + other.Z}
}

// Sub returns v - other.
func (v Vec3) Sub(other Vec3) Vec3 {
	return Vec3{v.X - other.X, v.Y - other.Y, v.Z - other.Z}
}

// Neg returns -v.
func (v Vec3) Neg() Vec3 {
	return Vec3{-v.X, -v.Y, -v.Z}
}

// Scale returns v times a number.
func (v Vec3) Scale(factor float64) Vec3 {
	return Vec3{v.X * factor, v.Y * factor, v.Z * factor}
}

// Mul multiplies component by component.
func (v Vec3) Mul(other Vec3) Vec3 {
	return Vec3{v.X * other.X, v.Y * other.Y, v.Z * other.Z}
}

// Dot returns the scalar product.
func (v Vec3) Dot(other Vec3) float64 {
	return v.X*other.X + v.Y*other.Y + v.Z*other.Z
}

// Cross returns the right-handed vector product.
func (v Vec3) Cross(other Vec3) Vec3 {
	return Vec3{
		v.Y*other.Z - v.Z*other.Y,
		v.Z*other.X - v.X*other.Z,
		v.X*other.Y - v.Y*other.X,
	}
}

// LengthSquared returns v·v.
func (v Vec3) LengthSquared() float64 {
	return v.Dot(v)
}

// Length returns the Euclidean length.
func (v Vec3) Length() float64 {
	return math.Sqrt(v.Dot(v))
}

// Distance returns the length of v - other.
func (v Vec3) Distance(other Vec3) float64 {
	return v.Sub(other).Length()
}

// Normalized returns v at length 1. The zero vector stays zero.
func (v Vec3) Normalized() Vec3 {
	length := v.Length()
	if length == 0 {
		return Vec3{}
	}
	return Vec3{v.X / length, v.Y / length, v.Z / length}
}

// Lerp returns v at t = 0 and other at t = 1. It does not clamp t.
func (v Vec3) Lerp(other Vec3, t float64) Vec3 {
	return v.Add(other.Sub(v).Scale(t))
}

// Abs returns the absolute value of each component.
func (v Vec3) Abs() Vec3 {
	return Vec3{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)}
}

// Min returns the smaller of each pair of components.
func (v Vec3) Min(other Vec3) Vec3 {
	return Vec3{min(v.X, other.X), min(v.Y, other.Y), min(v.Z, other.Z)}
}

// Max returns the larger of each pair of components.
func (v Vec3) Max(other Vec3) Vec3 {
	return Vec3{max(v.X, other.X), max(v.Y, other.Y), max(v.Z, other.Z)}
}

// Sane reports whether every component is [Sane].
func (v Vec3) Sane() bool {
	return Sane(v.X) && Sane(v.Y) && Sane(v.Z)
}
