package bind

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/instance"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// rebuildPatience is how long the mirror may be rebuilt on every frame before that is reported, in seconds.
const rebuildPatience = 0.5

// worldBindings is the part of the API that reads and changes nodes.
type worldBindings struct {
	*Bindings
	rights *rights
	// chained is the instance, if any, that is in the callback of a spawn made during its setup.
	chained *instance.Instance
}

func (b *Bindings) bindWorld() *worldBindings {
	w := &worldBindings{Bindings: b, rights: newRights(b.Config, b.World, b.Scheduler.Runtime)}
	b.listeners = append(b.listeners, w.rights.hear)
	rebuilds := rebuildWatch{Bindings: b}
	scenes := &scenes{worldBindings: w}
	b.World.OnBegin = func(changed []uint32) {
		w.chained = nil
		w.rights.catchUp(b.Pass.Sources, changed)
		scenes.forgetReloaded(b.Pass.Sources)
		rebuilds.look()
	}
	w.bindNodes()
	w.bindPlacing()
	w.bindBodies()
	w.bindTree()
	w.bindLabels()
	w.bindComponents()
	w.bindSpawning()
	w.bindAnimation()
	w.bindParticles()
	scenes.bind()
	return w
}

// ask queues a command in the name of the code that is running on a thread.
func (w *worldBindings) ask(thread *lua.LState, command protocol.Command) {
	if w.Scheduler.Runtime() == protocol.RuntimePrediction && !predictable(&command, w.Scheduler.Current().Node) {
		return
	}
	command.Origin = w.Scheduler.Origin(vm.Caller(thread))
	command.Owner = w.Scheduler.Current().Node
	command.Maker = w.Scheduler.Current().Script.ID
	command.Setup = w.inSetup()
	if err := w.Host.Queue(&command); err != nil {
		vm.Raise(thread, "%v", err)
	}
}

func (w *worldBindings) inSetup() bool {
	return w.Scheduler.InSetup() || w.chained == w.Scheduler.Current()
}

// reader binds a method of a live node under each of its names.
func (w *worldBindings) reader(body func(call call, node value.Node) int, names ...string) {
	for _, name := range names {
		w.method(w.Nodes.Class, name, func(call call) int { return body(call, asHandle(call.self()).Live(call.thread)) })
	}
}

// writer binds a method that changes a live node.
func (w *worldBindings) writer(body func(call call, node value.Node) int, name string) {
	w.reader(func(call call, node value.Node) int {
		w.rights.claim(call.thread, node, call.name)
		return body(call, node)
	}, name)
}

// dresser binds a method that changes one of a live node's components.
func (w *worldBindings) dresser(component string, body func(call call, node value.Node) int, name string) {
	w.reader(func(call call, node value.Node) int {
		w.rights.claimComponent(call.thread, node, component, call.name)
		return body(call, node)
	}, name)
}

// nodeField binds a field that raises on a stale handle. It is read-only if set is nil.
// A setter must read its assignment before it edits the world, so that a refused one changes nothing.
func (w *worldBindings) nodeField(name string, get getter, set setter) {
	member := object.Member{Get: func(thread *lua.LState, self object.Value) lua.LValue {
		return get(asHandle(self).Live(thread))
	}}
	if set != nil {
		member.Set = func(thread *lua.LState, self object.Value, to lua.LValue) {
			node := asHandle(self).Live(thread)
			w.rights.claim(thread, node, name)
			set(node, assignment{thread, name, to})
		}
	}
	w.field(w.Nodes.Class, name, member)
}

// rebuildWatch reports, once for each run of such frames, that the mirror is rebuilt on every one.
type rebuildWatch struct {
	*Bindings
	seen      uint64
	lastFrame uint64
	since     float64
	reported  bool
}

func (r *rebuildWatch) look() {
	counters := &r.World.Counters
	if counters.Rebuilds == r.seen || r.Config.Share.Worker > 0 {
		return
	}
	if r.seen == 0 || r.Pass.Frame > r.lastFrame+1 {
		r.since = r.Pass.Time
		r.reported = false
	}
	r.seen = counters.Rebuilds
	r.lastFrame = r.Pass.Frame
	if !r.reported && r.Pass.Time-r.since >= rebuildPatience {
		r.reported = true
		r.Host.Log(protocol.Log{Level: protocol.LevelWarn, Message: fmt.Sprintf(
			"the scripts' copy of the scene has been rebuilt on every frame for half a second, at a cost that grows with the whole scene: %s",
			counters.Cause)})
	}
}
