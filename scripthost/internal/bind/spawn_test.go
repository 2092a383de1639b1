package bind_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestASpawnsCallbackGetsTheRootEvenIfItsOwnerHasGone(t *testing.T) {
	game := play(t, protocol.Config{}, `
		spawn("ball", vec3(1, 2, 3), function(root) root.x = 9 log(root.name) end, node)
		spawn("missing", nil, function() log("never") end)
		node:destroy()`)
	owner := game.Table.Node(1)
	ball, missing, destroy := game.Result.Commands[0], game.Result.Commands[1], game.Result.Commands[2]
	if ball.Name != "ball" || ball.Data.Vector() != geom.V(1, 2, 3) || ball.Node != owner || ball.Owner != owner || ball.Origin.Line != 2 {
		t.Errorf("the spawn is %+v", ball)
	}
	if !missing.Data.IsNil() || destroy.Kind != protocol.CommandDestroy || destroy.Node != owner {
		t.Errorf("the other commands are %+v and %+v", missing, destroy)
	}
	game.Remove(owner)
	root := game.Add("Ball")
	game.Next.Events = []protocol.Event{
		{Kind: protocol.EventSpawned, Ticket: ball.Ticket, Node: root},
		{Kind: protocol.EventSpawned, Ticket: missing.Ticket},
	}
	game.Run(protocol.StageEvents)
	game.Expect("Ball")
	if x := game.Table.Local[root.Index].Position.X; x != 9 {
		t.Errorf("the callback's write left x at %v", x)
	}
}

func TestWrongSpawnsAreRefused(t *testing.T) {
	expectRefusals(t, protocol.Config{}, map[string]string{
		`spawn("")`:               "prefabs/",
		`spawn("a", vec3(0 / 0))`: "`position = vec3(nan, nan, nan)`",
		`spawn("a", nil, 1)`:      "it takes a function",
		`destroy(nil)`:            "it takes a node",
	})
}
