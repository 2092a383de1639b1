package document_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The test binary is a plugin when it is run under one of these names. Only the windy one declares a component.
const (
	calmPlugin  = "bulkhead-calm"
	windyPlugin = "bulkhead-windy"
	// brokenVariable keeps both from starting.
	brokenVariable = "WEATHER_IS_BROKEN"
)

type weather struct {
	name string
}

func (w weather) Declare() decl.Manifest {
	manifest := decl.Manifest{Name: w.name}
	if w.name == windyPlugin {
		manifest.Components = []decl.Component{{Name: "Wind", Fields: []decl.Field{{Name: "speed", Type: decl.Number().Within(2, 50)}}}}
	}
	return manifest
}

func (weather) Start(*sdk.Engine) error {
	if os.Getenv(brokenVariable) != "" {
		return errors.New("the vane has rusted")
	}
	return nil
}

func openWithWeather(t *testing.T, scene string) *desk {
	self, err := os.Executable()
	check(t, err)
	folder := t.TempDir()
	for _, name := range []string{calmPlugin, windyPlugin} {
		check(t, os.Symlink(self, filepath.Join(folder, name)))
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	return openScene(t, scene, "project.toml", config+"[plugins.weather]\nuse = \""+calmPlugin+"\"\n")
}

func (d *desk) swap(slot, plugin string) {
	d.t.Helper()
	swapped := false
	d.Game().Plugins().Swap(slot, plugin, func(err error) {
		check(d.t, err)
		swapped = true
	})
	d.await(func() bool {
		d.frames(1)
		return swapped
	})
}

func TestAPluginThatIsSwappedInGetsTheComponentsThatWaitedForIt(t *testing.T) {
	d := openWithWeather(t, `{"entities": [{"id": "mill", "name": "Mill", "components": {"Wind": {"speed": 9}}}, {"id": "kite", "name": "Kite"}]}`)
	speed := func(id string) float64 {
		handle, _ := d.Handle(id)
		fields, _ := d.World().Record(handle).Component("Wind")
		return fields.Get("speed").Number()
	}
	equal(t, "the speed with no plugin", speed("mill"), 0)
	d.must(d.Play(document.PlayOptions{}))
	d.swap("weather", windyPlugin)
	d.must(d.Stop())
	equal(t, "the speed", speed("mill"), 9)
	d.must(d.AddComponent(ids("kite"), "Wind", value.Value{}))
	equal(t, "a required field's first value", speed("kite"), 2)
}

func TestStopWorksThoughAPluginWillNotStartAgain(t *testing.T) {
	d := openWithWeather(t, yard)
	d.must(d.Rename("arm", "Leg"))
	hash := d.World().Hash()
	d.must(d.Play(document.PlayOptions{}))
	d.frames(10)
	t.Setenv(brokenVariable, "yes")
	d.must(d.Stop())
	equal(t, "the world", d.World().Hash(), hash)
	equal(t, "the reports", d.logged("the vane has rusted") > 0, true)
	d.must(d.Undo())
	d.must(d.Play(document.PlayOptions{}))
	d.frames(2)
	d.must(d.Stop())
	t.Setenv(brokenVariable, "")
	d.Game().Plugins().Restart("weather", func(err error) { check(t, err) })
	for _, status := range d.Game().Plugins().Statuses() {
		equal(t, status.Slot, status.State, "running")
	}
}
