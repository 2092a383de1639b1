package sdk_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestANameResolvesToTheNearestNodeAsTheWorldChanges(t *testing.T) {
	aim := sdk.System{
		Component: decl.Component{Name: "Aim", Fields: []decl.Field{{Name: "at", Type: decl.OneOf(decl.Node(), decl.String()), Optional: true}}},
		Forces: func(step *sdk.ForcesStep, world *sdk.World, node sdk.Node) {
			fields, _ := world.Component(node, "Aim")
			step.Push(sdk.Force{Node: node, Force: geom.V(float64(world.Resolve(node, fields.Get("at")).Index), 1, 0)})
		},
	}
	game := sdktest.Start(t, sdktest.Setup{}, sdktest.Slot{Name: "composed", Program: sdktest.InProcess(func() sdk.Plugin { return composed{aim} })})
	create := func(name string, parent sdk.Node) sdk.Node {
		return game.Create(sdktest.Blueprint{Name: name, Parent: parent})
	}
	first, second := create("Tank", sdk.Node{}), create("Tank", sdk.Node{})
	gun := game.Create(sdktest.Blueprint{Parent: second, Components: sdktest.Components{"RigidBody": {}, "Aim": {"at": "Mark"}}})
	expect := func(what string, want sdk.Node) {
		t.Helper()
		if game.Tick(1); game.Force(gun).Force != geom.V(float64(want.Index), 1, 0) {
			t.Errorf("%s: got %v, want the row %d", what, game.Force(gun).Force, want.Index)
		}
	}
	expect("with no such name", sdk.Node{})
	far := create("Mark", first)
	expect("in another branch", far)
	near, later := create("Mark", second), create("Mark", second)
	expect("in its own branch", near)
	game.Destroy(near)
	expect("after that has gone", later)
	game.SetParent(gun, first)
	expect("after a move", far)
	game.SetComponent(gun, "Aim", sdktest.Fields{"at": value.NodeRef(later)})
	expect("by its handle", later)
	game.Destroy(later)
	expect("by a dead handle", sdk.Node{})
}
