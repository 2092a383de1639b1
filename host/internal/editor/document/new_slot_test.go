package document_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestANewSlotWorksWithoutOpeningTheProjectAgain(t *testing.T) {
	d := openWithWeather(t, `{"entities": [{"id": "mill", "name": "Mill", "components": {"Wind": {"speed": 9}}}, {"id": "kite", "name": "Kite"}]}`)
	windy, err := exec.LookPath(windyPlugin)
	check(t, err)
	count := len(d.Game().Plugins().Slots())
	refused := func(slot, program, cause string) {
		t.Helper()
		if err := d.AddPlugin(slot, program); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
		equal(t, "the slots", len(d.Game().Plugins().Statuses()), count)
	}
	refused("weather", windy, "has that slot already")
	refused("wind", windy+"-gone", "windy-gone")
	t.Setenv(brokenVariable, "yes")
	refused("wind", windy, "the vane has rusted")
	t.Setenv(brokenVariable, "")
	d.must(d.Play(document.PlayOptions{}))
	refused("wind", windy, "no plugin can be started now")
	d.must(d.Stop())

	check(t, d.AddPlugin("wind", windy))
	count++
	refused("gale", windy, "Wind")
	mill, _ := d.Handle("mill")
	fields, _ := d.World().Record(mill).Component("Wind")
	equal(t, "the speed that waited", fields.Get("speed").Number(), 9)
	d.must(d.AddComponent(ids("kite"), "Wind", value.Value{}))
	d.must(d.Play(document.PlayOptions{}))
	d.frames(3)
	d.must(d.Stop())
	for _, status := range d.Game().Plugins().Statuses() {
		equal(t, status.Slot, status.State, "running")
	}
	// The players of a room are opened with the same options.
	choices, err := slots.Choose(d.Files(), d.Game().Options().Plugins)
	check(t, err)
	equal(t, "another game has it", slices.ContainsFunc(choices, func(choice slots.Choice) bool { return choice.Binary == windy }), true)
}
