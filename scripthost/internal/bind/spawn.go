package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/instance"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// longestFileName is the longest that the name of a prefab or a scene can be.
const longestFileName = 255

// maxKnownSizes bounds the prefabs whose sizes are remembered.
const maxKnownSizes = 4096

// maxTicket is where the numbering of spawns starts again, which leaves room in 32 bits for 64 workers.
const maxTicket = 1<<26 - 1

// spawner remembers each spawn that needs an answer until the host has given it.
type spawner struct {
	*worldBindings
	lastTicket uint32
	awaited    map[uint32]awaitedSpawn
	// sizes holds how many nodes each prefab had when it was last spawned.
	sizes map[string]int
	// openChain and closeChain run before and after the callback of a spawn made during setup.
	openChain, closeChain *lua.LFunction
}

type awaitedSpawn struct {
	owner *instance.Instance
	// done is nil if only the count of nodes is awaited.
	done   *lua.LFunction
	setup  bool
	prefab string
	nodes  int
}

func (w *worldBindings) bindSpawning() {
	spawns := &spawner{worldBindings: w, awaited: map[uint32]awaitedSpawn{}, sizes: map[string]int{}}
	spawns.openChain = w.State.NewFunction(func(*lua.LState) int {
		w.chained = w.Scheduler.Current()
		return 0
	})
	spawns.closeChain = w.State.NewFunction(func(*lua.LState) int {
		w.chained = nil
		return 0
	})
	w.listeners = append(w.listeners, spawns.answer)
	w.function("spawn", spawns.spawn)
	w.function("createNode", spawns.createNode)
	w.function("destroy", func(call call) int { return w.destroy(call, call.node(0)) })
	w.reader(w.destroy, "destroy")
}

func (w *worldBindings) destroy(call call, node value.Node) int {
	w.rights.claim(call.thread, node, call.name)
	w.ask(call.thread, protocol.Command{Kind: protocol.CommandDestroy, Node: node})
	return 0
}

// fileName reads the name of a prefab or a scene from the first argument.
func (c call) fileName(folder string) string {
	name := c.text(0)
	if name == "" || len(name) > longestFileName {
		c.refuse(0, "the name of a file in "+folder+"/, without .scene.json")
	}
	return name
}

func (s *spawner) spawn(call call) int {
	command := protocol.Command{Kind: protocol.CommandSpawn, Name: call.fileName("prefabs")}
	if call.given(1) {
		command.Data = value.Vector(s.point(call, 1))
	}
	command.Node = s.parentAt(call, 3)
	return s.request(call, command, 2, awaitedSpawn{prefab: command.Name, nodes: max(s.sizes[command.Name], 1)})
}

func (s *spawner) createNode(call call) int {
	command := protocol.Command{Kind: protocol.CommandCreate, Name: call.label(0)}
	if _, skipsParent := call.argument(1).(*lua.LFunction); skipsParent {
		return s.request(call, command, 1, awaitedSpawn{nodes: 1})
	}
	command.Node = s.parentAt(call, 1)
	return s.request(call, command, 2, awaitedSpawn{nodes: 1})
}

// request queues a spawn whose callback, if it has one, is the argument at a place.
func (s *spawner) request(call call, command protocol.Command, callbackPlace int, awaited awaitedSpawn) int {
	if call.given(callbackPlace) {
		awaited.done = call.callback(callbackPlace)
	}
	s.rights.require(call.thread, protocol.RightSpawn, "make nodes")
	s.rights.requireRoom(call.thread, awaited.nodes)
	if awaited.done == nil && !s.rights.contained() {
		s.ask(call.thread, command)
		return 0
	}
	// Every worker hears every answer, so no two use one ticket.
	share := s.Config.Share
	s.lastTicket = s.lastTicket%maxTicket + 1
	command.Ticket = s.lastTicket*max(share.Workers, 1) + share.Worker
	s.ask(call.thread, command)
	awaited.owner = s.Scheduler.Current()
	awaited.setup = s.inSetup()
	s.awaited[command.Ticket] = awaited
	s.rights.promised += awaited.nodes
	return 0
}

func (s *spawner) answer(event protocol.Event) {
	awaited, found := s.awaited[event.Ticket]
	if event.Kind != protocol.EventSpawned || !found {
		return
	}
	delete(s.awaited, event.Ticket)
	s.rights.promised -= awaited.nodes
	if len(s.sizes) < maxKnownSizes {
		s.sizes[awaited.prefab] = event.Data.Int()
	}
	if awaited.done == nil || !s.World.Alive(event.Node) {
		return
	}
	if awaited.setup {
		s.Scheduler.Defer(awaited.owner, s.openChain)
		defer s.Scheduler.Defer(awaited.owner, s.closeChain)
	}
	s.Scheduler.Defer(awaited.owner, awaited.done, s.Nodes.Of(event.Node))
}
