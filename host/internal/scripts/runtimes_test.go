package scripts

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// inRoom returns a yard on one side of a room, and a node of the server's.
func inRoom(t *testing.T, role protocol.Role) (*yard, world.Node) {
	t.Helper()
	y := newYard(t, project.ScriptGroup{MaxNodes: project.Unlimited})
	y.director.Role, y.director.Plugins = role, &slots.Set{}
	var node world.Node
	for node.Index <= protocol.LocalRows {
		var err error
		node, err = y.director.World.Create(&world.Blueprint{Scale: geom.V(1, 1, 1)})
		y.must(err)
	}
	return y, node
}

func TestAPlayersHostDropsWhatOnlyAuthorityMayDo(t *testing.T) {
	y, crate := inRoom(t, protocol.RoleClient)
	before := y.director.World.Hash()
	y.apply(&protocol.Result{
		Poses:   []protocol.PoseWrite{{Node: crate, Parts: protocol.PartPosition, Position: geom.V(1, 1, 1)}},
		Vectors: []protocol.VectorWrite{{Node: crate, Property: protocol.PropertyScale}},
	})
	y.send(
		protocol.Command{Kind: protocol.CommandDestroy, Node: crate},
		protocol.Command{Kind: protocol.CommandRename, Node: crate, Name: "Mine"},
		protocol.Command{Kind: protocol.CommandSetParent, Node: crate, Data: value.NodeRef(y.mod)},
		protocol.Command{Kind: protocol.CommandSetGravity, Data: value.Vector(geom.V(0, 9, 0))},
	)
	if y.director.World.Hash() != before || y.director.World.Table().Gravity.Y > 0 {
		t.Error("the server's world was changed")
	}
	if y.send(protocol.Command{Kind: protocol.CommandRename, Node: y.victim, Name: "Mine"}); y.director.World.Hash() == before {
		t.Error("a node of the player's own was not")
	}
	if y.mayAsk(&wire.Call{Function: "save.loadWorld"}) == nil || y.mayAsk(&wire.Call{Function: "audio.play"}) != nil {
		t.Error("presentation may load a world, or may not play a sound")
	}
	if y.pass.Stage = protocol.StageSteer; y.mayAsk(&wire.Call{Function: "audio.play"}) == nil {
		t.Error("prediction may play a sound")
	}
}

func TestAServersHostDropsWhatOnlyPresentationMayDo(t *testing.T) {
	y, crate := inRoom(t, protocol.RoleServer)
	before := y.director.World.Hash()
	y.send(protocol.Command{Kind: protocol.CommandSetComponent, Node: crate, Name: protocol.CameraComponent, Data: value.Table()})
	if y.director.World.Hash() != before || y.mayAsk(&wire.Call{Function: "save.set"}) == nil {
		t.Error("authority has made a camera, or may write the player's saves")
	}
}

func TestAGroupCannotForgeAPlayersActionInARoom(t *testing.T) {
	for role, heard := range map[protocol.Role]bool{"": true, protocol.RoleServer: false} {
		y, _ := inRoom(t, role)
		y.workers = []*worker{{child: &supervisor.Child{}}}
		y.apply(&protocol.Result{Commands: []protocol.Command{{Kind: protocol.CommandRoomHook, Name: protocol.HookPlayerAction, Data: value.List()}}})
		if len(y.events) > 0 != heard {
			t.Errorf("in the role %q the group is told %+v", role, y.events)
		}
	}
}

func TestOnlyAGroupThatMayChangeTheWindowLocksThePointer(t *testing.T) {
	for _, right := range []string{protocol.RightWorld, protocol.RightScene} {
		y := newYard(t, project.ScriptGroup{Allow: []string{right}})
		if y.send(protocol.Command{Kind: protocol.CommandLockMouse, Data: value.Bool(true)}); y.director.MouseLocked() != (right == protocol.RightScene) {
			t.Errorf("with the right %s, locked is %t", right, y.director.MouseLocked())
		}
	}
}
