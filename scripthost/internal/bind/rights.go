package bind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/mirror"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// rights keeps the group's `allow` and `max_nodes`, so that a script is refused
// at the line. The host keeps them again, and has the last word.
type rights struct {
	config *protocol.Config
	world  *mirror.Mirror
	// runtime returns that of the running script.
	runtime func() protocol.Runtime
	// unconfined says that the group may change every node, and free that so may every script in it.
	unconfined, free bool
	// scripts holds the paths of the group's scripts.
	scripts map[string]bool
	// made holds the live nodes that the group has spawned, by row. It is known once briefed is set.
	made    map[uint32]value.Node
	briefed bool
	// promised counts the nodes of the spawns that the host has yet to answer.
	promised int
}

func newRights(config *protocol.Config, world *mirror.Mirror, runtime func() protocol.Runtime) *rights {
	kept := &rights{config: config, world: world, runtime: runtime, scripts: map[string]bool{}, made: map[uint32]value.Node{}}
	kept.unconfined = kept.allows(protocol.RightWorld)
	kept.free = kept.unconfined && config.Role == ""
	return kept
}

func (r *rights) allows(right string) bool {
	return r.config.Allow == nil || slices.Contains(r.config.Allow, right)
}

func (r *rights) contained() bool {
	return r.briefed && protocol.Contained(r.config.Allow, r.config.MaxNodes)
}

func (r *rights) catchUp(sources []protocol.Source, changed []uint32) {
	for index := range sources {
		r.scripts[sources[index].Path] = true
	}
	if len(r.made) == 0 {
		return
	}
	for _, row := range changed {
		if !r.world.Alive(r.made[row]) {
			delete(r.made, row)
		}
	}
}

func (r *rights) hear(event protocol.Event) {
	switch {
	case event.Kind == protocol.EventBriefing:
		r.briefed = true
	case event.Kind == protocol.EventMade && r.world.Alive(event.Node):
		r.made[event.Node.Index] = event.Node
	}
}

// require raises unless the group has a right.
func (r *rights) require(thread *lua.LState, right, action string) {
	if !r.allows(right) {
		vm.Raise(thread, "the script group %s may not %s: its `allow` does not list %q", r.config.Group, action, right)
	}
}

// claim raises unless the running script may change a node. What names the call or the field.
func (r *rights) claim(thread *lua.LState, node value.Node, what string) {
	if !r.free {
		r.claimLimited(thread, node, what)
	}
}

func (r *rights) claimLimited(thread *lua.LState, node value.Node, what string) {
	r.claimOwn(thread, node)
	if r.config.Role != "" {
		r.claimPlace(thread, node, what)
	}
}

// claimOwn raises unless the group may change a node.
func (r *rights) claimOwn(thread *lua.LState, node value.Node) {
	if r.unconfined {
		return
	}
	for above := node; !above.IsZero(); above = r.world.Parent(above) {
		if r.made[above.Index] == above {
			return
		}
		for _, script := range r.world.Record(above).Scripts {
			if r.scripts[script.Path] {
				return
			}
		}
	}
	r.require(thread, protocol.RightWorld, "change the node "+value.String(r.world.Record(node).Name).String()+", which is not its own")
}

// requireRoom raises unless max_nodes leaves room for so many more. A worker cannot know, and leaves it to the host.
func (r *rights) requireRoom(thread *lua.LState, nodes int) {
	if live := len(r.made) + r.promised; r.contained() && !r.config.Share.Apart() && live+nodes > r.config.MaxNodes {
		vm.Raise(thread, "the script group %s has %d live nodes, and %d more would pass its `max_nodes` of %d", r.config.Group, live, nodes, r.config.MaxNodes)
	}
}
