package adapter

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// obstacleFriction is that of a RigidBody by default.
const obstacleFriction = 0.3

// obstacles keeps a static body, owned by no node, for each solid that other plugins publish.
type obstacles struct {
	// sets is by slot and key.
	sets     map[[2]string]*obstacleSet
	carriers []*carrier
	byBody   map[solver.Body]*obstacle
}

// A carrier is a node that obstacles ride, or the world.
type carrier struct {
	node sdk.Node
	pose stance
	// present is false while the node is disabled or gone. Its obstacles then have no bodies.
	present bool
	sets    []*obstacleSet
}

// An obstacleSet is one item.
type obstacleSet struct {
	carrier *carrier
	solids  []*obstacle
}

type obstacle struct {
	item.Obstacle
	source uint64
	hooks  bool
	body   solver.Body
}

// obstaclesChanged replaces a set, which published may withdraw by being nil. Solids
// that are the same as before keep their bodies, so what leans on them sleeps on.
func (p *Plugin) obstaclesChanged(slot, key string, published *item.Obstacles) {
	o, name := &p.obstacles, [2]string{slot, key}
	earlier := o.sets[name]
	if earlier == nil && published == nil {
		return
	}
	if o.sets == nil {
		o.sets, o.byBody = map[[2]string]*obstacleSet{}, map[solver.Body]*obstacle{}
	}
	p.followCarriers()
	delete(o.sets, name)
	if published != nil {
		o.sets[name] = p.buildSet(published, earlier)
	}
	if earlier == nil {
		return
	}
	for _, solid := range earlier.solids {
		if solid != nil {
			o.dismantle(solid)
		}
	}
	left := earlier.carrier
	if left.sets = slices.DeleteFunc(left.sets, func(set *obstacleSet) bool { return set == earlier }); len(left.sets) == 0 {
		o.carriers = slices.DeleteFunc(o.carriers, func(each *carrier) bool { return each == left })
	}
}

// buildSet leaves nil in the places of an earlier set whose solids it takes over.
func (p *Plugin) buildSet(published *item.Obstacles, earlier *obstacleSet) *obstacleSet {
	set := &obstacleSet{carrier: p.carrierOf(published.Node), solids: make([]*obstacle, len(published.Solids))}
	set.carrier.sets = append(set.carrier.sets, set)
	places := map[uint64]int{}
	if earlier != nil && earlier.carrier == set.carrier {
		for place, solid := range earlier.solids {
			places[solid.ID] = place
		}
	}
	for index, wanted := range published.Solids {
		if place, known := places[wanted.ID]; known && earlier.solids[place].Obstacle == wanted && earlier.solids[place].hooks == published.Hooks {
			set.solids[index], earlier.solids[place] = earlier.solids[place], nil
			delete(places, wanted.ID)
		} else {
			set.solids[index] = &obstacle{Obstacle: wanted, hooks: published.Hooks}
			p.placeObstacle(set.solids[index], set.carrier)
		}
		set.solids[index].source = published.Source
	}
	return set
}

func (p *Plugin) carrierOf(node sdk.Node) *carrier {
	o := &p.obstacles
	if place := slices.IndexFunc(o.carriers, func(each *carrier) bool { return each.node == node }); place >= 0 {
		return o.carriers[place]
	}
	added := &carrier{node: node}
	added.pose, added.present = p.carrierPose(node)
	o.carriers = append(o.carriers, added)
	return added
}

func (p *Plugin) carrierPose(node sdk.Node) (pose stance, present bool) {
	if node.IsZero() || !p.nodes.Enabled(node) {
		return stance{p.world.Frame(), physics.Pose{Rotation: geom.NoRotation()}}, node.IsZero()
	}
	ridden, transform := p.locate(node)
	return stance{ridden, physics.Pose{Position: transform.Position, Rotation: transform.Rotation}}, true
}

// followCarriers reads each carrier's pose, since a node with no component is never reported.
func (p *Plugin) followCarriers() {
	for _, each := range p.obstacles.carriers {
		pose, present := p.carrierPose(each.node)
		if pose.resembles(&each.pose) && present == each.present {
			continue
		}
		each.pose, each.present = pose, present
		for _, set := range each.sets {
			for _, solid := range set.solids {
				p.placeObstacle(solid, each)
			}
		}
	}
}

// riding reports whether any obstacle could move without the plugin being woken.
func (o *obstacles) riding() bool {
	return slices.ContainsFunc(o.carriers, func(each *carrier) bool { return !each.node.IsZero() })
}

func (p *Plugin) placeObstacle(solid *obstacle, ridden *carrier) {
	if !ridden.present {
		p.obstacles.dismantle(solid)
		return
	}
	turn := ridden.pose.Rotation
	pose := physics.Pose{Position: ridden.pose.Position.Add(turn.Rotate(solid.Position)), Rotation: turn.Mul(solid.Rotation)}
	var err error
	if solid.body != nil {
		err = solid.body.Enter(ridden.pose.frame, pose)
	} else {
		part := physics.Part{Shape: solid.shape(), Mass: 1, Friction: obstacleFriction}
		if solid.body, err = ridden.pose.frame.Add(physics.Definition{Mode: physics.Static, Parts: []physics.Part{part}}, pose); err == nil {
			p.obstacles.byBody[solid.body] = solid
		}
	}
	if err != nil {
		p.log.Error(fmt.Sprintf("a published obstacle: %v", err))
	}
}

func (o *obstacles) dismantle(solid *obstacle) {
	if solid.body != nil {
		delete(o.byBody, solid.body)
		solid.body.Remove()
		solid.body = nil
	}
}

func (o *obstacle) shape() physics.Shape {
	switch half := o.HalfExtents; {
	case o.Radius == 0:
		return limitedBox(half)
	case half.Y == 0:
		return physics.Sphere(limitedSize(o.Radius))
	default:
		return physics.Capsule(limitedSize(o.Radius), limitedSize(2*(half.Y+o.Radius)))
	}
}

// obstacleFields are what a query's hit has when it is on an obstacle.
func obstacleFields() []decl.Field {
	return []decl.Field{
		{Name: "field", Type: decl.Integer(), Optional: true, Doc: "The scatter field, if a prop was hit. There is then no node."},
		{Name: "instance", Type: decl.Integer(), Optional: true, Doc: "The id of that prop."},
	}
}

// identify adds obstacleFields to a hit, if its collider is an obstacle's.
func (o *obstacles) identify(collider solver.Collider, hit value.Value) value.Value {
	solid := o.byBody[collider.Body()]
	if solid == nil {
		return hit
	}
	return hit.With("field", value.Number(float64(solid.source))).With("instance", value.Number(float64(solid.ID)))
}
