package editing

import (
	"cmp"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/bind"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/convert"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/memory"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/stdlib"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vector"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// runtime is one set of globals, which lasts from entry to entry.
type runtime struct {
	*link
	state   *vm.State
	values  *convert.Converter
	globals *vm.Environment
	// lent holds the functions that the editor may call, by ticket.
	lent    map[uint32]*lua.LFunction
	tickets uint32
	modules modules
	// spent is why the memory limit has given up on these globals, or "".
	spent string
}

func newRuntime(setup *protocol.EditorSetup, editor *link) (*runtime, error) {
	state := vm.New(&editor.interrupt)
	stdlib.Open(state)
	object.Install(state)
	r := &runtime{link: editor, state: state, lent: map[uint32]*lua.LFunction{}}
	r.values = &convert.Converter{State: state, Vectors: vector.NewMaker(false)}
	if err := bind.InstallLibrary(r.values); err != nil {
		return nil, err
	}
	r.globals = state.NewEnvironment(setup.Seed, 0)
	r.install(setup)
	return r, nil
}

// receive returns the editor's next message that needs an answer.
func (r *runtime) receive() *protocol.EditorMessage {
	for {
		message := <-r.inbox
		if message.Kind != protocol.EditorForget {
			return message
		}
		delete(r.lent, message.Ticket)
	}
}

func (r *runtime) answer(request *protocol.EditorMessage) {
	finished := protocol.EditorMessage{Kind: protocol.EditorFinished}
	r.modules.fresh, r.modules.loading = false, nil
	var failure *vm.Error
	if request.Kind == protocol.EditorInvoke {
		failure = r.protect(func(thread *lua.LState) {
			thread.Call(r.pushCall(thread, request), 1)
			finished.Values = []value.Value{value.Bool(lua.LVAsBool(thread.Get(-1)))}
		})
	} else {
		failure = r.run(request)
	}
	if failure != nil {
		finished.Name, finished.Line, finished.Trace = failure.File, uint32(failure.Line), failure.Trace
		finished.Text = cmp.Or(failure.Message, emptyError)
	}
	if err := r.state.EndPass(); err != nil || r.spent != "" {
		r.tell(protocol.EditorMessage{Kind: protocol.EditorSpent, Text: cmp.Or(r.spent, "there is not enough memory")})
		return
	}
	if request.Kind == protocol.EditorEntry {
		r.tell(protocol.EditorMessage{Kind: protocol.EditorNames, Values: r.names()})
	}
	r.tell(finished)
}

const emptyError = "an error with no message"

func (r *runtime) protect(work func(thread *lua.LState)) *vm.Error {
	return r.state.Call(r.globals, r.state.NewFunction(func(thread *lua.LState) int {
		work(thread)
		return 0
	}))
}

// run takes an entry for an expression if it can be one.
func (r *runtime) run(request *protocol.EditorMessage) *vm.Error {
	var chunk *vm.Chunk
	if request.Kind == protocol.EditorEntry {
		chunk, _ = r.state.Compile(request.Name, "return "+request.Text)
	}
	if chunk == nil {
		var failure *vm.Error
		if chunk, failure = r.state.Compile(request.Name, request.Text); failure != nil {
			return failure
		}
	}
	return r.protect(func(thread *lua.LState) {
		below := thread.GetTop()
		thread.Push(r.state.Instantiate(chunk, r.globals))
		thread.Call(0, lua.MultRet)
		if thread.GetTop() == below || request.Kind != protocol.EditorEntry {
			return
		}
		shown := printer{state: r.state, thread: thread}
		var texts []string
		for place := below + 1; place <= thread.GetTop() && shown.written <= protocol.MaxEditorText; place++ {
			texts = append(texts, shown.spell(thread.Get(place), 0))
		}
		r.tell(protocol.EditorMessage{Kind: protocol.EditorShow, Text: strings.Join(texts, ", ")})
	})
}

// pushCall pushes a lent function and its arguments, and returns how many of those there are.
func (r *runtime) pushCall(thread *lua.LState, request *protocol.EditorMessage) int {
	if function := r.lent[request.Ticket]; function != nil {
		thread.Push(function)
	} else {
		thread.Push(lua.LNil)
	}
	for _, argument := range request.Values {
		thread.Push(r.values.ToLua(argument))
	}
	return len(request.Values)
}

// Lend keeps a function for the editor to call.
func (r *runtime) Lend(function *lua.LFunction) value.Value {
	r.tickets++
	r.lent[r.tickets] = function
	return value.Function(r.tickets)
}

func (r *runtime) limitMemory(megabytes int) {
	r.state.SetKeepers(holdings{r})
	r.state.LimitMemory(vm.MemoryLimit{Bytes: megabytes * memory.Megabyte, Setting: "that `script_memory_mb` sets"})
}

// holdings shows the memory limit all of the editor's Lua as one script.
type holdings struct {
	*runtime
}

const onlyKeeper vm.Keeper = 1

func (h holdings) Declare(census *vm.Census) {
	if h.spent != "" {
		return
	}
	census.Root(onlyKeeper, h.globals)
	for _, function := range h.lent {
		census.Hold(onlyKeeper, function)
	}
	for _, result := range h.modules.results {
		census.Hold(onlyKeeper, result)
	}
}

func (holdings) Running() vm.Keeper { return onlyKeeper }

// Stop frees nothing, since the process is to be replaced.
func (h holdings) Stop(_ vm.Keeper, reason string) { h.spent = reason }

func (holdings) Excuse(time.Duration) {}
