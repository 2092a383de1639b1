package scripts

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// checkResult refuses a result that an honest process cannot have sent, since
// Lua raises on such numbers at the line that makes them.
func checkResult(result *protocol.Result, share protocol.Share) error {
	if share.Apart() && !mergeable(result) {
		return errors.New("it sent effects that belong to no instance, or a rotation that is not one")
	}
	insane := errors.New("it sent a number that is not finite or is out of range")
	for index := range result.Poses {
		if write := &result.Poses[index]; !write.Position.Sane() || !write.Angles.Sane() {
			return insane
		}
	}
	for index := range result.Vectors {
		if !result.Vectors[index].Vector.Sane() {
			return insane
		}
	}
	for index := range result.Lines {
		if !result.Lines[index].Sound() {
			return insane
		}
	}
	for index := range result.Commands {
		if kind := result.Commands[index].Kind; handlerOf(kind) == nil && kind != protocol.CommandAlarm {
			return fmt.Errorf("it sent the unknown command %d", kind)
		}
	}
	return nil
}

// apply carries out a result that has passed checkResult. A write to a node
// that is not alive, or that the group may not change, is dropped.
func (g *group) apply(result *protocol.Result) {
	target := g.director.World
	free, inRoom := g.config.Allows(protocol.RightWorld), g.director.Role != ""
	trespassed := g.applyPoses(result)
	for index := range result.Vectors {
		switch write := &result.Vectors[index]; {
		case !target.Alive(write.Node) || inRoom && g.mayMove(write.Node) != nil:
		case !free && !g.owns(write.Node):
			trespassed = true
		default:
			g.applyVector(write)
		}
	}
	if trespassed {
		g.refuse(&protocol.Command{}, "a move was dropped: "+g.lacks(protocol.RightWorld).Error())
	}
	for index := range result.Commands {
		command := &result.Commands[index]
		if !inRoom || g.admits(command) {
			handlerOf(command.Kind)(g, command)
		}
	}
	g.commitComponents()
}

// applyPoses takes workers' poses from their own results, as there can be too many to copy.
func (g *group) applyPoses(result *protocol.Result) (trespassed bool) {
	free := g.config.Allows(protocol.RightWorld)
	if !g.apart() {
		return g.move(result.Poses, nil, free)
	}
	for run := range runs(g.merger.answers, func(turns *protocol.Turns) []protocol.Turn { return turns.Poses }) {
		trespassed = g.move(run.Poses[run.from:run.to], run.Rotations[run.from:run.to], free) || trespassed
	}
	return trespassed
}

// move applies poses, with their rotations if those are known. Free says that the group may change every node.
func (g *group) move(poses []protocol.PoseWrite, rotations []geom.Quat, free bool) (trespassed bool) {
	target, inRoom := g.director.World, g.director.Role != ""
	for index := range poses {
		write := &poses[index]
		switch {
		case !target.Alive(write.Node) || inRoom && g.mayMove(write.Node) != nil:
			continue
		case !free && !g.owns(write.Node):
			trespassed = true
			continue
		}
		if write.Parts&protocol.PartPosition != 0 {
			target.SetPosition(write.Node, write.Position)
		}
		switch {
		case write.Parts&protocol.PartAngles == 0:
		case rotations != nil:
			target.SetTurned(write.Node, &write.Angles, &rotations[index])
		default:
			target.SetAngles(write.Node, write.Angles)
		}
	}
	return trespassed
}

func (g *group) applyVector(write *protocol.VectorWrite) {
	target := g.director.World
	switch write.Property {
	case protocol.PropertyScale:
		target.SetScale(write.Node, write.Vector)
	case protocol.PropertyVelocity:
		target.SetVelocity(write.Node, write.Vector)
	case protocol.PropertyAngularVelocity:
		target.SetAngularVelocity(write.Node, write.Vector)
	case protocol.PropertyAsleep:
		target.SetAsleep(write.Node, write.Vector.X != 0)
	}
}

func handlerOf(kind protocol.CommandKind) func(*group, *protocol.Command) {
	switch kind {
	case protocol.CommandSpawn, protocol.CommandCreate:
		return (*group).spawn
	case protocol.CommandDestroy, protocol.CommandSetParent, protocol.CommandSetComponent,
		protocol.CommandRename, protocol.CommandSetLayer, protocol.CommandAddTag, protocol.CommandRemoveTag,
		protocol.CommandSetEnabled, protocol.CommandSetVisible, protocol.CommandSetPersistent:
		return (*group).editNode
	case protocol.CommandLoadScene, protocol.CommandUnloadScene:
		return (*group).requestScene
	case protocol.CommandLockMouse:
		return (*group).lockMouse
	default:
		return scriptHandlerOf(kind)
	}
}

func (g *group) lockMouse(command *protocol.Command) {
	if err := g.require(protocol.RightScene); err != nil {
		g.refuse(command, "the pointer was not locked or freed: "+err.Error())
		return
	}
	g.director.mouseLocked = command.Data.Bool()
}
