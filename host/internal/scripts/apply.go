package scripts

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// checkResult refuses a result that an honest process cannot have sent, since
// Lua raises on such numbers at the line that makes them.
func checkResult(result *protocol.Result) error {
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
	for index := range result.Commands {
		if kind := result.Commands[index].Kind; handlerOf(kind) == nil {
			return fmt.Errorf("it sent the unknown command %d", kind)
		}
	}
	return nil
}

// apply carries out a result that has passed checkResult. A write to a node
// that is not alive is dropped.
func (g *group) apply(result *protocol.Result) {
	target := g.director.World
	for index := range result.Poses {
		write := &result.Poses[index]
		if !target.Alive(write.Node) {
			continue
		}
		if write.Parts&protocol.PartPosition != 0 {
			target.SetPosition(write.Node, write.Position)
		}
		if write.Parts&protocol.PartAngles != 0 {
			target.SetAngles(write.Node, write.Angles)
		}
	}
	for index := range result.Vectors {
		if write := &result.Vectors[index]; target.Alive(write.Node) {
			g.applyVector(write)
		}
	}
	for index := range result.Commands {
		command := &result.Commands[index]
		handlerOf(command.Kind)(g, command)
	}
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
	case protocol.CommandSpawn:
		return (*group).spawn
	case protocol.CommandDestroy:
		return (*group).destroy
	case protocol.CommandLockMouse:
		return (*group).lockMouse
	default:
		return scriptHandlerOf(kind)
	}
}

func (g *group) spawn(command *protocol.Command) {
	var root value.Node
	err := errors.New("the parent no longer exists")
	if command.Node.IsZero() || g.director.World.Alive(command.Node) {
		root, err = g.director.Stage.Spawn(command.Name, command.Node, command.Data)
	}
	if err != nil {
		g.refuse(command, fmt.Sprintf("spawn(%s): %v", value.String(command.Name), err))
	}
	if command.Ticket != 0 {
		g.events = append(g.events, protocol.Event{Kind: protocol.EventSpawned, Node: root, Ticket: command.Ticket})
	}
}

func (g *group) destroy(command *protocol.Command) {
	g.director.doomed = append(g.director.doomed, command.Node)
}

func (g *group) lockMouse(command *protocol.Command) {
	g.director.mouseLocked = command.Data.Bool()
}
