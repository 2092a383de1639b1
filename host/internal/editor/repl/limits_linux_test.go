package repl_test

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestAnInterruptKeepsEditsAndGlobals(t *testing.T) {
	d := newDesk(t)
	for index, loop := range []string{"", "pcall(function() while true do end end)", "pcall(editor.selected)", "pcall(editor.wait, 100000)"} {
		d.Enter("entry", fmt.Sprintf("kept = %d editor.create() while true do %s end", index, loop))
		d.until("the node", func() bool { return d.scene.Count() == 4+index })
		d.Interrupt()
		if shown := d.finish(); shown != "error: entry:1: interrupted" {
			t.Errorf("%q ended with %q", loop, shown)
		}
		d.expect("kept", fmt.Sprint(index))
	}
}

func TestAHogIsRefusedAndTheNextEntryWorks(t *testing.T) {
	d := newDesk(t)
	d.expectIn(`kept = 1 return ("x"):rep(1 << 30)`, "not enough memory")
	d.expect("kept", "1")
	d.expectIn(`editor.create() hoard = {} while true do pcall(function() while true do hoard[#hoard + 1] = { 1, 2, 3 } end end) end`, "memory")
	d.expect("#editor.findAll()", "4")
}

func TestALostProcessCostsNoEdit(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGSTOP} {
		d := newDesk(t)
		d.Enter("entry", raiseCommand+" editor.create() while true do end")
		d.until("the node", func() bool { return d.scene.Count() == 4 })
		d.must(syscall.Kill(d.PID(), signal))
		if signal == syscall.SIGSTOP {
			d.Interrupt()
		}
		if shown := d.finish(); !strings.Contains(shown, "is lost") {
			t.Errorf("after %v it ended with %q", signal, shown)
		}
		d.expect(`#editor.findAll(), editor.run("raise").reason, editor.undo().outcome`, `4, "commandMissing", "committed"`)
	}
}

func TestTheProcessIsConfined(t *testing.T) {
	d := newDesk(t)
	d.expect("1", "1")
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", d.PID()))
	d.must(err)
	for _, line := range []string{"Seccomp:\t2", "NoNewPrivs:\t1"} {
		if !strings.Contains(string(status), line) {
			t.Errorf("its status lacks %q", line)
		}
	}
}
