package geom

import "math"

// Angles is a rotation as Ry(Yaw)·Rx(Pitch)·Rz(Roll). Positive yaw turns left
// and positive pitch looks up.
type Angles struct {
	Yaw, Pitch, Roll float64
}

// Quat returns the same rotation as a quaternion.
func (a Angles) Quat() Quat {
	sinYaw, cosYaw := Sincos(a.Yaw / 2)
	if a.Pitch == 0 && a.Roll == 0 {
		return Quat{Y: sinYaw, W: cosYaw}
	}
	sinPitch, cosPitch := Sincos(a.Pitch / 2)
	sinRoll, cosRoll := Sincos(a.Roll / 2)
	return Quat{Y: sinYaw, W: cosYaw}.Mul(Quat{X: sinPitch, W: cosPitch}).Mul(Quat{Z: sinRoll, W: cosRoll})
}

// Canonical returns the same rotation with yaw and roll in (-π, π] and pitch
// within ±π/2. Angles already in those ranges come back bit for bit.
func (a Angles) Canonical() Angles {
	pitch := WrapAngle(a.Pitch)
	if math.Abs(pitch) > math.Pi/2 {
		return Angles{WrapAngle(a.Yaw + math.Pi), math.Copysign(math.Pi, pitch) - pitch, WrapAngle(a.Roll + math.Pi)}
	}
	return Angles{WrapAngle(a.Yaw), pitch, WrapAngle(a.Roll)}
}

// Sane reports whether every angle is [Sane].
func (a Angles) Sane() bool {
	return Sane(a.Yaw) && Sane(a.Pitch) && Sane(a.Roll)
}

// Angles returns q in canonical angles. Looking straight up or down, where yaw
// and roll turn about one axis, the whole turn is given as yaw.
func (q Quat) Angles() Angles {
	sinPitch := 2 * (q.W*q.X - q.Y*q.Z)
	backX := 2 * (q.X*q.Z + q.W*q.Y)
	backZ := 1 - 2*(q.X*q.X+q.Y*q.Y)
	cosPitch := math.Sqrt(backX*backX + backZ*backZ)
	pitch := Atan2(sinPitch, cosPitch)
	if cosPitch < 1e-8 {
		return Angles{Yaw: Atan2(2*(q.W*q.Y-q.X*q.Z), 1-2*(q.Y*q.Y+q.Z*q.Z)), Pitch: pitch}
	}
	return Angles{Atan2(backX, backZ), pitch, Atan2(2*(q.X*q.Y+q.W*q.Z), 1-2*(q.X*q.X+q.Z*q.Z))}
}

// WrapAngle returns the same direction in (-π, π].
func WrapAngle(angle float64) float64 {
	if angle > -math.Pi && angle <= math.Pi {
		return angle
	}
	wrapped := math.Remainder(angle, 2*math.Pi)
	if wrapped <= -math.Pi {
		return math.Pi
	}
	return wrapped
}
