package sdk_test

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

// dormant has a phase of its own that never wants to wake, and a watcher that no system's node should reach.
type dormant struct{ t *testing.T }

func (dormant) Declare() decl.Manifest             { return decl.Manifest{Name: "composed"} }
func (dormant) Start(*sdk.Engine) error            { return nil }
func (dormant) Forces(step *sdk.ForcesStep)        { step.RestUntilCalled() }
func (dormant) NodeRemoved(sdk.Node)               {}
func (d dormant) NodeChanged(sdk.Node, sdk.Change) { d.t.Error("the watcher heard of a system's node") }

func (dormant) Systems() []sdk.System {
	return []sdk.System{{
		Component: decl.Component{Name: "Thrust", Storage: decl.Temporal},
		Forces: func(step *sdk.ForcesStep, world *sdk.World, node sdk.Node) {
			step.Push(sdk.Force{Node: node, Force: geom.V(0, float64(world.Tick()+1), 0)})
		},
	}}
}

func TestASystemRunsEveryTickThoughItsPluginRests(t *testing.T) {
	game := sdktest.Start(t, sdktest.Setup{}, sdktest.Slot{Name: "composed", Program: sdktest.InProcess(func() sdk.Plugin { return dormant{t} })})
	game.Tick(2)
	rocket := game.Create(sdktest.Blueprint{Components: sdktest.Components{"RigidBody": {}, "Thrust": {}}})
	rock := game.Create(sdktest.Blueprint{Components: sdktest.Components{"RigidBody": {}}})
	game.Tick(1)
	first := game.Force(rocket).Force.Y
	game.Tick(3)
	if later := game.Force(rocket).Force.Y; first == 0 || later != first+3 || game.Force(rock).Force.Y != 0 {
		t.Errorf("the rocket is pushed with %v and then %v, and the rock with %v", first, later, game.Force(rock).Force)
	}
}

// composed has one system and nothing else.
type composed struct{ system sdk.System }

func (composed) Declare() decl.Manifest  { return decl.Manifest{Name: "composed"} }
func (composed) Start(*sdk.Engine) error { return nil }
func (c composed) Systems() []sdk.System { return []sdk.System{c.system} }

func TestAColdComponentHasNoSystemInATickOrAFrame(t *testing.T) {
	place := func(*sdk.FieldsStep, *sdk.World, sdk.Node) {}
	for phase, system := range map[string]sdk.System{
		"Arrange": {Arrange: place},
		"Fields":  {Fields: place},
		"Forces":  {Forces: func(*sdk.ForcesStep, *sdk.World, sdk.Node) {}},
		"View":    {View: func(*sdk.ViewStep, *sdk.World, sdk.Node) {}},
	} {
		system.Component = decl.Component{Name: "Badge", Storage: decl.Cold}
		_, err := sdktest.TryStart(t, sdktest.Setup{}, sdktest.Slot{Name: "composed", Program: sdktest.InProcess(func() sdk.Plugin { return composed{system} })})
		if refused := err != nil && strings.Contains(err.Error(), `"Badge" is cold`); refused == (phase == "Arrange") {
			t.Errorf("%s: got %v", phase, err)
		}
	}
}
