package client

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// cameraAim returns the way that the active camera faces, or +Z if there is none.
func cameraAim(nodes *world.World) (yaw, pitch float64) {
	camera := nodes.Table().Camera
	if !nodes.Alive(camera) {
		return 0, 0
	}
	facing := nodes.Table().World(camera.Index).Rotation.Rotate(geom.V(0, 0, -1))
	return math.Atan2(facing.X, facing.Z), math.Asin(min(max(facing.Y, -1), 1))
}
