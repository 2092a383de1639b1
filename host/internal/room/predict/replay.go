package predict

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// maxObjects bounds what a server can have a player's side predict.
const maxObjects = 8

// predicted returns what a command was predicted to leave the object as, or nil if that is not known.
func (o *object) predicted(command uint64) *outcome {
	if found := &o.outcomes[command%protocol.MaxPredicted]; found.known && found.command == command {
		return found
	}
	return nil
}

// confirmed reports whether the server's word is what was predicted.
func (p *Predictor) confirmed() bool {
	for _, held := range p.objects {
		if predicted := held.predicted(p.word.Command); predicted == nil || !agree(&predicted.State, p.wordOn(held.node)) {
			return false
		}
	}
	return true
}

// correct goes back to the server's word, and plays the commands since again. What that changes is shown gradually.
func (p *Predictor) correct(moment scripts.Moment) {
	var nodes []world.Node
	var snaps []bool
	wrong := false
	for _, held := range p.objects {
		actual, before := p.wordOn(held.node), outcome{State: stateOf(p.world, held.node)}
		if predicted := held.predicted(p.word.Command); predicted != nil {
			before, wrong = *predicted, true
		}
		nodes, snaps = append(nodes, held.node), append(snaps, teleported(&before.State, actual))
		held.began = p.world.Table().Local[held.node.Index]
		restore(p.world, held.node, actual, before.wall)
	}
	if wrong {
		p.player.Counters.Corrections++
	}
	for index := range p.word.Own {
		p.readings = append(p.readings, p.word.Own[index].Readings...)
	}
	p.record(p.word.Command)
	p.replay(nodes, moment)
	for index, held := range p.objects {
		now := &p.world.Table().Local[held.node.Index]
		if held.easing.absorb(&held.began, now); snaps[index] {
			held.easing = noEasing()
		}
		p.world.SetPast(held.node, now.Position, now.Rotation)
	}
}

// replay runs the commands that the server has yet to answer for, but for the present tick's.
func (p *Predictor) replay(nodes []world.Node, moment scripts.Moment) {
	plugins, solid := p.player.Game.Plugins(), false
	for _, node := range nodes {
		solid = solid || p.world.Table().Identity[node.Index].Flags&table.FlagBody != 0
	}
	if solid {
		plugins.Rewind(nodes)
	}
	if p.player.Command-p.word.Command >= protocol.MaxPredicted {
		// The commands have been forgotten, so the player waits where the server last had it.
		p.readings = nil
		return
	}
	flags := protocol.SteerReplayed | protocol.SteerRewound
	for number := p.word.Command + 1; number < p.player.Command; number++ {
		command := p.commands[number%protocol.MaxPredicted]
		command.Flags |= flags
		flags = protocol.SteerReplayed
		if p.steer(command, moment); solid {
			plugins.Rehearse(nodes, moment.Delta)
		}
		p.record(number)
	}
}
