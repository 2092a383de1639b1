package e2e_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/snapshot"
)

// busyFrames is how long busyWorld plays before it logs its outcome.
const busyFrames = 240

// busyWorld changes every plugin's state in every frame, from update, a tick and lateUpdate.
var busyWorld = map[string]string{
	"scenes/main.scene.json": `{"entities": [
		{"name": "Ground", "components": {"Terrain": {"size": 128}}},
		{"name": "Sleeper", "position": [-40, 0.5, -40], "components": {"RigidBody": {}}},
		{"name": "Roller", "position": [-50, 0.5, 50], "components": {"RigidBody": {"shape": "sphere", "canSleep": false}}},
		{"name": "Flyer", "position": [0, 200, 0], "components": {"RigidBody": {"gravity": false, "canSleep": false}}},
		{"name": "Ghost", "position": [50, 100, 0], "components": {"RigidBody": {"gravity": false, "canSleep": false}}},
		{"name": "Wall", "position": [56, 100, 0], "components": {"RigidBody": {"mode": "static"}}},
		{"name": "Pool", "position": [300, 0, 0], "components": {"WaterVolume": {"halfExtents": [5, 5, 5]}}},
		{"name": "Pond", "position": [400, 0, 0], "components": {"WaterVolume": {}}},
		{"name": "Cork", "position": [300, 5, 0], "components": {"RigidBody": {"mass": 500}}},
		{"name": "Sun", "position": [0, 90000, 0], "components": {"CelestialBody": {"mu": 1000, "bodyRadius": 10, "soi": 5000}}},
		{"name": "Moon", "components": {"CelestialBody": {"mu": 1, "bodyRadius": 1, "parent": "Sun", "a": 500}}},
		{"name": "Main", "scripts": [{"path": "scripts/main.lua"}]}]}`,
	"scripts/main.lua": `
		local frames, ids, reports, removed, lowest, pausedFrames, forest = 0, 0, 0, 0, math.huge, 0
		function start()
			forest = scatter.create{ asset = "box", halfX = 25, halfZ = 25, perChunk = 40, collider = true, settleOn = "terrain",
				density = function(x) return x > -20 and 1 or 0 end }
			physics.ignorePair(find("Ghost"), find("Wall"))
			find("Ghost").vx, find("Roller").vx = 3, 6
		end
		function fixedUpdate() find("Flyer"):applyForce(vec3(0, 0, 1)) end
		function lateUpdate()
			find("Flyer"):applyImpulse(vec3(0.125, 0, 0))
			ids += terrain.dig(frames % 20, -frames / 40, 0, 2)
		end
		function update()
			frames += 1
			ids += terrain.dig(0, 0, frames % 20, 1.5)
			if frames % 7 == 0 then
				for _, report in ipairs(terrain.yields()) do reports, removed = reports + 1, removed + report.removed end
			end
			if frames % 5 == 0 then scatter.remove(forest, scatter.near(forest, vec3(-10, 0, -10), 30)[1].id) end
			if frames % 30 == 0 then physics.pause(frames % 90 == 30) end
			if frames % 50 == 0 then space.warp(frames) end
			if frames == 20 then water.setFrozen(find("Pond")) end
			pausedFrames += physics.isPaused() and 1 or 0
			lowest = math.min(lowest, find("Sleeper").y, find("Roller").y, raycast(vec3(-45, 5, -45), vec3(0, -1, 0), 10).y + 0.5)
			if frames == 240 then
				local felled, flyer = 0, find("Flyer")
				for _, id in ipairs(scatter.removed(forest)) do felled = (felled * 31 + id % 9973) % 1000003 end
				log("outcome", ids, reports, removed, #terrain.export(find("Ground")), terrain.height(5, 0), #scatter.removed(forest), felled,
					#scatter.near(forest, vec3(-22, 0, 0), 12), scatter.create{ asset = "box" }, pausedFrames, space.time(), find("Moon").x,
					water.isUnderwater(400, 0, 0), ("%.3f %.3f %.3f %.3f %.2f"):format(flyer.x, flyer.z, flyer.vx, flyer.vz, find("Ghost").x),
					"grounded", lowest > 0.4, "afloat", math.abs(find("Cork").y - 5) < 0.3)
			end
		end`,
}

func (p *pilot) signal(slot string, signal syscall.Signal) {
	for _, status := range p.game.Plugins().Statuses() {
		if status.Slot == slot && (status.PID == 0 || syscall.Kill(status.PID, signal) != nil) {
			p.t.Errorf("cannot signal %+v", status)
		}
	}
}

// saying returns the messages that contain a text.
func (p *pilot) saying(text string) (messages []string) {
	for _, line := range p.book.Summary().Log {
		if strings.Contains(line.Message, text) {
			messages = append(messages, line.Message)
		}
	}
	return messages
}

// outcome returns what busyWorld logged last, and fails on any complaint but that of a lost plugin.
func (p *pilot) outcome() string {
	p.t.Helper()
	for _, line := range p.book.Summary().Log {
		if line.Level != zerolog.InfoLevel && !strings.HasSuffix(line.Message, "; restarting it") && !strings.HasPrefix(line.Message, "scatter.create") {
			p.t.Errorf("the log has %q", line.Message)
		}
	}
	outcomes := p.saying("outcome")
	if len(outcomes) == 0 || !strings.HasSuffix(outcomes[len(outcomes)-1], "grounded true afloat true") {
		p.t.Fatalf("the outcomes are %q", outcomes)
	}
	return outcomes[len(outcomes)-1]
}

// undisturbed is played once, by the first of the tests that need it. None of those is parallel.
var undisturbed string

func undisturbedOutcome(t *testing.T) string {
	if undisturbed == "" {
		playing := openPilot(t, newProject(t, busyWorld))
		playing.hold(busyFrames)
		undisturbed = playing.outcome()
	}
	return undisturbed
}

func TestNothingIsLostWhenEachPluginIsKilledAtRandomTicks(t *testing.T) {
	want := undisturbedOutcome(t)
	victims := [][]string{project.BuiltInSlots()}
	for _, slot := range project.BuiltInSlots() {
		victims = append(victims, []string{slot})
	}
	for seed, slain := range victims {
		t.Run(strings.Join(slain, "+"), func(t *testing.T) {
			playing, random := openPilot(t, newProject(t, busyWorld)), rand.New(rand.NewPCG(uint64(seed), 7))
			kill := func() {
				for _, slot := range slain {
					playing.signal(slot, syscall.SIGKILL)
				}
			}
			// Most kills fall in the middle of a pass, after so many more of its calls.
			fuse := 0
			playing.game.Plugins().Observe(func(slots.Deed) {
				if fuse--; fuse == 0 {
					kill()
				}
			})
			const span = 24
			for range busyFrames / span {
				before := random.IntN(span / 2)
				playing.hold(before)
				if fuse = random.IntN(6); fuse == 0 {
					kill()
				}
				playing.hold(span - before)
			}
			if got := playing.outcome(); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			for _, status := range playing.game.Plugins().Statuses() {
				if slices.Contains(slain, status.Slot) != (status.Restarts > 0) || status.Restarts > busyFrames/span {
					t.Errorf("the slot is %+v", status)
				}
			}
		})
	}
}

func TestBodiesAndQueriesWaitForAFrozenTerrainAndOnlyItIsBlamed(t *testing.T) {
	want := undisturbedOutcome(t)
	files := map[string]string{"project.toml": defaultFiles["project.toml"] + "plugins.terrain.timeout_ms = 4000\nplugins.physics.timeout_ms = 3000\n"}
	folder := newProject(t, files)
	for name, text := range busyWorld {
		replaceFile(t, folder, name, text, 0o666)
	}
	playing := openPilot(t, folder)
	// Each freeze follows a call to terrain, so the next to want it is a script's ray through physics, and then a checkpoint.
	freezes := map[uint64]bool{10: true, 100: true}
	playing.game.Plugins().Observe(func(deed slots.Deed) {
		if freezes[deed.Tick] && deed.Call.Function == "terrain.dig" && (deed.Tick == 100 || deed.Call.Arguments[1].Number() == 1.5) {
			delete(freezes, deed.Tick)
			playing.signal("terrain", syscall.SIGSTOP)
		}
	})
	playing.hold(busyFrames)
	if got := playing.outcome(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if lost := playing.saying("was lost"); len(freezes) > 0 || len(lost) != 1 || !strings.Contains(lost[0], "slot terrain was lost: it hung") {
		t.Errorf("the losses are %q", lost)
	}
}

func TestASnapshotFromBeforeTheFirstFramePlaysTheSameGameAgain(t *testing.T) {
	playing := openPilot(t, newProject(t, busyWorld))
	file, err := playing.game.Snapshot().Encode()
	if err != nil {
		t.Fatal(err)
	}
	var deeds []string
	playing.game.Plugins().Observe(func(deed slots.Deed) {
		deeds = append(deeds, fmt.Sprint(deed.Tick, deed.Slot, deed.Call.Function, deed.Results))
	})
	playing.hold(busyFrames)
	first, firstDeeds, firstWorld := playing.outcome(), deeds, playing.game.Snapshot().World
	saved, err := snapshot.Decode(file)
	if err == nil {
		err = playing.game.Restore(saved)
	}
	if err != nil {
		t.Fatal(err)
	}
	deeds = nil
	playing.hold(busyFrames)
	if again := playing.outcome(); again != first || len(deeds) < 4*busyFrames || !slices.Equal(deeds, firstDeeds) {
		t.Errorf("%d deeds gave %s\nafter %d gave %s", len(deeds), again, len(firstDeeds), first)
	}
	for index, node := range playing.game.Snapshot().World.Nodes {
		if was := &firstWorld.Nodes[index]; node.Local != was.Local || node.Motion != was.Motion {
			t.Errorf("%s ended at %v, and the first time at %v", node.Record.Name, node.Local, was.Local)
		}
	}
}

func TestAStateThatAPluginRefusesLeavesTheGameAsItWas(t *testing.T) {
	want := undisturbedOutcome(t)
	playing := openPilot(t, newProject(t, busyWorld))
	playing.hold(busyFrames / 2)
	saved, before := playing.game.Snapshot(), playing.game.Plugins().Statuses()
	for index, state := range saved.Plugins {
		if len(state.Records) == 0 {
			continue
		}
		record := &saved.Plugins[index].Records[0]
		sound := *record
		record.Version++
		if err := playing.game.Restore(saved); err == nil || !strings.Contains(err.Error(), "reads up to version") {
			t.Errorf("a later version of %s gave %v", state.Slot, err)
		}
		record.Version, record.Data = sound.Version, []byte{0xff}
		if err := playing.game.Restore(saved); err == nil || !strings.Contains(err.Error(), "slot "+state.Slot+": it refused its state") {
			t.Errorf("a damaged record of %s gave %v", state.Slot, err)
		}
		*record = sound
	}
	if after := playing.game.Plugins().Statuses(); !reflect.DeepEqual(after, before) {
		t.Errorf("the slots went from %v to %v", before, after)
	}
	if playing.hold(busyFrames / 2); playing.outcome() != want {
		t.Errorf("got  %s\nwant %s", playing.outcome(), want)
	}
}

func TestTheIslandSavesAndLoadsByItsKeys(t *testing.T) {
	playing := pilotOver(t, "island", `
		function update()
			if input.pressed("o") then terrain.dig(0, terrain.height(0, 0), 0, 4) end
			if input.pressed("p") then log("measured", time, terrain.height(0, 0), find("Player").x, find("Player").z) end
		end`)
	var whole, dug, height, x, z, savedX, savedZ float64
	playing.hold(30)
	playing.measure(&whole, &x, &z)
	playing.hold(5, "o")
	playing.measure(&dug, &savedX, &savedZ)
	playing.hold(2, "f5")
	playing.hold(30, "o", "s")
	playing.measure(&height, &x, &z)
	if !(height < dug-2 && dug < whole-2) || x == savedX && z == savedZ {
		t.Fatalf("the ground went from %v to %v to %v, and the player to %v, %v", whole, dug, height, x, z)
	}
	playing.hold(10, "f9")
	playing.measure(&height, &x, &z)
	playing.near("the ground", height, dug, 1e-9)
	playing.near("the player's x", x, savedX, 0.1)
	playing.near("the player's z", z, savedZ, 0.1)
}
