package stdlib_test

import (
	"sync/atomic"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/stdlib"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
)

type soleKeeper struct {
	vm.Keepers
	globals *vm.Environment
}

func (k soleKeeper) Declare(census *vm.Census) { census.Root(1, k.globals) }

func TestTheSubjectOfAnIteratorCountsForItsKeeper(t *testing.T) {
	state := vm.New(new(atomic.Uint32))
	stdlib.Open(state)
	globals := state.NewEnvironment(0, 0)
	state.SetKeepers(soleKeeper{globals: globals})
	chunk, failure := state.Compile("test.lua", `words = ("word "):rep(1 << 20):gmatch("%a+")`)
	if failure == nil {
		failure = state.Call(globals, state.Instantiate(chunk, globals))
	}
	if failure != nil {
		t.Fatal(failure)
	}
	if kept := state.Weigh()[1]; kept>>20 != 5 {
		t.Errorf("the script keeps %d bytes, want 5 MB", kept)
	}
}
