package e2e_test

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// exhaustedWindow has a GPU that runs out of memory in each picture but the first.
type exhaustedWindow struct {
	*pilot
	pictures int
}

func (w *exhaustedWindow) Draw(frame *view.Frame) view.Counts {
	frame.Gauge.OutOfMemory = w.pictures > 0
	w.pictures++
	return view.Counts{}
}

func TestAGPUOutOfMemoryNamesTheUntimedTimeAndWarnsOnce(t *testing.T) {
	folder := t.TempDir()
	if err := writeMissing(folder, map[string]string{"project.toml": "name = 'Full'\nentry_scene = 'main.scene.json'", "main.scene.json": `{"entities": []}`}); err != nil {
		t.Fatal(err)
	}
	playing := openPilot(t, folder)
	playing.game.Show(&exhaustedWindow{pilot: playing}, "", func() {})
	playing.hold(4)
	if summary := playing.game.Meter().Summary(); !(summary.Parts["gpuOutOfMemory"] > 0 && summary.Parts["gpuOutOfMemory"] < summary.Buckets["untimed"]) {
		t.Errorf("the parts are %v, in %v", summary.Parts, summary.Buckets)
	}
	if summary := playing.book.Summary(); summary.Warnings != 1 || !strings.Contains(summary.Log[0].Message, "the GPU ran out of memory") {
		t.Errorf("the log is %+v", summary.Log)
	}
}
