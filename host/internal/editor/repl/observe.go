package repl

import (
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// profiledFrames is how many frames the statistics cover, and firstFrames how many the first reading waits for.
const (
	profiledFrames = 60
	firstFrames    = 3
)

func actionKinds() []action.Kind {
	return []action.Kind{action.Drag, action.Grab, action.Delete, action.Duplicate, action.Command, action.Select}
}

func observeFunctions() []function {
	var kinds []string
	for _, kind := range actionKinds() {
		kinds = append(kinds, string(kind))
	}
	return []function{
		declare("observe.observe", "Returns `last`, the newest record of each kind, `history`, and `counts` by outcome. `editor.observe.REASONS` explains each reason.",
			`print(editor.observe.observe().counts)`).reads(decl.Data(), (*call).observe),
		declare("observe.last", "Returns the newest record, of one kind or of any, or nil.", `print(editor.observe.last("drag"))`, service.Optional("kind", decl.Enum(kinds...))).
			reads(decl.Data(), func(c *call) value.Value { return recordValue(c.document.Records().Last(action.Kind(c.text("kind")))) }),
		declare("observe.history", "Returns the records that are kept, oldest first.", `print(#editor.observe.history())`).
			reads(decl.Data(), func(c *call) value.Value { return service.List(c.document.Records().History(), recordValue) }),
		declare("tools.use", "Returns a tool's reading, which for the only one is `editor.observe.observe()`.", `print(editor.tools.use("editor", "observe").counts)`,
			service.Required("toolbox", decl.Enum("editor")), service.Required("tool", decl.Enum("observe"))).reads(decl.Data(), (*call).observe),
		declare("Gizmo.lastGrab", "Returns the record of the last press on a handle that began no drag, or nil.", `print(editor.Gizmo.lastGrab())`).
			reads(decl.Data(), func(c *call) value.Value { return recordValue(c.document.Records().Last(action.Grab)) }),
		declare("profiler.stats", "Returns the `ms`, `worstMs` and `frames` of each named part of the last 60 frames. The first call starts collecting, and waits for 3.",
			`print(editor.profiler.stats()["script.editor.gizmo.tick"])`).returns("parts", decl.Data()).does((*call).profile),
	}
}

func (c *call) observe() value.Value {
	seen := c.document.Records().Observe()
	var last, counts []value.Entry
	for _, kind := range actionKinds() {
		last = append(last, value.Named(string(kind), recordValue(seen.Last[kind])))
	}
	for _, outcome := range []action.Outcome{action.Committed, action.Partial, action.Refused, action.Cancelled, action.Noop} {
		counts = append(counts, value.Named(string(outcome), count(seen.Counts[outcome])))
	}
	return value.Table(value.Named("last", value.Table(last...)), value.Named("history", service.List(seen.History, recordValue)), value.Named("counts", value.Table(counts...)))
}

func (c *call) profile() {
	profiler, wait := c.document.Game().Perf(), 0
	if c.stopProfiling == nil {
		c.stopProfiling, wait = profiler.Watch(perf.Watch{}), firstFrames
	}
	c.afterFrames(wait, func() { c.answer(statistics(profiler)) })
}

func statistics(profiler *perf.Profiler) value.Value {
	type total struct {
		sum, worst float64
		frames     int
	}
	totals, frames := map[string]total{}, 0.0
	for frame := range profiler.Frames(profiledFrames) {
		frames++
		for _, part := range slices.Concat(frame.Buckets, frame.Parts) {
			before := totals[part.Name]
			totals[part.Name] = total{before.sum + part.Ms, max(before.worst, part.Ms), before.frames + 1}
		}
	}
	var parts []value.Entry
	for _, name := range slices.Sorted(maps.Keys(totals)) {
		part := totals[name]
		parts = append(parts, value.Named(name, value.Table(
			value.Named("ms", value.Number(part.sum/frames)), value.Named("worstMs", value.Number(part.worst)), value.Named("frames", count(part.frames)))))
	}
	return value.Table(parts...)
}
