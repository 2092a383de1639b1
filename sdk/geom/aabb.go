package geom

// AABB is an axis-aligned box that includes its faces.
type AABB struct {
	Min, Max Vec3
}

// Overlaps reports whether the boxes share a point.
func (b AABB) Overlaps(other AABB) bool {
	return b.Min.X <= other.Max.X && other.Min.X <= b.Max.X &&
		b.Min.Y <= other.Max.Y && other.Min.Y <= b.Max.Y &&
		b.Min.Z <= other.Max.Z && other.Min.Z <= b.Max.Z
}

// Contains reports whether other lies wholly inside b.
func (b AABB) Contains(other AABB) bool {
	return b.Min.X <= other.Min.X && other.Max.X <= b.Max.X &&
		b.Min.Y <= other.Min.Y && other.Max.Y <= b.Max.Y &&
		b.Min.Z <= other.Min.Z && other.Max.Z <= b.Max.Z
}

// Union returns the smallest box that holds both.
func (b AABB) Union(other AABB) AABB {
	return AABB{b.Min.Min(other.Min), b.Max.Max(other.Max)}
}

// Expand returns the box with every face moved out by margin.
func (b AABB) Expand(margin float64) AABB {
	by := Vec3{margin, margin, margin}
	return AABB{b.Min.Sub(by), b.Max.Add(by)}
}

// Center returns the middle of the box.
func (b AABB) Center() Vec3 {
	return b.Min.Add(b.Max).Scale(0.5)
}

// Size returns the length of the box along each axis.
func (b AABB) Size() Vec3 {
	return b.Max.Sub(b.Min)
}

// Placed returns the smallest box around b once that is turned about the origin and then moved.
func (b AABB) Placed(position Vec3, rotation Quat) AABB {
	middle, half := position.Add(rotation.Rotate(b.Center())), b.Size().Scale(0.5)
	reach := rotation.Rotate(Vec3{X: half.X}).Abs().Add(rotation.Rotate(Vec3{Y: half.Y}).Abs()).Add(rotation.Rotate(Vec3{Z: half.Z}).Abs())
	return AABB{middle.Sub(reach), middle.Add(reach)}
}
