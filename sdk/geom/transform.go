package geom

// Transform scales, then rotates, then moves. The zero value collapses
// everything to a point: start from [Identity].
type Transform struct {
	Position Vec3
	Rotation Quat
	Scale    Vec3
}

// Identity returns the transform that changes nothing.
func Identity() Transform {
	return Transform{Rotation: NoRotation(), Scale: Vec3{1, 1, 1}}
}

// Apply takes a point from the transform's own space to its parent's.
func (t Transform) Apply(point Vec3) Vec3 {
	return t.Position.Add(t.Rotation.Rotate(point.Mul(t.Scale)))
}

// Unapply takes a point from the parent's space to the transform's own. Along
// an axis of scale zero it gives zero.
func (t Transform) Unapply(point Vec3) Vec3 {
	return divide(t.Rotation.Inverse().Rotate(point.Sub(t.Position)), t.Scale)
}

// Compose returns child in the space that t itself is in. Scales multiply axis
// by axis, so a turned child of an unevenly scaled parent is never sheared.
func (t Transform) Compose(child Transform) Transform {
	return Transform{t.Apply(child.Position), t.Rotation.Mul(child.Rotation), t.Scale.Mul(child.Scale)}
}

// Relative undoes Compose: it returns the child that composes with t to give placed.
func (t Transform) Relative(placed Transform) Transform {
	return Transform{t.Unapply(placed.Position), t.Rotation.Inverse().Mul(placed.Rotation), divide(placed.Scale, t.Scale)}
}

// Sane reports whether position, rotation and scale are each sane.
func (t Transform) Sane() bool {
	return t.Position.Sane() && t.Rotation.Sane() && t.Scale.Sane()
}

func divide(v, by Vec3) Vec3 {
	quotient := func(a, b float64) float64 {
		if b == 0 {
			return 0
		}
		return a / b
	}
	return Vec3{quotient(v.X, by.X), quotient(v.Y, by.Y), quotient(v.Z, by.Z)}
}
