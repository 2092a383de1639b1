package windowtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/report"
)

const mainScene = "scenes/main.scene.json"

// yard is a project with a camera and three nodes, and with scripts if there are any.
func yard(scripts string) map[string]string {
	return map[string]string{
		"project.toml": "name = \"yard\"\nentry_scene = \"" + mainScene + "\"\n",
		mainScene: `{"entities": [
			{"name": "Camera", "position": [0, 2, 8], "components": {"Camera": {}}},
			{"name": "Crate", "position": [-2, 0.5, 0], "components": {"Mesh": {}}, "scripts": [` + scripts + `]},
			{"name": "Barrel", "position": [2, 0.5, 0], "components": {"Mesh": {"primitive": "cylinder"}}},
			{"name": "Shed"}]}`,
	}
}

func (d *desk) rename(from, to string) {
	d.t.Helper()
	d.click("node/" + from)
	d.expect("primary", from)
	d.press("F2")
	d.enter(to)
	d.expect("primary", to)
}

func (d *desk) expectSaved(file, part string) {
	d.t.Helper()
	d.expect("dirty", false)
	if text := d.read(file); !strings.Contains(text, part) {
		d.t.Fatalf("%s lacks %q:\n%s", file, part, text)
	}
}

func TestWorkIsNeverLostWithoutAQuestion(t *testing.T) {
	d := newDesk(t, "", yard(""))
	d.open()
	d.rename("Crate", "Kept")
	d.expect("title", "main *")

	d.press("ctrl+n")
	d.expect("dialog", "Unsaved changes")
	d.shot("question")
	d.press("Escape")
	d.expect("dialog", "")
	d.find("node/Kept")

	d.press("ctrl+shift+s")
	d.expect("dialog", "Save the scene")
	d.enter("../../outside")
	d.expectIn("problem", "outside")
	d.shot("chooser")
	d.enter("second")
	d.expectSaved("scenes/second.scene.json", "Kept")

	// Ctrl+S in a field saves what has been typed there.
	d.press("F2")
	d.expect("typing", true)
	d.xdotool("type", "Half ##typed %s")
	d.press("ctrl+s")
	d.find("node/Half ##typed %s")
	d.expectSaved("scenes/second.scene.json", "Half ##typed %s")

	d.rename("Half ##typed %s", "Dropped")
	d.press("ctrl+o")
	d.click("file/main.scene.json", "button/Open", "button/Don't save")
	d.rename("Crate", "Last")

	d.closeWindow()
	d.expect("dialog", "Unsaved changes")
	d.click("button/Save")
	d.awaitExit()
	if main, second := d.read(mainScene), d.read("scenes/second.scene.json"); !strings.Contains(main, "Last") || strings.Contains(second, "Dropped") {
		t.Errorf("the scenes are:\n%s\n%s", main, second)
	}
}

func TestWorkIsOfferedAfterACrashOrASignal(t *testing.T) {
	d := newDesk(t, "", yard(""))
	before := d.read(mainScene)
	d.open()
	d.rename("Crate", "Crashed")
	d.await("an autosave", func(report.Frame) bool {
		kept, _ := filepath.Glob(filepath.Join(d.home, "bulkhead", "autosaves", "*", "*.autosave"))
		return len(kept) > 0
	})
	d.kill()

	d.open()
	d.click("button/Recover")
	d.rename("Crashed", "Signalled")
	d.press("F1")
	d.expect("mode", "Playing")
	d.must(d.editor.Process.Signal(syscall.SIGTERM))
	d.awaitExit()

	d.open()
	d.click("button/Recover")
	d.find("node/Signalled")
	d.press("ctrl+q")
	d.click("button/Don't save")
	d.awaitExit()

	d.open()
	d.find("node/Crate")
	if d.seen.Facts["dialog"] != "" || d.read(mainScene) != before {
		t.Errorf("after the work was given up, the dialog is %q and the scene:\n%s", d.seen.Facts["dialog"], d.read(mainScene))
	}
}

func TestStopWorksWhileAScriptSpins(t *testing.T) {
	files := yard(`{"path": "scripts/spin.lua"}`)
	files["scripts/spin.lua"] = "function update()\n  while true do end\nend\n"
	d := newDesk(t, "", files)
	d.open("--script-budget-ms", "3600000")
	d.rename("Barrel", "Unsaved")
	for _, stop := range []func(){func() { d.click("button/stop") }, func() { d.press("Escape") }} {
		d.press("F1")
		d.expect("busy", true)
		d.settle()
		d.shot("spinning")
		stop()
		d.expect("mode", "Editing")
	}
	d.press("F1")
	d.expect("busy", true)
	d.closeWindow()
	d.click("button/Save")
	d.awaitExit()
	if saved := d.read(mainScene); !strings.Contains(saved, "Unsaved") {
		t.Errorf("the edit is not in:\n%s", saved)
	}
}

func TestLayoutIsRememberedOutsideTheProjectAndCanBeReset(t *testing.T) {
	d := newDesk(t, "", yard(""))
	d.open()
	first := d.find("panel/outliner")
	d.moveTo(first.Right+1, (first.Top+first.Bottom)/2)
	d.settle()
	d.xdotool("mousedown", "1")
	d.settle()
	d.xdotool("mousemove_relative", "100", "0")
	d.settle()
	d.xdotool("mouseup", "1")
	d.click("menu/View", "menu/show.details")
	d.gone("panel/details")
	wider := d.find("panel/outliner")
	d.press("ctrl+q")
	d.awaitExit()

	d.open()
	if again := d.find("panel/outliner"); again != wider || again.Right < first.Right+50 || d.seen.Widgets["panel/details"] != (report.Rect{}) {
		t.Errorf("the outliner was %v, then %v, and is now %v", first, wider, again)
	}
	d.run("rst layout")
	d.find("panel/details")
	d.await("the first layout", func(frame report.Frame) bool { return frame.Widgets["panel/outliner"] == first })
	d.press("ctrl+equal")
	d.expect("zoom", 1.1)
	d.expect("resting", true)
}

func TestEditSaysHowToBuildAMissingEditor(t *testing.T) {
	alone := filepath.Join(t.TempDir(), "bulkhead")
	program, err := os.ReadFile(filepath.Join(binaries, "bulkhead"))
	if err == nil {
		err = os.WriteFile(alone, program, 0o700)
	}
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(alone, "edit")
	command.Env = []string{"PATH=" + filepath.Dir(alone)}
	if output, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), "make editor") {
		t.Errorf("%v: %s", command.ProcessState, output)
	}
}

func (d *desk) expectLogged(text string) {
	d.t.Helper()
	d.await(text+" in the log", func(report.Frame) bool {
		log, _ := os.ReadFile(filepath.Join(d.home, "log"))
		return strings.Contains(string(log), text)
	})
}
