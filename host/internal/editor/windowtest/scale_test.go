package windowtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/report"
)

const crowd = 100_000

// crowdedDesk opens a scene whose nodes are all at the top of the tree. They are meshes, and all
// but "Near" are behind the camera, so that a software renderer does not hold the frames up.
func crowdedDesk(b *testing.B) *desk {
	entities := []string{
		`{"name": "Camera", "components": {"Camera": {}, "Light": {"shadows": false}}}`,
		`{"name": "Near", "position": [0, 0, -10], "components": {"Mesh": {}}}`,
	}
	for index := range crowd - 2 {
		entities = append(entities, fmt.Sprintf(`{"name": "Crate %d", "position": [%d, 0, %d], "components": {"Mesh": {}}}`, index, index%300, 10+index/300))
	}
	files := yard("")
	files[mainScene] = `{"entities": [` + strings.Join(entities, ",\n") + `]}`
	d := newDesk(b, "", files)
	d.open()
	return d
}

// BenchmarkGizmo reports a whole frame of a drag, and the editor's named parts of it.
func BenchmarkGizmo(b *testing.B) {
	d := crowdedDesk(b)
	d.click("node/Near")
	d.hover("gizmo/x")
	d.holding("mouse", "1", func() {
		before, began := d.seen, time.Now()
		d.xdotool(slices.Repeat([]string{"mousemove_relative", "1", "0", "sleep", "0.015"}, 200)...)
		d.await("a report", func(report.Frame) bool { return true })
		frames := float64(d.seen.Number - before.Number)
		b.ReportMetric(time.Since(began).Seconds()*1000/frames, "ms/frame")
		for fact := range d.seen.Facts {
			if part, timed := strings.CutPrefix(fact, "time/"); timed && spent(before, d.seen, part) > frames/10 {
				b.ReportMetric(spent(before, d.seen, part)/frames, "ms/"+part)
			}
		}
	})
	d.expect("undo", "Move")
	b.ReportMetric(0, "ns/op")
}

// spent returns the milliseconds that a part of the editor took between two reports.
func spent(before, after report.Frame, part string) float64 {
	from, _ := time.ParseDuration(before.Facts["time/"+part])
	to, _ := time.ParseDuration(after.Facts["time/"+part])
	return (to - from).Seconds() * 1000
}

// BenchmarkOutliner reports what the panel costs when every node is a row.
func BenchmarkOutliner(b *testing.B) {
	d := crowdedDesk(b)
	// measure returns the panel's time in milliseconds while a user does something, and the frames that took.
	measure := func(do func()) (ms, frames float64) {
		d.settle()
		before := d.seen
		do()
		d.settle()
		return spent(before, d.seen, "panel.outliner"), float64(d.seen.Number - before.Number)
	}
	d.click("node/Crate 1")
	ms, frames := measure(func() { d.xdotool("click", "--repeat", "100", "--delay", "30", "5") })
	b.ReportMetric(ms/frames, "ms/scrolled-frame")

	d.click("search/outliner")
	ms, _ = measure(func() { d.press("7") })
	b.ReportMetric(ms, "ms/search")
	d.press("Escape")
	d.expect("outliner rows", crowd)

	ms, _ = measure(func() { d.click("outliner/Archetypes") })
	d.expect("archetype/Mesh", crowd-1)
	b.ReportMetric(ms, "ms/grouping")
	b.ReportMetric(0, "ns/op")
}
