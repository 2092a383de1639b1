package adapter

import (
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

var _ sdk.RayTarget = (*Plugin)(nil)

// CastRays implements sdk.RayTarget for the solid static bodies of nodes. What other
// plugins publish is theirs to answer for, or a tree would be stood on its own trunk.
func (p *Plugin) CastRays(rays []sdk.Ray, hits []sdk.Hit) {
	p.catchUp()
	if len(p.mirrors) == 0 {
		return
	}
	accept := solver.Filter(p.isOwnStatic)
	speck := physics.Sphere(physics.MinSize)
	var around []solver.Overlap
	for index, ray := range rays {
		// Both queries fail only for a ray that the SDK has refused already.
		around, _ = p.world.Overlaps(around[:0], speck, physics.Pose{Position: ray.Origin}, accept)
		if len(around) > 0 {
			hits[index] = sdk.Hit{Node: p.nodeOfCollider(around[0].Collider), Normal: geom.Vec3{}.Sub(ray.Direction)}
			continue
		}
		if hit, _ := p.world.Raycast(physics.Ray{Origin: ray.Origin, Direction: ray.Direction, Reach: ray.Reach}, nil, accept); hit.Collider != nil {
			hits[index] = sdk.Hit{Node: p.nodeOfCollider(hit.Collider), Distance: hit.Distance, Normal: hit.Normal}
		}
	}
}

func (p *Plugin) isOwnStatic(collider solver.Collider) bool {
	body := collider.Body()
	if body.Mode() != physics.Static || collider.Trigger() {
		return false
	}
	known := p.mirrors[nodeOf(body)]
	return known != nil && known.body == body
}
