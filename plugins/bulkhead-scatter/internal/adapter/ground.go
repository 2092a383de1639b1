package adapter

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/scatter"
)

// A caster asks the plugins that hold ground.
type caster struct {
	engine engine
	// targets is terrain and then physics.
	targets [2]target
	rays    []sdk.Ray
	hits    []sdk.Hit
}

type target struct {
	slot string
	// missed is set when it has left a question unanswered. It may be absent, or about to be restarted.
	missed bool
}

func newCaster(host engine) caster {
	return caster{engine: host, targets: [2]target{{slot: terrainSlot}, {slot: physicsSlot}}}
}

// CastRays implements scatter.Ground, with the nearest hit of any plugin that the field settles on.
func (f *field) CastRays(rays []scatter.Ray, hits []scatter.Hit) {
	c, frame := &f.plugin.caster, f.shownFrame()
	c.rays = c.rays[:0]
	for _, ray := range rays {
		c.rays = append(c.rays, sdk.Ray{Origin: frame.toWorld(ray.Origin), Direction: frame.rotation.Rotate(ray.Direction), Reach: ray.Reach})
	}
	c.hits = slices.Grow(c.hits[:0], len(rays))[:len(rays)]
	targets := c.targets[:]
	if f.settleOn == onTerrain {
		targets = targets[:1]
	}
	for index := range targets {
		if c.engine.CastRays(targets[index].slot, c.rays, c.hits) != nil {
			targets[index].missed = true
			continue
		}
		// A hit shortens its ray, so that the next plugin can only find a nearer one.
		for place, hit := range c.hits {
			if ray := &c.rays[place]; hit != (sdk.Hit{}) && hit.Distance >= 0 && hit.Distance <= ray.Reach {
				ray.Reach = hit.Distance
				hits[place] = scatter.Hit{Distance: hit.Distance, Normal: frame.rotation.Inverse().Rotate(hit.Normal)}
			}
		}
	}
}

// recoverGround settles everything again when a plugin that missed a question answers one.
// A question to an empty slot never leaves this process.
func (p *Plugin) recoverGround() {
	for index := range p.caster.targets {
		if asked := &p.caster.targets[index]; asked.missed && p.engine.CastRays(asked.slot, nil, nil) == nil {
			asked.missed = false
			for _, each := range p.fields {
				each.Disturb(geom.Vec3{}, math.Inf(1))
			}
		}
	}
}
