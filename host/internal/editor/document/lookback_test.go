package document_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// In the range a crate falls, a camera slides, a target goes in the tenth tick and a pebble takes its row in the twentieth.
	shootingRange = `{"script": "scripts/range.lua", "entities": [
		{"id": "floor", "name": "Floor", "scale": [20, 1, 20], "components": {"Mesh": {}, "RigidBody": {"mode": "static"}}},
		{"id": "crate", "name": "Crate", "position": [0, 5, 0], "components": {"Mesh": {}, "RigidBody": {}},
		 "scripts": [{"path": "scripts/spin.lua"}]},
		{"id": "eye", "name": "Eye", "position": [0, 2, 9], "components": {"Camera": {}}},
		{"id": "target", "name": "Target", "position": [4, 1, 0], "components": {"Mesh": {}}}]}`
	rangeRules = `local ticks = 0
		function fixedUpdate()
			ticks = ticks + 1
			if ticks == 10 then find("Target"):destroy() end
			if ticks == 20 then spawn("pebble") end
		end
		function lateUpdate() find("Eye").x = find("Eye").x + 1 end`
	pebble = `{"entities": [{"name": "Pebble", "position": [2, 3, 0], "components": {"Mesh": {"primitive": "sphere"}, "RigidBody": {}}}]}`
)

func playRange(t *testing.T) *desk {
	d := openScene(t, shootingRange, "scripts/range.lua", rangeRules, "prefabs/pebble.scene.json", pebble)
	d.must(d.Play(document.PlayOptions{}))
	return d
}

func (d *desk) stepBack(ticks int) {
	d.t.Helper()
	for range ticks {
		d.must(d.Run("stepBack"))
	}
}

func (d *desk) ticksBack() int {
	shown, _ := d.TicksBack()
	return shown
}

// hashes plays some frames, and returns the hash before the first and after each.
func (d *desk) hashes(frames int) []string {
	hashes := []string{d.World().Hash()}
	for range frames {
		d.frames(1)
		hashes = append(hashes, d.World().Hash())
	}
	return hashes
}

func TestAnyStepsBackAndForwardLeaveTheGameAsItWouldHaveBeen(t *testing.T) {
	const ticks = 120
	d, random := playRange(t), rand.New(rand.NewPCG(3, 4))
	plain := d.hashes(ticks)
	d.must(d.Stop())

	d.must(d.Play(document.PlayOptions{}))
	live, farthest := d.Game().World(), 0
	for live.Table().Tick < ticks {
		command := []string{"stepBack", "stepBack", "step", "step", "pause"}[random.IntN(5)]
		for range 1 + random.IntN(7) {
			check(t, d.Run(command).Err())
			d.frames(random.IntN(2))
			if now := int(live.Table().Tick); now <= ticks {
				equal(t, "the game's world", live.Hash(), plain[now])
				equal(t, "the shown world", d.World().Hash(), plain[now-d.ticksBack()])
			}
			farthest = max(farthest, d.ticksBack())
		}
	}
	equal(t, "it looked far back", farthest > 10, true)
	d.quiet()
}

func TestWhatRestartsOrReloadsDuringALookBackGetsThePresent(t *testing.T) {
	var hashes [2]string
	for run, back := range []int{0, 25} {
		d := playRange(t)
		d.frames(30)
		d.must(d.Pause())
		d.stepBack(back)
		shown, present := d.World().Hash(), d.Game().World().Hash()
		d.kill("physics")
		d.frames(3)
		equal(t, "the shown world", d.World().Hash(), shown)
		equal(t, "the game's world", d.Game().World().Hash(), present)
		d.must(d.Resume())
		d.frames(60)
		hashes[run] = d.World().Hash()

		d.stepBack(back)
		writeFile(t, filepath.Join(d.dir, "scripts/saved"), `function update() log(find("Eye").x < 90 and "the past" or "the present") end`)
		check(t, os.Rename(filepath.Join(d.dir, "scripts/saved"), filepath.Join(d.dir, "scripts/spin.lua")))
		d.frames(3)
		d.await(func() bool {
			d.must(d.Step())
			d.frames(1)
			return d.logged("the present") > 0
		})
		equal(t, "the sightings of the past", d.logged("the past"), 0)
	}
	equal(t, "the world after a look back", hashes[1], hashes[0])
}

// easel keeps what the latest picture showed.
type easel struct {
	window
	places []geom.Vec3
	meshes []view.Mesh
	eye    geom.Vec3
}

func (e *easel) Draw(frame *view.Frame) view.Counts {
	e.places, e.meshes, e.eye = nil, nil, frame.Camera.Position
	for _, instance := range frame.Instances {
		e.places, e.meshes = append(e.places, instance.Transform.Position), append(e.meshes, instance.Mesh)
	}
	return view.Counts{}
}

func (d *desk) listed() (names []string) {
	for index := range d.Outline().Len() {
		names = append(names, d.Outline().Row(index).Name)
	}
	return names
}

func TestThePictureTheOutlineAndTheNodesAreThoseOfTheShownTick(t *testing.T) {
	d, drawn := playRange(t), &easel{window: window{func() {}}}
	d.Game().Show(drawn, "", func() {})
	sight := func() string {
		d.frames(1)
		motion, _ := d.Motion("crate")
		_, stands := d.Node("target")
		return fmt.Sprint(drawn.places, drawn.meshes, drawn.eye, d.listed(), d.Count(), d.node("crate").Pose, motion.Velocity, stands)
	}
	var sights []string
	for range 25 {
		sights = append(sights, sight())
	}
	for _, want := range slices.Backward(sights[:24]) {
		d.stepBack(1)
		equal(t, "going back, the sight", sight(), want)
	}
	equal(t, "the target is listed", slices.Contains(d.listed(), "Target"), true)
	for _, want := range sights[1:] {
		d.must(d.Step())
		equal(t, "going forward, the sight", sight(), want)
	}
	equal(t, "the pebble is listed", slices.Contains(d.listed(), "Pebble"), true)
	equal(t, "the ticks", d.World().Table().Tick, 25)
	d.must(d.Step())
	d.frames(2)
	equal(t, "the ticks", d.World().Table().Tick, 26)
	d.quiet()
}

func TestAStepBackIsOneTickWhateverTheFrames(t *testing.T) {
	d := playRange(t)
	for _, ticks := range []float64{3, 0.4, 0.4, 0.4, 2.5, 0.1} {
		d.Frame(ticks * frame)
	}
	height := d.node("crate").Position.Y
	for tick := 6; tick >= 0; tick-- {
		d.stepBack(1)
		equal(t, "the tick", d.World().Table().Tick, uint64(tick))
		equal(t, "the crate is higher", d.node("crate").Position.Y > height, true)
		height = d.node("crate").Position.Y
	}
}

func TestTheOldestTickIsFiveSecondsBackAndStoppingLeavesThePast(t *testing.T) {
	d := openScene(t, yard)
	d.want(d.StepBack(), action.Noop, action.Unchanged)
	d.want(d.Run("stepBack"), action.Refused, action.CommandDisabled)
	edited := d.World().Hash()
	d.must(d.Play(document.PlayOptions{}))
	d.frames(320)
	d.stepBack(300)
	equal(t, "the mode", d.Mode(), document.Paused)
	equal(t, "why", d.want(d.Run("stepBack"), action.Noop, action.Unchanged).Detail, "no earlier tick is kept")
	equal(t, "the tick", d.World().Table().Tick, 20)
	d.must(d.Stop())
	equal(t, "the world", d.World(), d.Game().World())
	equal(t, "the hash", d.World().Hash(), edited)
	equal(t, "the rows", len(d.listed()), 3)

	d.must(d.Play(document.PlayOptions{Paused: true}))
	d.want(d.Run("stepBack"), action.Noop, action.Unchanged)
	d.must(d.Step())
	d.stepBack(1)
	d.frames(2)
	equal(t, "the ticks after a step that was taken back at once", d.Game().World().Table().Tick, 0)
}
