// Package particles runs the emitters of a game. Nothing in the game can read
// a particle, so none is made until something is going to draw them.
package particles

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// bucket is where the time of particles goes.
const bucket = "particles"

// fastestNozzle is the speed in m/s past which a node has been put somewhere else, and leaves no trail on the way.
const fastestNozzle = 3000

// Setup is what a system works with.
type Setup struct {
	World  *world.World
	Models *model.Library
	Meter  *timing.Meter
	Seed   uint64
	// Layers is the project's, beside "Default".
	Layers []string
}

// Counts says what the last frame held.
type Counts struct {
	// Particles were alive, in so many Effects.
	Particles, Effects int
	// Dropped had no room to be born, in so many EffectsDropped.
	Dropped, EffectsDropped int
}

// System is the emitters of one game.
type System struct {
	Setup
	running bool
	// emitters is in the order that they appeared. byNode leaves out the orphaned.
	emitters []*emitter
	byNode   map[world.Node]*emitter
	cursor   table.Cursor
	scene    uint32
	fields   []decl.Field
	counts   Counts
	// waiting counts the bursts that the next frame will fire, and refused the particles of those past the limit.
	waiting, refused int
}

// New returns a system that does nothing until [System.Start].
func New(setup Setup) *System {
	return &System{Setup: setup, fields: api.ParticleFields(), byNode: map[world.Node]*emitter{}}
}

// Start has later frames make particles.
func (s *System) Start() {
	s.running = true
}

// Reset removes every particle. Call it when the world has been restored.
func (s *System) Reset() {
	s.emitters, s.cursor = nil, table.Cursor{}
	clear(s.byNode)
}

// Counts returns those of the last frame.
func (s *System) Counts() Counts {
	return s.counts
}

func (s *System) catchUp() {
	shared := s.World.Table()
	if shared.Scene != s.scene {
		s.scene = shared.Scene
		for _, each := range s.emitters {
			if each.orphaned || !s.World.Alive(each.node) {
				each.alive, each.bursts = nil, nil
			}
		}
	}
	entries, complete := s.cursor.Read(shared, table.ChangeCreated|table.ChangeRecord)
	if !complete {
		for node := range s.World.Subtree(world.Node{}) {
			s.follow(node)
		}
	}
	for _, entry := range entries {
		if node := shared.Node(entry.Row); !node.IsZero() {
			s.follow(node)
		}
	}
}

func (s *System) emitterOf(node world.Node) *emitter {
	found := s.byNode[node]
	if found == nil {
		found = &emitter{node: node, space: geom.Identity()}
		s.emitters, s.byNode[node] = append(s.emitters, found), found
	}
	return found
}

func (s *System) follow(node world.Node) {
	record := s.World.Record(node)
	given, has := record.Component(component.ParticlesName)
	if !has {
		if found := s.byNode[node]; found != nil && !found.given.IsNil() {
			s.orphan(found)
		}
		return
	}
	found := s.emitterOf(node)
	if found.layer = record.Layer; given.Equal(found.given) {
		return
	}
	fields, wasLocal := decl.Read(s.fields, given), found.local
	if seed := fields.Get("seed"); !seed.Equal(found.given.Get("seed")) && !seed.IsNil() {
		found.source.Seed(uint64(seed.Number()), 0)
	} else if found.given.IsNil() {
		found.source.Seed(s.Seed, s.World.Table().Identity[node.Index].Order)
	}
	if count := fields.Get("burst").Int(); found.given.IsNil() && count > 0 {
		found.bursts = append(found.bursts, burst{count: count, tint: geom.V(1, 1, 1)})
	}
	found.given, found.settings, found.texture = given, readSettings(fields), nil
	if path := fields.Get("texture").Text(); path != "" {
		found.texture = s.Models.RequestImage(path)
	}
	if found.local != wasLocal {
		found.alive, found.placed = found.alive[:0], false
	}
	if !found.placed {
		s.locate(found)
	}
}

// orphan leaves an emitter's particles to live out their time.
func (s *System) orphan(each *emitter) {
	each.orphaned = true
	delete(s.byNode, each.node)
}

func carrierCentre(shared *table.Table, carrier table.FrameID) geom.Vec3 {
	return shared.Frames.List[carrier].Center.Sub(shared.Lag(carrier))
}

// locate finds where an emitter now is, and returns where its nozzle was.
func (s *System) locate(each *emitter) (before geom.Transform) {
	shared := s.World.Table()
	if each.orphaned {
		if !each.local {
			each.space.Position = carrierCentre(shared, each.carrier)
		}
		return each.nozzle
	}
	row := each.node.Index
	each.shown = shared.Identity[row].Flags&table.FlagActive != 0
	for above := row; above != 0; above = shared.Identity[above].Parent {
		each.shown = each.shown && shared.Identity[above].Flags&table.FlagVisible != 0
	}
	pose := shared.ShownWorld(row)
	pose.Scale, before = geom.V(1, 1, 1), each.nozzle
	if each.local {
		each.space, each.nozzle = pose, geom.Identity()
	} else {
		carrier := shared.Carrier(row)
		each.space = geom.Identity()
		each.space.Position = carrierCentre(shared, carrier)
		if carrier != each.carrier {
			shift := carrierCentre(shared, each.carrier).Sub(each.space.Position)
			for index := range each.alive {
				each.alive[index].position = each.alive[index].position.Add(shift)
			}
			each.carrier, each.placed = carrier, false
		}
		each.nozzle = each.space.Relative(pose)
	}
	if !each.placed {
		each.placed, before = true, each.nozzle
	}
	return before
}

// Advance moves every particle on by a frame of game time, and gives birth to new ones.
func (s *System) Advance(seconds float64) {
	if !s.running {
		return
	}
	s.catchUp()
	s.counts, s.waiting, s.refused = Counts{Dropped: s.refused}, 0, 0
	if len(s.emitters) == 0 {
		return
	}
	defer s.Meter.Enter(s.Meter.Enter(s.Meter.Named(bucket)))
	for _, each := range s.emitters {
		if !each.orphaned && (each.given.IsNil() || !s.World.Alive(each.node)) {
			s.orphan(each)
		}
		each.age(seconds)
		s.counts.Particles += len(each.alive)
	}
	for _, each := range s.emitters {
		if dropped := s.emit(each, seconds); dropped > 0 {
			s.counts.Dropped += dropped
			s.counts.EffectsDropped++
		}
		s.counts.Effects += min(len(each.alive), 1)
		// An emitter that was once large must not keep its memory, or many would add up past the limit.
		if cap(each.alive) > 4*len(each.alive)+256 {
			each.alive, each.sprites = slices.Clone(each.alive), nil
		}
	}
	s.emitters = slices.DeleteFunc(s.emitters, func(each *emitter) bool { return each.orphaned && len(each.alive) == 0 })
}

// emit returns how many particles there was no room for.
func (s *System) emit(each *emitter, seconds float64) (dropped int) {
	before, others := s.locate(each), s.counts.Particles-len(each.alive)
	room := func() int { return max(min(each.most, api.MostParticles-others)-len(each.alive), 0) }
	var velocity geom.Vec3
	if moved := each.nozzle.Position.Sub(before.Position); moved.Length() >= fastestNozzle*seconds {
		before = each.nozzle
	} else {
		velocity = moved.Scale(1 / seconds)
	}
	if each.emitting && each.shown && !each.orphaned && seconds > 0 && each.rate > 0 {
		dropped = each.stream(seconds, before, room())
	}
	for index := range each.bursts {
		dropped += each.fire(&each.bursts[index], velocity, room())
	}
	each.bursts = each.bursts[:0]
	s.counts.Particles = others + len(each.alive)
	return dropped
}
