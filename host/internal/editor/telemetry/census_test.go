package telemetry_test

import (
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/telemetry"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func TestACensusCountsNodesThatNoPluginWatches(t *testing.T) {
	nodes, err := world.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(nodes.Close)
	var census telemetry.Census
	for index, name := range []string{"Mesh", "Camera"} {
		record := table.Record{Name: name, Components: []table.Component{{Name: name, Fields: value.Table()}}}
		if _, err := nodes.Create(&world.Blueprint{Record: record}); err != nil {
			t.Fatal(err)
		}
		if got := census.Archetypes(nodes, time.Time{}.AddDate(index, 0, 0)); got != index+1 {
			t.Errorf("with the %s there are %d archetypes, want %d", name, got, index+1)
		}
	}
}
