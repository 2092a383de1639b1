package document

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// argument returns the text of a command's argument, or "".
func (c Context) argument(index int) string {
	var given value.Value
	if index < len(c.Arguments) {
		given = c.Arguments[index]
	}
	return given.Text()
}

func (d *Document) registerBuiltIns() {
	add := func(name, title, shortcut string, applies func(Context) bool, body func(Context) *action.Record) {
		d.Register(Command{
			Name: name, Title: title, Shortcut: shortcut,
			Enabled: func(context Context) (bool, error) { return applies(context), nil },
			Body: func(context Context) error {
				// What was done in part stands, and its rows say so.
				if record := body(context); record.Outcome == action.Refused {
					return record.Err()
				}
				return nil
			},
		})
	}
	plain := func(act func() *action.Record) func(Context) *action.Record {
		return func(Context) *action.Record { return act() }
	}
	always := func(Context) bool { return true }
	editable := func(Context) bool { return d.Editable() }
	running := func(Context) bool { return d.playing != nil }
	onNodes := func(context Context) bool {
		return d.Editable() && d.entities().Count() > 0 && (context.Scope == selection.Entity || context.Scope == "")
	}
	play := func(context Context) *action.Record {
		return d.Play(PlayOptions{State: context.argument(0), Mode: context.argument(1)})
	}

	add("undo", "Undo", "Ctrl+Z", func(Context) bool { return d.Editable() && d.history.done > 0 }, plain(d.Undo))
	add("redo", "Redo", "Ctrl+Y", func(Context) bool { return d.Editable() && d.history.done < len(d.history.steps) }, plain(d.Redo))
	add("skipRefused", skipTitle, "", func(Context) bool { return d.history.canSkip() }, plain(d.SkipRefused))
	add("save", "Save", "Ctrl+S", always, plain(d.Save))
	add("create", "Create Node", "", editable, func(context Context) *action.Record {
		return d.Create(Spec{Template: context.argument(0), Name: context.argument(1)})
	})
	add("duplicate", "Duplicate", "Ctrl+D", onNodes, func(Context) *action.Record { return d.Duplicate() })
	add("delete", "Delete", "Delete", onNodes, func(Context) *action.Record { return d.Delete() })
	add("selectAll", "Select All", "Ctrl+A", always, plain(d.selectAll))
	add("deselect", "Select None", "Ctrl+Shift+A", func(Context) bool { return d.entities().Count() > 0 }, func(Context) *action.Record { return d.Select(Replace) })
	add("play", "Play", "", editable, play)
	add("togglePlay", "Play or Stop", "F1", func(context Context) bool { return running(context) || d.Editable() }, func(context Context) *action.Record {
		if running(context) {
			return d.Stop()
		}
		return play(context)
	})
	add("pause", "Pause or Resume", "F2", running, plain(d.togglePause))
	add("step", "Step", "F3", running, plain(d.Step))
	add("stepBack", "Step Back", "Shift+F3", running, func(Context) *action.Record {
		record := d.StepBack()
		d.commands.running.End(record.Outcome, record.Reason, record.Detail)
		return record
	})
	add("stop", "Stop", "Escape", running, plain(d.Stop))
}

func (d *Document) selectAll() *action.Record {
	var ids []string
	for handle := range d.World().Subtree(world.Node{}) {
		if id := d.IDOf(handle); id != "" {
			ids = append(ids, id)
		}
	}
	return d.Select(Replace, ids...)
}

func (d *Document) togglePause() *action.Record {
	if d.Mode() == Paused {
		return d.Resume()
	}
	return d.Pause()
}
