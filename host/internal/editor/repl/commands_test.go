package repl_test

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
)

const raiseCommand = `editor.register{ name = "raise", title = "Raise",
	enabled = function(context) return context.primary end,
	run = function(context, by) editor.drag{ translate = { 0, by or 1, 0 } } editor.rename(context.primary.id, "High") end }`

func TestCommandsFollowTheirTestsAndRunFromTheMenus(t *testing.T) {
	d := newDesk(t)
	d.expect(raiseCommand, "")
	d.expect(`editor.run("raise").reason`, `"commandDisabled"`)
	d.scene.Select(document.Replace, "floor")
	d.until("the command to apply", func() bool { return d.scene.Enabled("raise") })
	d.scene.Run("raise")
	d.finish()
	if record := d.scene.Records().Last(""); record.Name != "raise" || record.Outcome != action.Committed || record.Changed != 2 || d.scene.UndoLabel() != "Raise" {
		t.Errorf("the record is %+v, and the step %q", record, d.scene.UndoLabel())
	}
	d.expect(`editor.undo() editor.run("raise", 3) return editor.node("floor").position.y`, "3")
	d.scene.Select(document.Replace)
	d.until("the command not to apply", func() bool { return !d.scene.Enabled("raise") })
	d.expect(`editor.unregister("raise"), editor.unregister("undo"), editor.run("raise").reason`, `true, false, "commandMissing"`)
	d.expectIn(`editor.register{ name = "undo", run = print }`, "one of the editor's own")
}

func TestACommandThatRaisesTakesBackOnlyItsOwnEdits(t *testing.T) {
	d := newDesk(t)
	d.expect(`editor.register{ name = "bad", run = function() editor.delete("crate") error("oops") end }
		editor.create() local r = editor.run("bad") return r.reason, r.detail`, `"bodyRaised", "entry:1: oops"`)
	d.expectNodes(4)
	d.expect(`editor.run("bad").outcome`, `"refused"`)
	d.scene.Undo()
	d.expectNodes(3)
	if d.scene.Dirty() {
		t.Error("a failed command left a step")
	}
	d.expect(`editor.register{ name = "meddle", enabled = function() editor.create() end, run = print } return editor.run("meddle").reason`, `"predicateRaised"`)
	d.expectNodes(3)
	d.expectIn(`editor.register{ name = "again", run = function() error(editor.run("again").detail, 0) end } return editor.run("again").detail`, "nested more than")
}

func TestAnEndlessTestIsCutShortAndHoldsNothingUp(t *testing.T) {
	d := newDesk(t)
	d.expect(`editor.register{ name = "slow", enabled = function() tried = true while true do end end, run = print }
		editor.register{ name = "quick", enabled = function() return tried end, run = print }`, "")
	d.until("the next test", func() bool { return d.scene.Enabled("quick") })
	if d.scene.Enabled("slow") {
		t.Error("a command applies though its test never ended")
	}
}

func TestAnInterruptedCommandLeavesTheUsersEdits(t *testing.T) {
	d := newDesk(t)
	d.Enter("entry", `editor.register{ name = "spin", run = function() editor.create() while true do end end } editor.run("spin")`)
	d.until("the command's node", func() bool { return d.scene.Count() == 4 })
	d.scene.Rename("floor", "Deck")
	d.Interrupt()
	if shown := d.finish(); !strings.Contains(shown, "interrupted") {
		t.Errorf("it ended with %q", shown)
	}
	d.expect(`editor.node("floor").name, editor.observe.last().reason, editor.undo().outcome, editor.node("floor").name`, `"Deck", "bodyRaised", "committed", "Floor"`)
}
