package adapter

import (
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

var _ sdk.StaticSource = (*Plugin)(nil)

// Statics implements sdk.StaticSource.
func (p *Plugin) Statics(query sdk.StaticQuery, statics *sdk.Statics) {
	p.catchUp()
	convex := sdk.Census{Solids: statics.Solids, Triangles: statics.Triangles}
	p.world.StaticNear(query.Box, func(collider solver.Collider) {
		if !p.isOwnStatic(collider) || query.Passes&(1<<collider.Layer()) != 0 {
			return
		}
		pose := p.partPose(worldPose(collider.Body()), collider)
		if shape := collider.Shape(); shape.IsMesh() {
			statics.Sheets = appendSheets(statics.Sheets, shape, pose, query.Box)
		} else {
			countSolid(shape, pose, &convex)
		}
	})
	statics.Solids, statics.Triangles = convex.Solids, convex.Triangles
}

func appendSheets(sheets []sdk.Triangle, mesh physics.Shape, pose physics.Pose, box geom.AABB) []sdk.Triangle {
	// A box that is far larger than the mesh would swell to hold all of it when turned.
	bounds := mesh.Bounds()
	around := geom.AABB{Min: pose.Position, Max: pose.Position}.Expand(bounds.Min.Abs().Max(bounds.Max.Abs()).Length())
	near := geom.AABB{Min: box.Min.Max(around.Min), Max: box.Max.Min(around.Max)}
	back := pose.Rotation.Inverse()
	mesh.Triangles(near.Placed(back.Rotate(pose.Position.Neg()), back), func(corners [3]geom.Vec3) {
		for index, corner := range corners {
			corners[index] = pose.Position.Add(pose.Rotation.Rotate(corner))
		}
		if box.Overlaps(geom.AABB{Min: corners[0].Min(corners[1]).Min(corners[2]), Max: corners[0].Max(corners[1]).Max(corners[2])}) {
			sheets = append(sheets, corners)
		}
	})
	return sheets
}

// Footprints implements sdk.StaticSource. Each part of an assembly has that of the whole.
func (p *Plugin) Footprints(nodes []sdk.Node, footprints []sdk.Footprint) {
	p.catchUp()
	measured := map[solver.Body]sdk.Footprint{}
	for index, node := range nodes {
		body := p.bodyOf(node)
		if body == nil || body.Mode() != physics.Static {
			continue
		}
		if _, known := measured[body]; !known {
			bounds, stamp := body.Extent()
			measured[body] = sdk.Footprint{Bounds: geom.AABB{Min: worldPoint(body, bounds.Min), Max: worldPoint(body, bounds.Max)}, Stamp: stamp}
		}
		footprints[index] = measured[body]
	}
}
