package adapter

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain"
)

// CastRays implements sdk.RayTarget.
func (p *Plugin) CastRays(rays []sdk.Ray, hits []sdk.Hit) {
	for each := range p.solid {
		lattice := each.lattice()
		for index, ray := range rays {
			if !hits[index].Node.IsZero() {
				ray.Reach = hits[index].Distance
			}
			if hit := each.cast(&lattice, ray); !hit.Node.IsZero() {
				hits[index] = hit
			}
		}
	}
}

func (g *ground) cast(lattice *geom.Transform, ray sdk.Ray) sdk.Hit {
	voxel := g.announced.Voxel
	distance, normal, hit := g.field.Cast(lattice.Unapply(ray.Origin), lattice.Rotation.Inverse().Rotate(ray.Direction), ray.Reach/voxel)
	if !hit {
		return sdk.Hit{}
	}
	return sdk.Hit{Node: g.node, Distance: distance * voxel, Normal: lattice.Rotation.Rotate(normal)}
}

// Survey implements sdk.FieldSource.
func (p *Plugin) Survey(brick sdk.Brick) sdk.Filling {
	asked := p.find(brick.Field)
	if asked == nil || asked.field == nil {
		return sdk.Air
	}
	switch rock, air := asked.field.Survey(boxOf(brick)); {
	case !rock:
		return sdk.Air
	case !air:
		return sdk.Rock
	}
	return sdk.Mixed
}

// Sample implements sdk.FieldSource.
func (p *Plugin) Sample(brick sdk.Brick, distances []float32) {
	asked := p.find(brick.Field)
	if asked == nil || asked.field == nil {
		for index := range distances {
			distances[index] = terrain.Band
		}
		return
	}
	asked.field.Sample(boxOf(brick), &p.grid)
	for index, distance := range p.grid.Values {
		distances[index] = distance * float32(asked.announced.Voxel)
	}
}

func boxOf(brick sdk.Brick) (box terrain.Box) {
	for axis, low := range brick.Low {
		box.Low[axis], box.High[axis] = int(low), int(low+brick.Size[axis]-1)
	}
	return box
}

// nearness returns about how many metres a place of the lattice is from rock.
func (g *ground) nearness(place geom.Vec3, reach float64) float64 {
	return g.field.Nearness(place, reach/g.announced.Voxel) * g.announced.Voxel
}
