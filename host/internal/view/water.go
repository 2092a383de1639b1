package view

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

// Water is a sea or a pool, placed in the world.
type Water struct {
	Pose
	*item.Water
}

// Body is a planet, a moon or a star, placed in the world.
type Body struct {
	Pose
	*item.Celestial
}

// ColorOf returns an item's colour.
func ColorOf(color item.Point) Color {
	return Color{R: color[0], G: color[1], B: color[2]}
}

// Local returns a point of the world in the pose's own space.
func (p Pose) Local(point geom.Vec3) geom.Vec3 {
	return p.Rotation.Inverse().Rotate(point.Sub(p.Position))
}
