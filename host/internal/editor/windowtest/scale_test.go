package windowtest

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// BenchmarkOutliner reports what the panel costs in a scene of 100,000 nodes at the top of the tree, which are all rows.
// They are meshes behind the camera, so that a software renderer does not hold the frames up.
func BenchmarkOutliner(b *testing.B) {
	const nodes = 100_000
	entities := []string{`{"name": "Camera", "components": {"Camera": {}, "Light": {"shadows": false}}}`}
	for index := range nodes - 1 {
		entities = append(entities, fmt.Sprintf(`{"name": "Crate %d", "position": [%d, 0, %d], "components": {"Mesh": {}}}`, index, index%300, 10+index/300))
	}
	files := yard("")
	files[mainScene] = `{"entities": [` + strings.Join(entities, ",\n") + `]}`
	d := newDesk(b, "", files)
	d.open()
	// measure returns the panel's time in milliseconds while a user does something, and the frames that took.
	measure := func(do func()) (ms, frames float64) {
		d.settle()
		before := d.seen
		do()
		d.settle()
		from, _ := time.ParseDuration(before.Facts["time/panel.outliner"])
		to, _ := time.ParseDuration(d.seen.Facts["time/panel.outliner"])
		return (to - from).Seconds() * 1000, float64(d.seen.Number - before.Number)
	}
	d.click("node/Crate 1")
	ms, frames := measure(func() { d.xdotool("click", "--repeat", "100", "--delay", "30", "5") })
	b.ReportMetric(ms/frames, "ms/scrolled-frame")

	d.click("search/outliner")
	ms, _ = measure(func() { d.press("7") })
	b.ReportMetric(ms, "ms/search")
	d.press("Escape")
	d.expect("outliner rows", nodes)

	ms, _ = measure(func() { d.click("outliner/Archetypes") })
	d.expect("archetype/Mesh", nodes-1)
	b.ReportMetric(ms, "ms/grouping")
	b.ReportMetric(0, "ns/op")
}
