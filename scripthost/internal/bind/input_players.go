package bind

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// localPlayers is what input.player returns: for each player, a table of all that `input` has.
type localPlayers struct {
	libraries [protocol.LocalPlayers]*vm.Library
	// highest is the highest number that a script has asked for.
	highest int
	// seen is what controlsOf last returned for a player after the first.
	seen protocol.Controls
}

// bindPlayers comes before any other function of `input` is bound.
func (b *Bindings) bindPlayers() {
	var tables [protocol.LocalPlayers]lua.LValue
	for index := range tables {
		b.players.libraries[index], tables[index] = b.State.PrivateLibrary(fmt.Sprintf("input.player(%d)", index+1))
	}
	b.players.highest = 1
	b.inputFunction("input.player", func(call call) int {
		for index, table := range tables {
			if call.argument(0) == lua.LNumber(index+1) {
				b.players.highest = max(b.players.highest, index+1)
				return call.result(table)
			}
		}
		call.refuse(0, fmt.Sprintf("a whole number from 1 to %d", protocol.LocalPlayers))
		return 0
	})
}

// inputFunction binds a function of `input`, and its namesake in each player's table.
func (b *Bindings) inputFunction(name string, body func(call call) int) {
	personal := func(call call) int {
		if call.player > 1 && call.steered() {
			vm.Raise(call.thread, "%s: a control script in a room has only the input of the player who controls its node, and no local player %d", name, call.player)
		}
		return body(call)
	}
	for index, library := range b.players.libraries {
		bound := &signature{bindings: b, name: name, params: b.unbound[name].params, player: index + 1}
		library.Set(strings.TrimPrefix(name, "input."), b.callable(bound, personal))
	}
	b.function(name, body)
}

// controlsOf returns the pass's controls as a player has them, until the next call. Player 0 is the first.
func (b *Bindings) controlsOf(player int) *protocol.Controls {
	if player <= 1 {
		return &b.Pass.Input.Controls
	}
	b.players.seen = b.Pass.Input.SeenBy(player)
	return &b.players.seen
}

func (c call) controls() *protocol.Controls {
	return c.bindings.controlsOf(c.player)
}
