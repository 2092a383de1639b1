// Package animation plays the clips of models. Clips advance whether or not
// there is a window, and a pose is worked out only when something asks for it:
// the renderer, a socket or a script.
package animation

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Bucket is where the time of animation goes.
const Bucket = "animation"

// maxComplaints bounds the different faults of Animators that are logged.
const maxComplaints = 256

// Setup is what a system works with.
type Setup struct {
	World  *world.World
	Models *model.Library
	Meter  *timing.Meter
	// Finished is told when a clip that does not loop reaches its end.
	Finished func(node world.Node, clip string)
}

// System is the animators and sockets of one game.
type System struct {
	Setup
	// animators is in the order that they began, and rows holds them by their nodes' rows.
	animators, rows []*animator
	sockets         sockets
	bench           workbench
	cursor          table.Cursor
	fields          []decl.Field
	complaints      map[string]bool
}

// New returns a system in which nothing plays.
func New(setup Setup) *System {
	made := &System{Setup: setup, fields: component.Animator().Fields}
	made.Reset()
	return made
}

// Reset forgets all that scripts have asked for. Call it when the world has been restored.
func (s *System) Reset() {
	s.animators, s.rows, s.cursor = nil, nil, table.Cursor{}
	s.sockets, s.complaints = sockets{byNode: map[world.Node]*socket{}}, map[string]bool{}
}

func (s *System) find(node world.Node) *animator {
	if int(node.Index) < len(s.rows) && s.rows[node.Index] != nil && s.rows[node.Index].node == node {
		return s.rows[node.Index]
	}
	return nil
}

// animate returns a node's animator for a model. Another model starts afresh. It waits for the file.
func (s *System) animate(node world.Node, path string) (*animator, error) {
	found := s.find(node)
	if found != nil && found.path == path {
		return found, nil
	}
	if path == "" {
		return nil, s.noModel(node)
	}
	entry, loaded, err := s.Models.Await(path)
	if err != nil {
		return nil, err
	}
	made := &animator{node: node, path: path, entry: entry}
	made.adopt(loaded)
	made.stance.Strike = func() (bones, weights [][4]float32) {
		defer s.Meter.Enter(s.Meter.Enter(s.Meter.Named(Bucket)))
		return s.bench.rows(made)
	}
	s.rows = append(s.rows, make([]*animator, max(int(node.Index)+1-len(s.rows), 0))...)
	s.animators, s.rows[node.Index] = append(s.animators, made), made
	return made, nil
}

func (s *System) noModel(node world.Node) error {
	return fmt.Errorf("the node %q has no model", s.World.Record(node).Name)
}

func modelPath(record *table.Record) string {
	mesh, _ := record.Component(component.MeshName)
	return mesh.Get("model").Text()
}

// CatchUp follows the nodes' Mesh and Animator components.
func (s *System) CatchUp() {
	shared := s.World.Table()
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

func (s *System) follow(node world.Node) {
	record, found := s.World.Record(node), s.find(node)
	asked, hasAnimator := record.Component(component.AnimatorName)
	if found == nil && !hasAnimator {
		return
	}
	path := modelPath(record)
	if found != nil && found.path != path {
		s.rows[node.Index] = nil
	}
	if !hasAnimator {
		if !found.asked.IsNil() {
			found.asked, found.gait = value.Value{}, nil
			found.start(layer{})
		}
		return
	}
	// The library reports a model that does not load, and a node may be given its model later.
	if subject, err := s.animate(node, path); err == nil && !subject.asked.Equal(asked) {
		s.complain(record.Name, subject.obey(decl.Read(s.fields, asked)))
	}
}

func (s *System) complain(node string, err error) {
	if err != nil && !s.complaints[err.Error()] && len(s.complaints) < maxComplaints {
		s.complaints[err.Error()] = true
		s.Models.Report(fmt.Errorf("the Animator of the node %q: %w", node, err))
	}
}

// obey acts on an Animator component that is new or has changed.
func (a *animator) obey(asked decl.Values) error {
	before := a.asked
	a.asked = asked.Given()
	if asked.Get("auto").Bool() {
		return a.automate(decl.Read(api.AutoAnimationOptions(), asked.Given().Get("autoOptions")))
	}
	if before.Get("auto").Bool() {
		a.gait = nil
	}
	name := asked.Get("clip").Text()
	if !asked.Has("clip") && len(a.model.Rig.Clips) > 0 {
		name = a.model.Rig.Clips[0].Name
	}
	clip, err := a.clip(name)
	if err != nil {
		return err
	}
	from := asked.Get("time")
	if from.Equal(before.Get("time")) && clip == a.present().clip {
		from = value.Value{}
	}
	a.play(layer{clip: clip, loop: asked.Get("loop").Bool(), speed: asked.Get("speed").Number(), fade: api.AnimationFade().Default.Number()}, from)
	return nil
}

// automate has clips picked from movement. One that loops is given up for them.
func (a *animator) automate(options decl.Values) error {
	made, err := newGait(a, options)
	if err != nil {
		return err
	}
	if a.gait != nil {
		made.stride, made.measured, made.place, made.carrier, made.placed = a.gait.stride, a.gait.measured, a.gait.place, a.gait.carrier, a.gait.placed
	}
	present := a.present()
	a.gait, present.picked = made, present.picked || present.loop
	made.pick(a, made.measured)
	return nil
}

// Advance moves every clip on by a frame of game time, and reports whether any has finished.
func (s *System) Advance(seconds float64) (finished bool) {
	s.CatchUp()
	if len(s.animators) == 0 {
		return false
	}
	defer s.Meter.Enter(s.Meter.Enter(s.Meter.Named(Bucket)))
	s.animators = slices.DeleteFunc(s.animators, func(each *animator) bool {
		if s.rows[each.node.Index] == each && !s.World.Alive(each.node) {
			s.rows[each.node.Index] = nil
		}
		return s.rows[each.node.Index] != each
	})
	shared := s.World.Table()
	for _, each := range s.animators {
		if saved := each.entry.Model(); saved != nil && saved != each.model {
			each.adopt(saved)
		}
		if seconds == 0 || each.paused || shared.Identity[each.node.Index].Flags&table.FlagActive == 0 {
			continue
		}
		if gait := each.gait; gait != nil {
			if gait.measure(shared, each.node.Index, seconds); !gait.told {
				gait.pick(each, gait.measured)
			}
			gait.told = false
		}
		if each.advance(seconds) && !each.present().picked {
			s.Finished(each.node, each.present().clip.Name)
			finished = true
		}
	}
	return finished
}

// Dress has the instance of a row, which shows its model at rest, show it in its pose.
func (s *System) Dress(row uint32, instance *view.Instance) {
	instance.Stance = nil
	if int(row) >= len(s.rows) {
		return
	}
	if found := s.rows[row]; found != nil && !found.atRest() && found.node == s.World.Table().Node(row) && len(found.model.Rig.Bones) > 0 {
		instance.Model, instance.Stance = &found.model.Rig.Figure, &found.stance
	}
}
