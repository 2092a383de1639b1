package predict

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Predictor is a player's part: it shows at once what the player's commands will do.
type Predictor struct {
	// Predict takes a node out of those that follow the server, or puts it back. It must be set before the game begins.
	Predict func(node world.Node, on bool)

	player *client.Client
	world  *world.World
	// commands holds the latest, by their number.
	commands [protocol.MaxPredicted]protocol.Steer
	objects  []*object
	// word is the latest snapshot to speak of the player's own objects, and unchecked says that it is news.
	word      packet.Snapshot
	unchecked bool
	steers    []protocol.Steer
	// readings are for the scripts to adopt before their next command.
	readings []protocol.Reading
}

// object is one node that the player controls.
type object struct {
	node world.Node
	// outcomes holds what the latest commands left it as, by their number.
	outcomes [protocol.MaxPredicted]outcome
	// began is its pose at the start of the tick.
	began     geom.Transform
	easing    easing
	displaced world.Displacement
}

type outcome struct {
	packet.State
	wall    geom.Vec3
	command uint64
	known   bool
}

// Join adds the part to a player's side.
func Join(player *client.Client) *Predictor {
	made := &Predictor{player: player, world: player.Game.World()}
	player.Add(client.Part{Snapshot: made.hear, CaughtUp: made.takeOver, BeforeTick: made.beforeTick, AfterTick: made.afterTick, Show: made.show})
	return made
}

func (p *Predictor) hear(snapshot *packet.Snapshot) {
	if snapshot.Tick <= p.word.Tick || snapshot.Command > p.player.Command {
		return
	}
	own := snapshot.Own[:min(len(snapshot.Own), maxObjects)]
	p.word = packet.Snapshot{Tick: snapshot.Tick, Command: snapshot.Command, Own: append(p.word.Own[:0], own...)}
	p.unchecked = true
}

// takeOver starts and stops predicting as control changes hands. It comes before the frame starts its new scripts.
func (p *Predictor) takeOver(scripts.Moment) {
	p.objects = slices.DeleteFunc(p.objects, func(held *object) bool {
		if !p.world.Alive(held.node) {
			return true
		}
		if p.wordOn(held.node) != nil {
			return false
		}
		p.world.Replace(held.displaced)
		p.Predict(held.node, false)
		return true
	})
	for index := range p.word.Own {
		node := p.word.Own[index].Node
		if node.Index > protocol.LocalRows && p.world.Alive(node) && !slices.ContainsFunc(p.objects, func(held *object) bool { return held.node == node }) {
			p.Predict(node, true)
			p.objects, p.unchecked = append(p.objects, &object{node: node, easing: noEasing()}), true
		}
	}
}

// wordOn returns the server's latest state of one of the player's objects, or nil if it is not one.
func (p *Predictor) wordOn(node world.Node) *packet.State {
	for index := range p.word.Own {
		if p.word.Own[index].Node == node {
			return &p.word.Own[index].State
		}
	}
	return nil
}

// replace puts the objects back where they are, from where they were shown.
func (p *Predictor) replace() {
	p.objects = slices.DeleteFunc(p.objects, func(held *object) bool { return !p.world.Alive(held.node) })
	for _, held := range p.objects {
		p.world.Replace(held.displaced)
		held.displaced = world.Displacement{}
	}
}

func (p *Predictor) beforeTick(moment scripts.Moment) {
	command := p.player.Steer
	command.Command, command.Flags, command.Bus.Controls = p.player.Command, protocol.SteerCommanded, p.player.Game.Controls()
	p.commands[command.Command%protocol.MaxPredicted] = command
	p.replace()
	if p.unchecked && !p.confirmed() {
		p.correct(moment)
	}
	p.unchecked = false
	for _, held := range p.objects {
		held.began = p.world.Table().Local[held.node.Index]
	}
	p.steer(command, moment)
}

// steer gives every object the same command.
func (p *Predictor) steer(command protocol.Steer, moment scripts.Moment) {
	command.Settled = p.word.Command
	p.steers = p.steers[:0]
	for _, held := range p.objects {
		command.Node = held.node
		p.steers = append(p.steers, command)
	}
	p.player.Game.Scripts().Steer(p.steers, p.readings, moment)
	p.readings = p.readings[:0]
}

func (p *Predictor) afterTick(scripts.Moment) {
	p.replace()
	p.record(p.player.Command)
	for _, held := range p.objects {
		// A node that its script has placed would otherwise be drawn in steps.
		local, past := &p.world.Table().Local[held.node.Index], &p.world.Table().Past[held.node.Index]
		if (past.Tick != p.world.Table().Tick || past.Position == local.Position) && local.Position.Distance(held.began.Position) < teleportGap {
			p.world.SetPast(held.node, held.began.Position, held.began.Rotation)
		}
	}
}

// record notes what a command has left each object as.
func (p *Predictor) record(command uint64) {
	for _, held := range p.objects {
		wall := p.world.Table().Motion[held.node.Index].WallNormal
		held.outcomes[command%protocol.MaxPredicted] = outcome{stateOf(p.world, held.node), wall, command, true}
	}
}

func (p *Predictor) show(moment scripts.Moment) {
	p.replace()
	for _, held := range p.objects {
		if held.easing.advance(moment.Delta) {
			held.displaced = p.world.Displace(held.node, held.easing.shift, held.easing.turn)
		}
	}
}
