package bind

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// runtime returns where the calling script is running.
func (c call) runtime() protocol.Runtime {
	return c.bindings.Scheduler.Runtime()
}

// steered reports whether the caller is a control script in a room, on either side.
func (c call) steered() bool {
	return c.bindings.Scheduler.Current().Steered()
}

// demand raises unless the caller is in a runtime. It returns false where prediction
// makes a call that is for authority, which is then to do nothing.
func (c call) demand(needed protocol.Runtime) bool {
	if needed == protocol.RuntimePresentation {
		return c.bindings.admit(c.thread, c.name, protocol.DutyPresentation)
	}
	return c.bindings.admit(c.thread, c.name, protocol.DutyAuthority)
}

func (b *Bindings) admit(thread *lua.LState, name string, duty protocol.Duty) bool {
	effective, err := b.Scheduler.Runtime().Admits(name, duty)
	if err != nil {
		vm.Raise(thread, "%v", err)
	}
	return effective
}

// guarded holds a function to its duty. In solo play it is the function itself.
func (b *Bindings) guarded(name string, function lua.LGFunction) lua.LGFunction {
	duty := protocol.DutyOf(name)
	if b.Config.Role == "" || duty == protocol.DutyAny {
		return function
	}
	return func(thread *lua.LState) int {
		if !b.admit(thread, name, duty) {
			return 0
		}
		return function(thread)
	}
}

// guardClock keeps the time of day from control scripts, since the two sides would not read the same.
func (b *Bindings) guardClock() {
	library, err := b.State.Library("os")
	if b.Config.Role == "" || err != nil {
		return
	}
	for _, name := range [...]string{"time", "clock", "date", "difftime"} {
		open, _ := library.Get(name).(*lua.LFunction)
		library.Set(name, b.State.NewFunction(func(thread *lua.LState) int {
			if b.Scheduler.Current().Steered() {
				vm.Raise(thread, "os.%s cannot be used in a control script (here in the %s runtime), which must give the same result on the server and in prediction; add up the time that update is given",
					name, b.Scheduler.Runtime())
			}
			return open.GFunction(thread)
		}))
	}
}

// claimPlace raises unless the running script's runtime may change a node. What prediction does to
// the server's other nodes passes, and the host drops it.
func (r *rights) claimPlace(thread *lua.LState, node value.Node, what string) {
	switch runtime := r.runtime(); {
	case runtime == protocol.RuntimePresentation && !protocol.Presented(r.world, node):
		r.refusePlace(thread, node, what, protocol.RuntimeAuthority)
	case runtime != protocol.RuntimePresentation && protocol.Screened(node, r.world.Record(node)):
		r.refusePlace(thread, node, what, protocol.RuntimePresentation)
	}
}

// claimComponent is claim for a change to one of a node's components.
func (r *rights) claimComponent(thread *lua.LState, node value.Node, component, what string) {
	switch runtime := r.runtime(); {
	case runtime == protocol.RuntimePresentation && protocol.Shown(component):
		r.claimOwn(thread, node)
	case runtime != protocol.RuntimeSolo && protocol.OnlyShown(component):
		r.refusePlace(thread, node, what, protocol.RuntimePresentation)
	default:
		r.claim(thread, node, what)
	}
}

func (r *rights) refusePlace(thread *lua.LState, node value.Node, what string, needed protocol.Runtime) {
	vm.Raise(thread, "%v", r.runtime().Refusal(what+" on "+value.String(r.world.Record(node).Name).String(), needed))
}

// predictable reports whether prediction carries out a command: only what shapes its own body does.
func predictable(command *protocol.Command, own value.Node) bool {
	return command.Kind == protocol.CommandSetComponent && command.Node == own && command.Name == "RigidBody"
}

// admitted says whether a call that changes a plugin is made from the running script's runtime, and raises if it is refused.
func (r *remote) admitted(thread *lua.LState) bool {
	runtime, name := r.Scheduler.Runtime(), r.declared.Name
	if r.slot == "" || runtime == protocol.RuntimeSolo || runtime == protocol.RuntimeAuthority || !protocol.Changes(r.declared, r.request.Arguments) {
		return true
	}
	var subject value.Node
	if len(r.request.Arguments) > 0 && protocol.IsPush(name) {
		subject = r.request.Arguments[0].Node()
	}
	switch {
	case runtime == protocol.RuntimePrediction:
		return subject == r.Scheduler.Current().Node
	case !subject.IsZero() && subject.Index <= protocol.LocalRows:
		return true
	case strings.HasPrefix(name, "terrain."):
		r.warn(thread, []value.Value{value.String("nothing was done: in a room the server edits the terrain, and its edits reach every player")})
		return false
	default:
		return r.admit(thread, name, protocol.DutyAuthority)
	}
}
