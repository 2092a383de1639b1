package document_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/outline"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func crowd(count int) string {
	entities := make([]string, count)
	for index := range entities {
		entities[index] = fmt.Sprintf(`{"id": "n%d", "name": "Node %d", "position": [%d, 0, %d], "components": {"Mesh": {}}}`, index, index, index%300, index/300)
	}
	return `{"entities": [` + strings.Join(entities, ",") + `]}`
}

func TestAnEditOfALargeSceneTouchesOnlyItsNode(t *testing.T) {
	d := openScene(t, crowd(5000))
	logged := d.World().Table().LogHead.Load()
	d.must(d.SetField(ids("n2500"), "Mesh", "primitive", value.String("sphere")))
	d.must(d.Duplicate("n2500"))
	d.must(d.Reparent(ids("n10"), "n4000", ""))
	d.must(d.Delete("n17"))
	for range 4 {
		d.must(d.Undo())
	}
	if changes := d.World().Table().LogHead.Load() - logged; changes > 20 {
		t.Errorf("eight edits made %d changes to the world", changes)
	}
}

func BenchmarkLargeScene(b *testing.B) {
	d := openScene(b, crowd(100_000))
	rows, step := d.Outline(), 0.0
	for _, each := range []struct {
		name string
		work func()
	}{
		{"pose", func() { d.SetPose("n50000", document.Pose{Position: geom.V(step, 0, 0), Scale: geom.V(1, 1, 1)}) }},
		{"field", func() { d.SetField(ids("n50000"), "Mesh", "color", value.Vector(geom.V(1/step, 0, 0))); rows.Len() }},
		{"delete and undo", func() { d.Delete("n50000"); d.Undo() }},
		{"frame", func() { d.Frame(frame); rows.Len() }},
		{"list again", func() { rows.SetOpen(outline.Row{ID: "n1"}, true); rows.Len() }},
		{"search", func() { rows.SetSearch(fmt.Sprint("node ", step)); rows.Len() }},
		{"encode", func() { d.text() }},
		{"open", func() { d.OpenScene("main") }},
		{"play and stop", func() { d.Play(document.PlayOptions{}); d.Stop() }},
	} {
		b.Run(each.name, func(b *testing.B) {
			rows.Len()
			for b.Loop() {
				step++
				each.work()
			}
		})
	}
}
