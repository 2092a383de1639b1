package adapter

import (
	"fmt"
	"slices"
	"sync"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

// groundRoom is how many voxels a field can grow before its body is made again, which wakes all that rests on it.
const groundRoom = 64

// grounds keeps a body for each field of distances that other plugins publish.
type grounds struct {
	sources fieldSources
	// asking is held while a source is asked, since a step does so from any of its threads.
	asking sync.Mutex
	list   []*ground
}

// fieldSources is the part of sdk.Engine that asks for ground.
type fieldSources interface {
	Survey(slot string, bricks []sdk.Brick, fillings []sdk.Filling) error
	Sample(slot string, brick sdk.Brick, distances []float32) error
	CastRays(slot string, rays []sdk.Ray, hits []sdk.Hit) error
}

type ground struct {
	plugin    *Plugin
	slot, key string
	field     *item.Field
	body      solver.Body
	// definition is static until the node first moves. From then on the ground carries what stands on it.
	definition physics.Definition
	pose       stance
}

func (g *grounds) lock() *sync.Mutex {
	g.asking.Lock()
	return &g.asking
}

// fieldChanged follows a field, which published withdraws by being nil.
func (p *Plugin) fieldChanged(slot, key string, published *item.Field) {
	place := slices.IndexFunc(p.grounds.list, func(each *ground) bool { return each.slot == slot && each.key == key })
	switch {
	case published == nil && place >= 0:
		if body := p.grounds.list[place].body; body != nil {
			body.Remove()
		}
		p.grounds.list = slices.Delete(p.grounds.list, place, place+1)
	case published != nil && place >= 0:
		p.grounds.list[place].update(published)
	case published != nil:
		added := &ground{plugin: p, slot: slot, key: key, field: published, definition: physics.Definition{Mode: physics.Static}}
		p.grounds.list = append(p.grounds.list, added)
		added.build()
	}
}

func (g *ground) update(published *item.Field) {
	edits, known := published.Since(g.field)
	known = known && g.body != nil && published.Friction == g.field.Friction && published.Layer == g.field.Layer
	if g.field = published; !known || !g.definition.Parts[0].Shape.Bounds().Contains(published.Bounds) {
		g.build()
		return
	}
	for _, edit := range edits {
		g.body.GroundChanged(edit)
	}
}

// build makes the body afresh, with nothing known of the distances.
func (g *ground) build() {
	form, err := physics.Ground(g, g.field.Voxel, g.field.Bounds.Expand(groundRoom*g.field.Voxel))
	if err != nil {
		g.check(err)
		return
	}
	friction := min(g.field.Friction, physics.MaxCoefficient)
	g.definition.Parts = []physics.Part{{Shape: form, Mass: 1, Friction: friction, Layer: g.plugin.layers.index(g.field.Layer)}}
	if g.body == nil {
		g.pose, _ = g.plugin.carrierPose(g.field.Node)
		g.body, err = g.pose.frame.Add(g.definition, g.pose.Pose)
	} else {
		err = g.body.Redefine(g.definition)
	}
	if g.check(err); err == nil {
		g.body.SetOwner(ownerOf(g.field.Node))
	}
}

// followGrounds reads each node's pose, since the plugin does not know which component to watch.
func (p *Plugin) followGrounds() {
	for _, each := range p.grounds.list {
		pose, present := p.carrierPose(each.field.Node)
		if !present || each.body == nil || pose.resembles(&each.pose) {
			continue
		}
		if pose.frame != each.pose.frame {
			each.pose = pose
			each.check(each.body.Enter(pose.frame, pose.Pose))
			continue
		}
		if each.pose = pose; each.definition.Mode == physics.Static {
			each.definition.Mode = physics.Kinematic
			each.check(each.body.Redefine(each.definition))
		}
		each.check(each.body.MoveTo(pose.Pose))
	}
}

func (g *ground) check(err error) {
	if err != nil {
		g.plugin.log.Error(fmt.Sprintf("the ground of %q: %v", g.plugin.nodes.Name(g.field.Node), err))
	}
}

func (g *ground) brick(low nets.Point, side int) sdk.Brick {
	return sdk.Brick{Field: g.field.Node, Low: [3]int32{int32(low[0]), int32(low[1]), int32(low[2])}, Size: [3]int32{int32(side), int32(side), int32(side)}}
}

// Survey implements physics.GroundSource.
func (g *ground) Survey(low nets.Point, side int) (rock, air bool, err error) {
	defer g.plugin.grounds.lock().Unlock()
	var filling [1]sdk.Filling
	err = g.plugin.grounds.sources.Survey(g.slot, []sdk.Brick{g.brick(low, side)}, filling[:])
	return filling[0] != sdk.Air, filling[0] != sdk.Rock, err
}

// Sample implements physics.GroundSource.
func (g *ground) Sample(low nets.Point, into *nets.Grid) error {
	defer g.plugin.grounds.lock().Unlock()
	err := g.plugin.grounds.sources.Sample(g.slot, g.brick(low, into.Size[0]), into.Values)
	into.ToVoxels(g.field.Voxel, item.Band)
	return err
}

// Cast implements physics.GroundSource. The publisher answers for all of its fields at once, so a ray that meets another first misses this one.
func (g *ground) Cast(origin, direction geom.Vec3, reach float64) (distance float64, normal geom.Vec3, hit bool, err error) {
	pose := g.plugin.shownPose(g.field.Node)
	ray := sdk.Ray{Origin: pose.Position.Add(pose.Rotation.Rotate(origin)), Direction: pose.Rotation.Rotate(direction), Reach: reach}
	defer g.plugin.grounds.lock().Unlock()
	var hits [1]sdk.Hit
	err = g.plugin.grounds.sources.CastRays(g.slot, []sdk.Ray{ray}, hits[:])
	found := hits[0]
	hit = found.Node == g.field.Node && found.Distance >= 0 && found.Distance <= reach && found.Normal.Sane()
	return found.Distance, pose.Rotation.Inverse().Rotate(found.Normal).Normalized(), hit, err
}

// struckNode returns the node that a query's hit names. Ground has none.
func (p *Plugin) struckNode(collider solver.Collider) sdk.Node {
	if collider.Body().IsGround() {
		return sdk.Node{}
	}
	return p.nodeOfCollider(collider)
}
