package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/instance"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// longestPrefabName is the longest that a file's name can be.
const longestPrefabName = 255

// spawner remembers the callback of each spawn until the host has answered it.
type spawner struct {
	*Bindings
	lastTicket uint32
	awaited    map[uint32]awaitedSpawn
}

type awaitedSpawn struct {
	owner *instance.Instance
	done  *lua.LFunction
}

func (b *Bindings) bindSpawning() {
	spawns := &spawner{Bindings: b, awaited: map[uint32]awaitedSpawn{}}
	b.listeners = append(b.listeners, spawns.answer)
	b.function("spawn", spawns.spawn)
	b.function("destroy", func(call call) int { return destroy(call, call.node(0)) })
	b.method(b.Nodes.Class, "destroy", func(call call) int { return destroy(call, asHandle(call.self()).Live(call.thread)) })
}

func destroy(call call, node value.Node) int {
	call.queue(protocol.Command{Kind: protocol.CommandDestroy, Node: node})
	return 0
}

func (s *spawner) spawn(call call) int {
	command := protocol.Command{Kind: protocol.CommandSpawn, Name: call.text(0)}
	if command.Name == "" || len(command.Name) > longestPrefabName {
		call.refuse(0, "the name of a file in prefabs/, without .scene.json")
	}
	if call.given(1) {
		position := call.vector(1)
		if !position.Sane() {
			call.refuse(1, decl.Vector().Accepts())
		}
		command.Data = value.Vector(position)
	}
	if call.given(3) {
		command.Node = call.node(3)
	}
	if !call.given(2) {
		call.queue(command)
		return 0
	}
	done := call.callback(2)
	s.lastTicket = max(s.lastTicket+1, 1)
	command.Ticket = s.lastTicket
	call.queue(command)
	s.awaited[command.Ticket] = awaitedSpawn{s.Scheduler.Current(), done}
	return 0
}

func (s *spawner) answer(event protocol.Event) {
	if event.Kind != protocol.EventSpawned {
		return
	}
	if awaited, ok := s.awaited[event.Ticket]; ok && s.World.Alive(event.Node) {
		s.Scheduler.Defer(awaited.owner, awaited.done, s.Nodes.Of(event.Node))
	}
	delete(s.awaited, event.Ticket)
}
