package mirror

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Viewpoint returns the active camera, or the zero Node.
func (m *Mirror) Viewpoint() value.Node {
	return m.world.Camera
}

// PoseBeforePass returns a live node's pose in world space, without what this pass has written.
func (m *Mirror) PoseBeforePass(node value.Node) geom.Transform {
	if m.inTick {
		return m.world.World(node.Index)
	}
	return m.world.ShownWorld(node.Index)
}
