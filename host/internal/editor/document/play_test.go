package document_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestPlayIsTheGameThatTheSavedSceneGives(t *testing.T) {
	d := openScene(t, yard)
	d.must(d.Create(document.Spec{Template: "Ball", Position: new(geom.V(0.2, 7, 0)), Before: "floor"}))
	d.must(d.SetParam("crate", 0, "speed", value.Number(7)))
	d.must(d.Delete("floor"))
	d.must(d.Undo())
	var hashes []string
	for range 2 {
		d.must(d.Play(document.PlayOptions{}))
		d.frames(90)
		equal(t, "the crate has fallen", d.node("crate").Position.Y < 2, true)
		hashes = append(hashes, d.World().Hash())
		d.must(d.Stop())
	}
	equal(t, "the starts", d.logged("speed 7"), 2)

	d.must(d.Save())
	played, _, _ := openGame(t, d.dir)
	check(t, played.Begin())
	for range 90 {
		played.Frame(frame)
	}
	equal(t, "the worlds", [2]string(hashes), [2]string{played.World().Hash(), played.World().Hash()})
	d.quiet()
}

func TestStopRestoresTheWorldAndEveryPlugin(t *testing.T) {
	d := openScene(t, field, "scripts/wreck.lua", `
		function start(node)
			log(scene.state .. "/" .. scene.mode .. " " .. math.floor(terrain.height(0, 0) + 0.5))
			terrain.dig(8, 0, 0, 3)
			find("Crate"):destroy()
			spawn("pebble")
		end`, "prefabs/pebble.scene.json", `{"entities": [{"name": "Pebble"}]}`)
	d.sculpt(document.Raise, geom.V(0, 0, 0))
	crate := d.must(d.Create(document.Spec{Template: "Crate"})).ID()
	d.must(d.SetSettings(document.Settings{Script: "scripts/wreck.lua", DefaultState: "menu", DefaultMode: "solo"}))
	text, hash, ground, states := d.text(), d.World().Hash(), d.ground(), d.Game().Plugins().States()

	d.must(d.Play(document.PlayOptions{State: "arena"}))
	d.frames(3)
	d.kill("physics")
	d.frames(3)
	equal(t, "what the script saw", d.logged("arena/solo 3"), 1)
	_, lives := d.Node(crate)
	top := d.Children("")
	pebble := top[len(top)-1]
	if lives || d.ground() == ground || d.node(pebble).Name != "Pebble" {
		t.Fatalf("the script has not done its work: %v", d.book.Summary().Log)
	}
	d.must(d.Select(document.Add, pebble))
	d.refused(d.Rename("ground", "Land"), "being played")
	d.must(d.Stop())

	equal(t, "the scene", d.text(), text)
	equal(t, "the world", d.World().Hash(), hash)
	equal(t, "the ground", d.ground(), ground)
	equal(t, "the selection", strings.Join(d.Selected(), " "), crate)
	if after := d.Game().Plugins().States(); !reflect.DeepEqual(after, states) {
		t.Errorf("the plugins' states are\n%v, want\n%v", after, states)
	}
	for range 3 {
		d.must(d.Undo())
	}
	equal(t, "the ground before the stroke", d.ground()[0] < 0.1, true)
}

func TestStepPlaysOneTickOfAPausedGame(t *testing.T) {
	d := openScene(t, yard)
	d.want(d.Step(), action.Noop, action.Unchanged)
	d.must(d.Run("togglePlay"))
	d.Frame(frame * 2.5)
	d.must(d.Run("pause"))
	tick, hash := d.World().Table().Tick, d.World().Hash()
	d.frames(5)
	equal(t, "the paused world", d.World().Hash(), hash)
	d.must(d.Run("step"))
	d.frames(5)
	equal(t, "the ticks", d.World().Table().Tick, tick+1)
	d.must(d.Run("pause"))
	d.frames(5)
	equal(t, "the ticks", d.World().Table().Tick, tick+6)
	d.must(d.Run("togglePlay"))
	equal(t, "the mode", d.Mode(), document.Editing)
}

func TestAGameThatQuitsOnlyStops(t *testing.T) {
	d := openScene(t, `{"script": "quit.lua", "entities": []}`, "quit.lua", `function start() app.quit() end`)
	d.must(d.Play(document.PlayOptions{}))
	d.frames(2)
	equal(t, "the mode", d.Mode(), document.Editing)
	equal(t, "quitting", d.Game().App().Quitting, false)
	d.quiet()
}

// window calls a function with each picture, as an editor draws its panels.
type window struct {
	presented func()
}

func (window) Poll(*protocol.Input)         {}
func (window) SetMouseLocked(bool)          {}
func (window) Draw(*view.Frame) view.Counts { return view.Counts{} }
func (window) Closed() bool                 { return false }
func (w window) Present()                   { w.presented() }

func TestStopCutsAnEndlessLoopShort(t *testing.T) {
	for name, script := range map[string]string{
		"at the top":   `log("spinning") while true do end`,
		"in update":    `function update() log("spinning") while true do pcall(function() while true do end end) end end`,
		"in onDestroy": `function start(node) node:destroy() end function onDestroy() log("spinning") while true do end end`,
	} {
		t.Run(name, func(t *testing.T) {
			d := openScene(t, yard, "scripts/spin.lua", script, "project.toml", config+"script_budget_ms = 3600000\n")
			d.must(d.Rename("arm", "Leg"))
			text := d.text()
			d.Game().Show(window{func() {
				if d.Mode() == document.Playing && d.logged("spinning") > 0 {
					equal(t, "busy", d.Busy(), true)
					d.must(d.Run("stop"))
				}
			}}, "", func() {})
			d.must(d.Play(document.PlayOptions{}))
			d.await(func() bool {
				d.frames(1)
				return d.Mode() == document.Editing
			})
			equal(t, "the scene", d.text(), text)
			d.must(d.Undo())
			d.frames(1)
			d.quiet()
		})
	}
}

func TestADragThatIsLetGoWhileBusyEndsWithTheNextFrame(t *testing.T) {
	d := openScene(t, yard)
	drag := d.held(geom.V(1, 0, 0), "crate")
	d.Game().Show(window{func() {
		if drag.Active() {
			d.refused(d.Rename("arm", "Leg"), "waiting")
			drag.End()
		}
	}}, "", func() {})
	d.frames(2)
	d.must(d.Records().Last(action.Drag))
	equal(t, "the crate's position", d.node("crate").Position, geom.V(1, 5, 0))
}
