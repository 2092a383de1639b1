package differential

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/stdlib"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
)

const (
	// patience turns a program that a fault has made endless into a failure.
	patience = 20 * time.Second
	// mostReported is how many differences one batch shows.
	mostReported = 12
)

type program struct {
	name, source string
}

// compare fails the test for each program whose two outputs differ.
func compare(t *testing.T, programs []program) {
	t.Helper()
	if len(programs) == 0 {
		t.Fatal("there are no programs to compare")
	}
	ours := newInterpreter()
	differences := 0
	for place, want := range runReference(t, programs) {
		current := programs[place]
		if want == "" || want == notCompiled && !strings.Contains(current.name, "refused") {
			t.Errorf("%s checks nothing, for lua5.4 gives %q:\n%s", current.name, want, current.source)
		}
		if got := ours.run(current.source); got != want {
			if differences++; differences <= mostReported {
				t.Errorf("%s\n%s%s", current.name, describeDifference(got, want), listing(t, current.source))
			}
		}
	}
	if differences > 0 {
		t.Errorf("%d of %d programs differ", differences, len(programs))
	}
}

// listing shows a short program, and a long one only under -v.
func listing(t *testing.T, source string) string {
	t.Helper()
	if len(source) > 200 && !testing.Verbose() {
		return ""
	}
	return "\n" + source
}

func describeDifference(got, want string) string {
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	line := 0
	for line < min(len(gotLines), len(wantLines))-1 && gotLines[line] == wantLines[line] {
		line++
	}
	return fmt.Sprintf("line %d of the output\n  ours:   %.300q\n  lua5.4: %.300q", line+1, gotLines[line], wantLines[line])
}

func runReference(t *testing.T, programs []program) []string {
	t.Helper()
	if _, err := exec.LookPath("lua5.4"); err != nil {
		t.Fatalf("this test compares with the reference interpreter; install the package lua5.4: %v", err)
	}
	var input []byte
	for _, next := range programs {
		input = append(binary.LittleEndian.AppendUint32(input, uint32(len(next.source))), next.source...)
	}
	command := exec.CommandContext(t.Context(), "lua5.4", "-E", "reference.lua")
	command.Env = []string{"TZ=UTC"}
	command.Stdin = bytes.NewReader(input)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("lua5.4 failed: %v", err)
	}
	outputs := make([]string, len(programs))
	for place := range outputs {
		end := 4 + binary.LittleEndian.Uint32(output)
		outputs[place], output = string(output[4:end]), output[end:]
	}
	return outputs
}

const notCompiled = "does not compile\n"

// interpreter is our side of reference.lua.
type interpreter struct {
	state     *vm.State
	interrupt atomic.Uint32
	output    strings.Builder
}

func newInterpreter() *interpreter {
	ours := &interpreter{}
	ours.state = vm.New(&ours.interrupt)
	stdlib.Open(ours.state)
	ours.state.Share("print", ours.state.NewFunction(ours.print))
	return ours
}

func (i *interpreter) print(thread *lua.LState) int {
	words := make([]string, thread.GetTop())
	for place := range words {
		held := thread.Get(place + 1)
		if held == lua.LNumber(0) {
			held = lua.LNumber(0)
		}
		words[place] = i.state.ToString(thread, held)
	}
	fmt.Fprintln(&i.output, strings.Join(words, "\t"))
	return 0
}

func (i *interpreter) run(source string) string {
	chunk, failure := i.state.Compile("case", source)
	if failure != nil {
		return notCompiled
	}
	i.output.Reset()
	i.interrupt.Store(0)
	defer time.AfterFunc(patience, func() { i.interrupt.Store(1) }).Stop()
	environment := i.state.NewEnvironment(1, 2)
	defer i.state.Release(environment)
	if failure := i.state.Call(environment, i.state.Instantiate(chunk, environment)); failure != nil {
		fmt.Fprintln(&i.output, "raised:", failure.Message)
	}
	return i.output.String()
}
