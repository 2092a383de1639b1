package flame

import (
	"bytes"
	"testing"
	"time"

	"github.com/google/pprof/profile"

	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

func TestAProfileStaysBoundedAndLosesNoTime(t *testing.T) {
	const side = 300
	samples := New(time.Millisecond)
	for index := range side * side {
		stack := []perf.Place{perf.PlaceAt("a.lua", index%side, "inner"), perf.PlaceAt("a.lua", index/side, "outer")}
		samples.Add(&perf.Sample{Group: "main", Stack: stack, N: 1, Spent: time.Millisecond})
	}
	var file bytes.Buffer
	if err := samples.Write(&file); err != nil {
		t.Fatal(err)
	}
	parsed, err := profile.Parse(&file)
	if err != nil {
		t.Fatal(err)
	}
	var total time.Duration
	for _, sample := range parsed.Sample {
		total += time.Duration(sample.Value[1])
	}
	if len(parsed.Sample) != maxStacks+1 || total != side*side*time.Millisecond {
		t.Errorf("%d stacks hold %v", len(parsed.Sample), total)
	}
}
