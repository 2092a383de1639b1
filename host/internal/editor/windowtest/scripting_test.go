package windowtest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	mainScript = "scripts/main.lua"
	code       = "code/script"
)

// openMainScript opens it by the palette, and waits for it to have the keyboard.
func (d *desk) openMainScript() {
	d.t.Helper()
	d.run("Open Script")
	d.expect("dialog", "Open a script")
	d.enter("main.lua")
	d.expect("scripting/file", mainScript)
	d.expect(code+"/focused", true)
}

// typeCode types as fast as xdotool does, with Enter for each "\n".
func (d *desk) typeCode(text string) {
	d.t.Helper()
	d.xdotool("type", "--", strings.ReplaceAll(text, "\n", "\r"))
	d.settle()
}

// typeRare types a character that the keyboard lacks. xdotool lends it a key for a moment, which a slow frame can miss.
func (d *desk) typeRare(character string) {
	d.t.Helper()
	for delay := 400; delay < 30000 && !strings.Contains(d.seen.Facts[code], character); delay *= 2 {
		d.xdotool("type", "--delay", fmt.Sprint(delay), character)
		d.settle()
	}
}

// pointAtCursor puts the pointer on the character after the cursor.
func (d *desk) pointAtCursor() {
	d.t.Helper()
	d.settle()
	cursor := d.find(code + "/cursor")
	d.moveTo(cursor.Left+3, (cursor.Top+cursor.Bottom)/2)
	d.settle()
}

func TestAScriptIsTypedWithCompletionMendedPlayedAndReloaded(t *testing.T) {
	d := scriptedYard(t, "defaults = { greeting = \"hello\" }\nlocal speed = 1\n")
	d.open()
	d.openMainScript()
	d.press("ctrl+End")
	d.typeCode("function update(node, dt)\nsped = speed * dt\nlog(params.")
	d.expect("scripting/completion", "greeting")
	d.press("Escape")
	d.expect("scripting/completion", "")
	d.typeCode("g\n)\nend\n")
	d.expectIn(code, "\n  sped = speed * dt\n  log(params.greeting)\nend\n")

	d.expect("scripting/warnings", 1)
	d.click("scripting/warnings")
	d.find("warning/undeclared-assignment")
	d.hover("panel/outliner")
	d.press("ctrl+g")
	d.enter("5")
	d.press("End", "Return")
	d.typeCode("node:")
	d.expectIn("scripting/completion/doc", ":")
	d.typeCode("getCh")
	d.expect("scripting/completion", "getChild")
	d.settle()
	d.shot("editor-scripting")
	d.press("Tab")
	d.expect("scripting/completion", "")
	d.expectIn(code, "node:getCh  \n")
	d.press("ctrl+shift+k")
	d.expectIn(code, "greeting)\nend")
	d.expect("scripting/warnings", 1)
	d.click("warning/undeclared-assignment")
	d.expect(code+"/line", 4)
	d.press("ctrl+Delete")
	d.typeCode("spe")
	d.expect("scripting/completion", "")
	d.press("ctrl+space")
	d.click("completion/speed")
	d.expectIn(code, "\n  speed = speed * dt\n")
	d.expect("scripting/warnings", 0)

	d.click("tab/log")
	d.press("F1")
	d.expect("mode", "Playing")
	d.expect("scripting/unsaved", "")
	d.find("log/line/hello")
	d.click("tab/scripting")
	d.expect(code+"/focused", true)
	d.press("Down", "End", "Left")
	d.typeCode(` .. " again"`)
	d.press("ctrl+s")
	d.find("log/line/hello again")

	d.press("End", "Return")
	d.typeCode(`error("jammed")`)
	d.press("ctrl+s")
	d.expect("scripting/error", "Line 6: jammed")
	d.shot("script-error")
	d.press("ctrl+slash", "ctrl+s")
	d.expect("scripting/error", "")
	d.expect("mode", "Playing")
}

func TestKeysActOnTheTextAndNotOnTheScene(t *testing.T) {
	d := scriptedYard(t, "\uFEFFlocal one = 1\r\nlocal two = one\r\n")
	d.open()
	d.rename("Barrel", "Cask")
	d.openMainScript()
	d.press("ctrl+d", "Delete", "ctrl+z", "alt+Down", "ctrl+slash", "Up", "ctrl+x", "Up", "ctrl+v")
	d.expect(code, "local two = one\nlocal one = 1\n-- local one = 1\n")
	d.press("ctrl+End")
	d.typeCode("if two then\nprint(\"")
	d.typeRare("é")
	d.typeRare("日")
	d.typeCode("\")\nend")
	d.press("ctrl+s")
	d.expectFile(mainScript, "\uFEFFlocal two = one\r\nlocal one = 1\r\n-- local one = 1\r\nif two then\r\n  print(\"é日\")\r\nend")
	d.expect("nodes", 4)
	d.expect("primary", "Cask")
	d.expect("dirty", true)

	d.press("Up", "shift+Tab", "alt+shift+f")
	d.expectIn(code, "\n  print(\"é日\")\nend\n")
	d.press("ctrl+Home", "ctrl+Right", "Right", "Right")
	d.pointAtCursor()
	d.xdotool("click", "--repeat", "2", "--delay", "1", "1")
	d.expect(code+"/selected", "two")
	d.press("Down")
	d.pointAtCursor()
	d.xdotool("click", "--repeat", "3", "--delay", "1", "1")
	d.expect(code+"/selected", "local one = 1\n")
	d.press("ctrl+Home")
	d.pointAtCursor()
	d.xdotool("mousedown", "1")
	d.hover(code)
	d.xdotool("mouseup", "1")
	d.expectIn(code+"/selected", "local two = one\nlocal one = 1\n")

	d.press("ctrl+End")
	d.typeCode("local = ")
	d.expectIn("scripting/error", "Line 7: ")
	d.press("ctrl+w")
	d.expect("dialog", "Unsaved changes")
	d.click("button/Don't save")
	d.expect("scripting/tabs", 0)
}

func TestCodeIsFoundReplacedAndFollowed(t *testing.T) {
	d := scriptedYard(t, "local function grow(size)\n  return size + Size\nend\nlog(grow(1), grow(2))\n")
	d.write("scripts/other.lua", "\n-- What SIZE?\n")
	d.open()
	d.openMainScript()
	d.press("ctrl+f")
	d.settle()
	d.typeCode("size")
	d.expect("scripting/matches", "1 of 3")
	d.press("Return", "F3")
	d.expect("scripting/matches", "3 of 3")
	d.press("shift+Return")
	d.expect("scripting/matches", "2 of 3")
	d.expect(code+"/focused", false)
	d.expect("mode", "Editing")
	d.click("button/All scripts")
	d.expect("scripting/results", `3 lines with "size"`)
	d.shot("script-find")
	d.click("result/scripts/other.lua:2")
	d.expect(code+"/selected", "SIZE")
	d.press("Escape", "ctrl+w")

	d.expect("scripting/file", mainScript)
	d.expect(code+"/selected", "size")
	d.press("ctrl+h")
	d.click("button/Aa", "field/Replace with")
	d.enter("width")
	d.expectIn(code, "grow(size)\n  return width + Size")
	d.click("button/Replace all")
	d.expectIn(code, "grow(width)\n  return width + Size")
	d.press("Escape")
	d.expect(code+"/focused", true)

	d.press("ctrl+End", "Up", "Right")
	d.pointAtCursor()
	d.expectIn("scripting/hover", "log(")
	d.shot("script-hover")
	d.press("ctrl+Right", "Right", "Right")
	d.pointAtCursor()
	d.xdotool("click", "3")
	d.click("menu/script.references")
	d.expect("scripting/results", `3 references to "grow"`)
	d.press("F12")
	d.expect(code+"/line", 1)
	d.expect(code+"/selected", "grow")
	d.click("script/Docs")
	d.gone(code)
	d.shot("script-docs")
}

func TestAScriptFollowsItsFileAndOutlastsTheEditor(t *testing.T) {
	d := scriptedYard(t, "-- first\n")
	d.write("notes.txt", "")
	d.write("editor.sh", `printf %s "$1" > "$(dirname "$0")/opened"`)
	d.env = append(d.env, "BULKHEAD_OPEN=sh "+filepath.Join(d.project, "editor.sh")+" {file}")
	d.open()
	d.doubleClick("file/notes.txt")
	d.expectFile("opened", filepath.Join(d.project, "notes.txt"))
	d.openMainScript()
	d.write(mainScript, "-- second\n")
	d.expect(code, "-- second\n")
	d.typeCode("-- mine\n")
	d.write(mainScript, "-- third\n")
	d.expect("dialog", "Changed on disk")
	d.click("button/Cancel")
	d.press("F1")
	d.expectIn("toast", "changed on disk")
	d.click("button/Keep mine")
	d.expect("mode", "Editing")

	d.must(os.Rename(filepath.Join(d.project, mainScript), filepath.Join(d.project, "scripts/moved.lua")))
	d.expect("scripting/unsaved", "scripts/moved.lua")
	d.must(d.editor.Process.Signal(syscall.SIGTERM))
	<-d.ended

	d.open()
	d.expect("dialog", "Recover unsaved scripts")
	d.click("button/Recover")
	d.expect(code, "-- mine\n-- second\n")
	d.press("ctrl+q")
	d.expect("dialog", "Unsaved changes")
	d.click("button/Don't save")
	d.awaitExit()
	d.open()
	d.run("New Script")
	d.expect("dialog", "New script")
	d.enter("door")
	d.expect("scripting/file", "scripts/door.lua")
	d.expect("scripting/warnings", 0)
}

func TestALongScriptScrollsAndIsFormattedAsItIsSaved(t *testing.T) {
	var script strings.Builder
	for line := 2; line < 500; line++ {
		fmt.Fprintf(&script, "log(%d)\n", line)
	}
	d := scriptedYard(t, "do\n"+script.String()+"end\n")
	d.write("scripts/wide.lua", "\xff\xfea\x00")
	d.open()
	d.openMainScript()
	d.hover(code)
	d.xdotool("click", "--repeat", "8", "5")
	d.expectIn(code, "log(45)")
	d.expect(code+"/line", 1)
	d.press("ctrl+g")
	d.enter("300")
	d.expectIn(code, "log(295)")
	d.pointAtCursor()
	d.xdotool("mousedown", "1")
	d.settle()
	d.moveTo(screenWidth/2, screenHeight-10)
	d.expectIn(code+"/selected", "log(400)")
	d.xdotool("mouseup", "1")

	d.click("tick/on save")
	d.settle()
	d.press("ctrl+s")
	d.expectFile(mainScript, "do\n"+strings.ReplaceAll(script.String(), "log", "  log")+"end\n")
	d.run("Open Script")
	d.expect("dialog", "Open a script")
	d.enter("wide.lua")
	d.expectIn("toast", "UTF-16")
	d.expect("scripting/tabs", 1)
}

// BenchmarkKeystroke is the frame thread's time in the panel for each character that is typed at the end of 10,000 lines.
func BenchmarkKeystroke(b *testing.B) {
	var script strings.Builder
	for number := range 2000 {
		fmt.Fprintf(&script, "function step%d(node, dt)\n  local speed = %[1]d * dt -- a second\n  node.yaw = node.yaw + speed\nend\n\n", number)
	}
	files := yard("")
	files[mainScript] = script.String()
	d := newDesk(b, "", files)
	d.open()
	d.openMainScript()
	d.press("ctrl+End")
	spent := func() (time.Duration, int) {
		d.settle()
		total, err := time.ParseDuration(d.seen.Facts["time/panel.scripting"])
		d.must(err)
		return total, d.seen.Number
	}
	const typed = "local turn = math.floor + math.pi + step12 + step13 + step14 + step15"
	before, first := spent()
	for b.Loop() {
		d.xdotool("type", "--delay", "60", "--", typed)
	}
	after, last := spent()
	d.shot("script-long")
	b.ReportMetric((after-before).Seconds()*1000/float64(last-first), "ms/frame")
	b.ReportMetric((after-before).Seconds()*1000/float64(b.N*len(typed)), "ms/key")
}

func TestScriptsOpenFromOtherPanelsCompleteAPluginsFunctionsAndAreSavedByAnyPlay(t *testing.T) {
	d := scriptedYard(t, "")
	d.write("loose.lua", "")
	d.open()
	d.doubleClick("file/loose.lua")
	d.expect("scripting/file", "loose.lua")
	d.click("node/Crate", "link/"+mainScript)
	d.expect("scripting/file", mainScript)
	d.expect(code+"/focused", true)
	d.typeCode("-- mine\nlocal _ = terrain.heigh")
	d.expectIn("scripting/completion/doc", "terrain.height(")
	d.press("Return")
	d.expectIn(code, "terrain.height")
	d.openREPL()
	d.lua(`editor.play().outcome`, "committed")
	d.expectFile(mainScript, "-- mine\nlocal _ = terrain.height")
	d.lua(`editor.stop().name .. "ped"`, "stopped")

	d.click("tab/scripting", code)
	d.typeCode("\n")
	d.write(mainScript, "-- theirs")
	d.click("button/Cancel")
	d.gone("button/Cancel")
	d.press("ctrl+q")
	d.click("button/Save", "button/Overwrite")
	d.awaitExit()
	if text := d.read(mainScript); !strings.HasPrefix(text, "-- mine") {
		t.Fatal(text)
	}
}
