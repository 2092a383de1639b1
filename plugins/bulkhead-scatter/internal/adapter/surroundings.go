package adapter

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

const (
	bodyComponent    = "RigidBody"
	terrainComponent = "Terrain"
	// stillness is how far a support may seem to have moved, in metres, through rounding in a frame that moves with it.
	stillness = 1e-4
)

// surroundings is what the plugin knows of the ground and of what may walk into a prop.
type surroundings struct {
	// supports holds the static bodies and the terrains.
	supports map[sdk.Node]support
	// terrains is the latest announcement under each slot and key.
	terrains map[[2]string]*item.Field
	// movers holds the other bodies, and places their indices.
	movers []sdk.Node
	places map[sdk.Node]int
	// riders has an entry for each parent of a field, the zero Node included.
	riders []*rider
}

// A support is ground that lies within a radius of its node, before the node's scale.
type support struct {
	radius float64
	isBody bool
}

// A rider is the fields that have one parent, and where each support last was in that
// parent's frame. Ground that moves with the parent has not moved for them.
type rider struct {
	parent sdk.Node
	fields []*field
	seen   map[sdk.Node]sighting
}

type sighting struct {
	frame
	support
	scale geom.Vec3
}

func newSurroundings() surroundings {
	return surroundings{supports: map[sdk.Node]support{}, terrains: map[[2]string]*item.Field{}, places: map[sdk.Node]int{}}
}

func (s *surroundings) join(made *field, world nodes) {
	place := slices.IndexFunc(s.riders, func(each *rider) bool { return each.parent == made.parent })
	if place < 0 {
		place = len(s.riders)
		s.riders = append(s.riders, &rider{parent: made.parent, seen: map[sdk.Node]sighting{}})
		for node, ground := range s.supports {
			s.riders[place].seen[node] = s.riders[place].sight(node, ground, world)
		}
	}
	s.riders[place].fields = append(s.riders[place].fields, made)
}

func (s *surroundings) leave(ended *field) {
	s.riders = slices.DeleteFunc(s.riders, func(each *rider) bool {
		each.fields = slices.DeleteFunc(each.fields, func(other *field) bool { return other == ended })
		return len(each.fields) == 0
	})
}

func (r *rider) sight(node sdk.Node, ground support, world nodes) sighting {
	parent, pose := frameOf(r.parent, world.Transform), world.Transform(node)
	return sighting{frame{parent.fromWorld(pose.Position), parent.rotation.Inverse().Mul(pose.Rotation)}, ground, pose.Scale}
}

func (s *sighting) reach() float64 {
	if !s.isBody {
		return s.radius
	}
	scale := s.scale.Abs()
	return s.radius * max(scale.X, scale.Y, scale.Z)
}

func (s *sighting) resembles(other *sighting) bool {
	turn := s.rotation.Inverse().Mul(other.rotation)
	swing := 2 * geom.V(turn.X, turn.Y, turn.Z).Length() * min(s.reach(), maxLength)
	return s.support == other.support && max(s.position.Distance(other.position), s.scale.Distance(other.scale), swing) <= stillness
}

// disturb takes a ball in the parent's frame.
func (r *rider) disturb(center geom.Vec3, radius float64, isBody bool) {
	for _, each := range r.fields {
		if !isBody || each.settleOn == onStatic {
			each.Disturb(center.Sub(each.center), radius)
		}
	}
}

// NodeChanged implements sdk.Watcher.
func (p *Plugin) NodeChanged(node sdk.Node, change sdk.Change) {
	defer p.followComponent(node, change)
	s := &p.surroundings
	if change&(sdk.Added|sdk.RecordChanged) != 0 {
		ground, supports, moves := p.classify(node)
		s.setMover(node, moves)
		if !supports {
			s.dropSupport(node)
			return
		}
		s.supports[node] = ground
	}
	if ground, supports := s.supports[node]; supports {
		// A new record can change a body's shape and not its radius. A terrain announces its own changes.
		s.seeSupport(node, ground, p.nodes, ground.isBody && change&sdk.RecordChanged != 0)
	}
}

// NodeRemoved implements sdk.Watcher.
func (p *Plugin) NodeRemoved(node sdk.Node) {
	p.surroundings.setMover(node, false)
	p.surroundings.dropSupport(node)
	if p.find(nodeFieldID(node)) != nil {
		p.dropOrphans()
	}
}

// classify reads only what was given, since another physics plugin may declare other fields.
func (p *Plugin) classify(node sdk.Node) (ground support, supports, moves bool) {
	body, isBody := p.nodes.Component(node, bodyComponent)
	given := body.Given()
	moves = isBody && given.Get("mode").Text() != "static"
	if _, isTerrain := p.nodes.Component(node, terrainComponent); isTerrain {
		return support{radius: p.surroundings.terrainRadius(node)}, true, moves
	}
	if !isBody || moves || given.Get("trigger").Bool() {
		return support{}, false, moves
	}
	if shape := given.Get("shape").Text(); shape == "mesh" || shape == "hull" {
		return support{p.modelRadius(node, given.Get("model").Text()), true}, true, false
	}
	// The 1 covers every shape at its default size.
	return support{max(1, given.Get("halfExtents").Vector().Length(), given.Get("radius").Number(), given.Get("height").Number()/2), true}, true, false
}

func (p *Plugin) modelRadius(node sdk.Node, path string) float64 {
	if drawn, found := p.nodes.Component(node, "Mesh"); path == "" && found {
		path = drawn.Given().Get("model").Text()
	}
	// A project with no field is spared the models. Until measureModels, such a body counts as being everywhere.
	if path == "" || len(p.fields) == 0 {
		return geom.MaxMagnitude
	}
	mesh, err := p.engine.Mesh(path)
	if err != nil {
		return 0
	}
	squared := 0.0
	for _, vertex := range mesh.Positions {
		squared = max(squared, vertex.LengthSquared())
	}
	return math.Sqrt(squared)
}

func (p *Plugin) measureModels() {
	for node, ground := range p.surroundings.supports {
		if ground.radius == geom.MaxMagnitude {
			p.surroundings.supports[node], _, _ = p.classify(node)
		}
	}
}

func (s *surroundings) terrainRadius(node sdk.Node) (radius float64) {
	for _, announced := range s.terrains {
		if announced.Node == node {
			radius = max(radius, announced.Bounds.Min.Abs().Max(announced.Bounds.Max.Abs()).Length())
		}
	}
	return radius
}

func (s *surroundings) setMover(node sdk.Node, moves bool) {
	place, known := s.places[node]
	switch {
	case moves && !known:
		s.places[node] = len(s.movers)
		s.movers = append(s.movers, node)
	case known && !moves:
		last := s.movers[len(s.movers)-1]
		s.movers[place], s.places[last] = last, place
		s.movers = s.movers[:len(s.movers)-1]
		delete(s.places, node)
	}
}

func (s *surroundings) seeSupport(node sdk.Node, ground support, world nodes, reshaped bool) {
	for _, each := range s.riders {
		now := each.sight(node, ground, world)
		before, known := each.seen[node]
		if known && !reshaped && now.resembles(&before) {
			continue
		}
		if known {
			each.disturb(before.position, before.reach(), before.isBody)
		}
		each.disturb(now.position, now.reach(), now.isBody)
		each.seen[node] = now
	}
}

func (s *surroundings) dropSupport(node sdk.Node) {
	delete(s.supports, node)
	for _, each := range s.riders {
		if before, known := each.seen[node]; known {
			each.disturb(before.position, before.reach(), before.isBody)
			delete(each.seen, node)
		}
	}
}

// ItemChanged implements sdk.Subscriber. It settles again what stood over a dig.
func (p *Plugin) ItemChanged(slot, key string, published item.Item) {
	s, name := &p.surroundings, [2]string{slot, key}
	earlier := s.terrains[name]
	latest, _ := published.(*item.Field)
	if earlier == nil && latest == nil {
		return
	}
	delete(s.terrains, name)
	if latest != nil {
		s.terrains[name] = latest
		p.measureTerrain(latest.Node)
	}
	if earlier != nil && latest != nil {
		if edits, known := latest.Since(earlier); known {
			for _, edit := range edits {
				// A normal is taken from the lattice points around its hit.
				p.disturbBox(latest.Node, edit.Expand(2*latest.Voxel))
			}
			return
		}
	}
	for _, announced := range []*item.Field{earlier, latest} {
		if announced != nil {
			p.disturbBox(announced.Node, announced.Bounds)
		}
	}
}

// measureTerrain takes a terrain's new size without counting that as a move.
func (p *Plugin) measureTerrain(node sdk.Node) {
	s := &p.surroundings
	if _, known := s.supports[node]; !known {
		return
	}
	s.supports[node] = support{radius: s.terrainRadius(node)}
	for _, each := range s.riders {
		seen := each.seen[node]
		seen.support = s.supports[node]
		each.seen[node] = seen
	}
}

func (p *Plugin) disturbBox(node sdk.Node, box geom.AABB) {
	if !node.IsZero() && !p.nodes.Alive(node) {
		return
	}
	center := frameOf(node, p.nodes.Transform).toWorld(box.Center())
	for _, each := range p.surroundings.riders {
		each.disturb(frameOf(each.parent, p.nodes.Transform).fromWorld(center), box.Size().Length()/2, false)
	}
}
