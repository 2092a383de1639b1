package windowtest

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/display"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/report"
)

const (
	screenWidth, screenHeight = 1280, 800
	// patience ends a wait that will never be met, while there is still time to say what was on the screen.
	patience = 3 * time.Minute
)

// desk is a user at an X server of their own, with one project and a home folder.
type desk struct {
	t       testing.TB
	project string
	home    string
	display string
	env     []string
	editor  *exec.Cmd
	ended   chan struct{}
	// seen is the report that ended the last wait.
	seen report.Frame
}

// newDesk writes a project: a copy of an example in configs unless that is "", and then the given files.
func newDesk(t testing.TB, example string, files map[string]string) *desk {
	t.Helper()
	d := &desk{t: t, project: t.TempDir(), home: t.TempDir()}
	if example != "" {
		d.must(os.CopyFS(d.project, os.DirFS(filepath.Join("../../../../configs", example))))
	}
	for name, text := range files {
		d.write(name, text)
	}
	server, err := display.Start(screenWidth, screenHeight)
	d.must(err)
	t.Cleanup(server.Close)
	d.display = server.Name()
	d.env = append(os.Environ(), "DISPLAY="+server.Name(), report.Variable+"="+filepath.Join(d.home, "report.json"), "LC_ALL=C.UTF-8")
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"} {
		d.env = append(d.env, name+"="+d.home)
	}
	t.Cleanup(func() {
		if t.Failed() {
			d.shot(t.Name())
			log, _ := os.ReadFile(filepath.Join(d.home, "log"))
			t.Logf("the editor wrote:\n%s", log)
		}
		d.kill()
	})
	return d
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) write(name, text string) {
	d.t.Helper()
	path := filepath.Join(d.project, name)
	d.must(os.MkdirAll(filepath.Dir(path), 0o700))
	d.must(os.WriteFile(path, []byte(text), 0o600))
}

func (d *desk) read(name string) string {
	d.t.Helper()
	text, err := os.ReadFile(filepath.Join(d.project, name))
	d.must(err)
	return string(text)
}

// open runs `bulkhead edit`, and gives its window the keyboard.
func (d *desk) open(arguments ...string) {
	d.t.Helper()
	_ = os.Remove(filepath.Join(d.home, "report.json"))
	log, err := os.Create(filepath.Join(d.home, "log"))
	d.must(err)
	defer func() { _ = log.Close() }()
	editor, ended := exec.Command(filepath.Join(binaries, "bulkhead"), append([]string{"edit", d.project}, arguments...)...), make(chan struct{})
	editor.Env, editor.Stdout, editor.Stderr = d.env, log, log
	d.must(editor.Start())
	d.editor, d.ended = editor, ended
	go func() {
		_ = editor.Wait()
		close(ended)
	}()
	d.await("the first frames", func(frame report.Frame) bool { return frame.Number > 3 && frame.Facts["settled"] == "true" })
	d.xdotool("search", "--sync", "--onlyvisible", "--name", "Bulkhead", "windowmove", "%1", "0", "0", "windowfocus", "--sync", "%1")
}

// kill ends the editor as a crash would.
func (d *desk) kill() {
	if d.editor != nil {
		_ = d.editor.Process.Kill()
		<-d.ended
	}
}

// awaitExit waits for the editor to end of its own accord, and well.
func (d *desk) awaitExit() {
	d.t.Helper()
	select {
	case <-d.ended:
	case <-time.After(patience):
		d.t.Fatal("the editor did not end")
	}
	if !d.editor.ProcessState.Success() {
		d.t.Fatalf("the editor ended with %v", d.editor.ProcessState)
	}
}

func (d *desk) await(what string, met func(report.Frame) bool) {
	d.t.Helper()
	for began := time.Now(); time.Since(began) < patience; {
		d.seen = report.Frame{}
		if text, err := os.ReadFile(filepath.Join(d.home, "report.json")); err == nil && json.Unmarshal(text, &d.seen) == nil && met(d.seen) {
			return
		}
		select {
		case <-d.ended:
			d.t.Fatalf("the editor ended with %v before %s", d.editor.ProcessState, what)
		case <-time.After(15 * time.Millisecond):
		}
	}
	d.t.Fatalf("never saw %s\nfacts: %q\nwidgets: %q", what, d.seen.Facts, slices.Sorted(maps.Keys(d.seen.Widgets)))
}

// expect waits until a fact reads as wanted.
func (d *desk) expect(fact string, want any) {
	d.t.Helper()
	d.await(fmt.Sprintf("%s = %v", fact, want), func(frame report.Frame) bool { return frame.Facts[fact] == fmt.Sprint(want) })
}

// expectIn waits until a fact holds some text.
func (d *desk) expectIn(fact, part string) {
	d.t.Helper()
	d.await(fmt.Sprintf("%q in %s", part, fact), func(frame report.Frame) bool { return strings.Contains(frame.Facts[fact], part) })
}

// find waits until a widget is in sight and has stopped moving, and returns where.
func (d *desk) find(widget string) report.Rect {
	d.t.Helper()
	var earlier report.Frame
	d.await(widget, func(frame report.Frame) bool {
		rect, shown := frame.Widgets[widget]
		still := shown && frame.Number > earlier.Number && earlier.Widgets[widget] == rect
		earlier = frame
		return still
	})
	return d.seen.Widgets[widget]
}

// gone waits until a widget is out of sight.
func (d *desk) gone(widget string) {
	d.t.Helper()
	d.await("the end of "+widget, func(frame report.Frame) bool { return frame.Widgets[widget] == report.Rect{} })
}

// settle waits until ImGui has had all the input that was sent.
func (d *desk) settle() {
	d.t.Helper()
	first := 0
	d.await("the input being taken", func(frame report.Frame) bool {
		if first == 0 {
			first = frame.Number
		}
		return frame.Number > first+2 && frame.Facts["queued events"] == "0"
	})
}

func (d *desk) xdotool(arguments ...string) {
	d.t.Helper()
	command := exec.Command("xdotool", arguments...)
	command.Env = d.env
	if output, err := command.CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %v: %v\n%s", arguments, err, output)
	}
}

func (d *desk) moveTo(x, y float32) {
	d.t.Helper()
	d.xdotool("mousemove", strconv.Itoa(int(x)), strconv.Itoa(int(y)))
}

// hover puts the pointer on a widget. It follows one that input still on its way has moved.
func (d *desk) hover(widget string) {
	d.t.Helper()
	for began := time.Now(); time.Since(began) < patience; {
		rect := d.find(widget)
		x, y := (rect.Left+rect.Right)/2, (rect.Top+rect.Bottom)/2
		d.moveTo(x, y)
		d.settle()
		if now, shown := d.seen.Widgets[widget]; shown && now.Left <= x && x <= now.Right && now.Top <= y && y <= now.Bottom {
			return
		}
	}
	d.t.Fatalf("%s keeps moving from under the pointer", widget)
}

// click clicks each widget in turn, as on the way down a menu.
func (d *desk) click(widgets ...string) {
	d.t.Helper()
	for _, widget := range widgets {
		d.hover(widget)
		d.xdotool("click", "1")
	}
}

func (d *desk) doubleClick(widget string) {
	d.t.Helper()
	d.hover(widget)
	d.xdotool("click", "--repeat", "2", "--delay", "1", "1")
}

// rightClick opens a widget's menu.
func (d *desk) rightClick(widget string) {
	d.t.Helper()
	d.hover(widget)
	d.xdotool("click", "3")
}

// clickWith clicks a widget while a key is held.
func (d *desk) clickWith(key, widget string) {
	d.t.Helper()
	d.xdotool("keydown", key)
	d.click(widget)
	d.settle()
	d.xdotool("keyup", key)
}

// drag takes one widget to the middle of another.
func (d *desk) drag(from, to string) {
	d.t.Helper()
	d.dragTo(from, func() { d.hover(to) })
}

// dragTo takes a widget to wherever move puts the pointer.
func (d *desk) dragTo(from string, move func()) {
	d.t.Helper()
	d.hover(from)
	d.xdotool("mousedown", "1")
	d.settle()
	d.xdotool("mousemove_relative", "12", "0")
	d.settle()
	move()
	d.settle()
	d.xdotool("mouseup", "1")
}

// press presses keys by their X names, such as "ctrl+s" and "Return".
func (d *desk) press(keys ...string) {
	d.t.Helper()
	d.xdotool(append([]string{"key"}, keys...)...)
}

// enter waits for a text field to have the keyboard, replaces its text, and presses Enter.
func (d *desk) enter(text string) {
	d.t.Helper()
	d.settle()
	d.expect("typing", true)
	d.press("ctrl+a")
	d.xdotool("type", "--", text)
	d.press("Return")
	d.settle()
}

// run runs a command from the palette.
func (d *desk) run(title string) {
	d.t.Helper()
	d.press("ctrl+shift+p")
	d.find("palette")
	d.enter(title)
}

// shot writes a picture of the window, if BULKHEAD_TEST_SHOTS names a folder for it.
func (d *desk) shot(name string) {
	folder, taken := os.Getenv("BULKHEAD_TEST_SHOTS"), filepath.Join(d.home, "report.json"+report.ShotSuffix)
	if folder == "" || os.WriteFile(filepath.Join(d.home, "report.json"+report.AskSuffix), nil, 0o600) != nil {
		return
	}
	for began := time.Now(); time.Since(began) < patience/10; time.Sleep(50 * time.Millisecond) {
		select {
		case <-d.ended:
			return
		default:
		}
		if picture, err := os.ReadFile(taken); err == nil {
			_ = os.Remove(taken)
			_ = os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o600)
			return
		}
	}
}
