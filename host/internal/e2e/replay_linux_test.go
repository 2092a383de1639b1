package e2e_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
)

func recordingPath(t *testing.T) string {
	return filepath.Join(t.TempDir(), "bug.replay")
}

// record plays a project in step with the wall clock until it is ended.
func record(t *testing.T, env []string, folder string, flags ...string) (running *host, file string) {
	file = recordingPath(t)
	return startHost(t, env, append([]string{"run", folder, "--json", "--realtime", "--seconds", "600", "--record", file}, flags...)...), file
}

// finish waits for a command to end by itself, and returns its status.
func (h *host) finish() int {
	return h.end(syscall.Signal(0))
}

// quit ends a run between two frames, by saving a script that asks to. A signal may cut a slow frame short, and a replay then ends elsewhere.
func (h *host) quit(folder, script string) {
	h.t.Helper()
	replaceFile(h.t, folder, script, readText(h.t, folder, script)+"\napp.quit()", 0o666)
	h.finish()
}

func playAgain(t *testing.T, folder, file string, flags ...string) (game.Report, int) {
	t.Helper()
	again := startHost(t, nil, append([]string{"run", folder, "--json", "--replay", file}, flags...)...)
	status := again.finish()
	return again.report(), status
}

// expectSame replays a run that has ended, and wants the same world at every tick.
func expectSame(recorded *host, folder, file string, flags ...string) game.Report {
	recorded.t.Helper()
	report, _ := playAgain(recorded.t, folder, file, flags...)
	first := recorded.report()
	if got := report.Replay; got.Difference != nil || got.Ticks == 0 || report.Frames != first.Frames || report.Hash != first.Hash {
		recorded.t.Fatalf("%d frames to %s were replayed as %+v to %s, differing at %+v\n%+v\n%+v", first.Frames, first.Hash, got, report.Hash, got.Difference, first.Log, report.Log)
	}
	return report
}

func logged(report game.Report, text string) (messages []string) {
	for _, row := range report.Log {
		if strings.Contains(row.Message, text) {
			messages = append(messages, row.Message)
		}
	}
	return messages
}

func expectLogged(t *testing.T, report game.Report, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if len(logged(report, text)) == 0 {
			t.Errorf("%q is not in %+v", text, report.Log)
		}
	}
}

func TestARunInAWindowIsReplayedWithItsInputItsClocksAndItsLateAssets(t *testing.T) {
	t.Parallel()
	folder := newProject(t, map[string]string{"scripts/main.lua": `
		function start(node)
			assets.warm({ "rock.glb" }, function() node.z = time; log("ready") end)
			perf.enable(true)
		end
		function fixedUpdate(node)
			if input.key("d") then node.x += math.random() end
			-- Slow ticks are dropped.
			local began = os.clock()
			repeat for _ = 1, 1e4 do end until os.clock() - began > 0.02
		end
		function update(node, dt)
			node.y += dt + os.time() % 7 + collectgarbage("count") % 3 + perf.ms("scripts") + gui.size()
			if node.x > 1 then log("moved") end
			if input.pressed("q") then app.quit() end
		end`})
	models, _ := filepath.Glob("../../../configs/island/*/*.glb")
	model, err := os.ReadFile(models[0])
	if err != nil {
		t.Fatal(err)
	}
	replaceFile(t, folder, "rock.glb", string(model), 0o666)
	screen, file := newDesktop(t), recordingPath(t)
	playing := screen.play(folder, "--mute", "--record", file)
	screen.xdotool("keydown", "d")
	playing.await("moved")
	screen.xdotool("keyup", "d", "key", "q")
	if status := playing.finish(); status != 0 {
		t.Fatalf("the run ended with status %d", status)
	}
	report, status := playAgain(t, folder, file)
	if status != 0 || report.Warnings > 0 || report.Replay.Frames != report.Replay.Recorded {
		t.Fatalf("status %d: %+v\n%+v", status, report.Replay, report.Log)
	}
	expectLogged(t, report, "ready", "moved", "as recorded at every tick")
	for _, arguments := range [][]string{{"play", "--mute", "--size", "200x200"}, {"shot", "--size", "64x64", "--out", file + ".png"}} {
		shown := startHost(t, screen.env, append(arguments, folder, "--replay", file)...)
		shown.await(`as recorded at every tick.* ` + strconv.Itoa(report.Frames) + ` of `)
		shown.finish()
	}
}

func TestAnOverrunIsReplayedToTheSameStep(t *testing.T) {
	t.Parallel()
	for name, config := range map[string]string{"one process": "", "workers": "[[script_group]]\nname = \"crew\"\nscripts = [\"scripts/*\"]\nworkers = 2\n"} {
		t.Run(name, func(t *testing.T) {
			folder, file := newProject(t, map[string]string{
				"project.toml": defaultFiles["project.toml"] + config,
				"scenes/main.scene.json": `{"entities": [{"name": "A", "scripts": [{"path": "scripts/main.lua"}]},
					{"name": "B", "scripts": [{"path": "scripts/main.lua"}]}, {"name": "C", "scripts": [{"path": "scripts/calm.lua"}]}]}`,
				"scripts/calm.lua": `function update(node) node.x += 1 end`,
				"scripts/main.lua": `
					local frames, turns = 0, 0
					function update(node)
						frames += 1
						node.y = turns
						while frames % 3 == 0 do
							turns += 1
							node.x += 0.001
							pcall(string.find, "abc", "b+")
						end
					end`,
			}), recordingPath(t)
			running := startHost(t, nil, "run", folder, "--json", "--frames", "10", "--script-budget-ms", "30", "--record", file)
			running.finish()
			expectLogged(t, expectSame(running, folder, file), "update was abandoned")
		})
	}
}

// cratePile keeps bodies in touch, whose cached contacts a restart of physics loses.
var cratePile = map[string]string{
	"scenes/main.scene.json": `{"entities": [{"name": "Main", "scripts": [{"path": "scripts/main.lua"}]},
		{"name": "Ground", "components": {"Terrain": {"shape": "hills", "size": 32, "relief": 2}}}]}`,
	"prefabs/crate.scene.json": `{"entities": [{"name": "Crate", "components": {"RigidBody": {"canSleep": false}}}]}`,
	"scripts/main.lua": `
		local frames = 0
		function start() log("started") end
		function update(node)
			frames += 1
			node.x += frames
			if frames % 10 == 1 then spawn("crate", vec3(math.random(), 3 + frames % 4, math.random())) end
			if frames % 20 == 0 then terrain.dig(vec3(math.random() * 4, 0, 0), 1) end
			if frames % 30 == 0 then log("beat " .. frames) end
		end`,
}

func TestKilledAndFrozenChildrenAreLostAgainAtTheSameMoments(t *testing.T) {
	t.Parallel()
	folder := newProject(t, cratePile)
	running, file := record(t, nil, folder, "--script-budget-ms", "200")
	running.await("beat 60")
	for _, program := range []string{"physics", "scripthost", "terrain", "water"} {
		running.signal(running.child("bulkhead-"+program), syscall.SIGKILL)
		running.await("was lost")
		running.await("beat")
	}
	running.signal(running.child("bulkhead-scripthost"), syscall.SIGSTOP)
	running.await("stood still")
	running.await("beat")
	running.quit(folder, "scripts/main.lua")
	report := expectSame(running, folder, file)
	for _, process := range report.Processes {
		if want := restartsOf(running, process.Name); process.Restarts != want {
			t.Errorf("%s was restarted %d times, and %d in the recording", process.Name, process.Restarts, want)
		}
	}
}

func TestAScriptThatRunsOutOfMemoryDoesSoAgainAtTheSameStep(t *testing.T) {
	t.Parallel()
	const folder = "../../../configs/mods"
	file := recordingPath(t)
	running := startHost(t, nil, "run", folder, "--json", "--frames", "300", "--record", file)
	running.finish()
	want := logged(running.report(), "not enough memory")
	if got := logged(expectSame(running, folder, file), "not enough memory"); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got %q, and the recorded run had %q", got, want)
	}
}

func TestHotReloadsAreReplayedFromTheRecording(t *testing.T) {
	t.Parallel()
	script := func(step string) string {
		return `local found, more = pcall(require, "more")
			function update(node) node.x += ` + step + ` + (found and more or 0); log("step ` + step + `", found) end`
	}
	folder := newProject(t, map[string]string{"scripts/main.lua": script("1")})
	running, file := record(t, nil, folder)
	running.await("step 1")
	replaceFile(t, folder, "scripts/main.lua", script("2"), 0o666)
	running.await("step 2")
	replaceFile(t, folder, "scripts/more.lua", "return 5", 0o666)
	running.await(`step 2\s+true`)
	running.quit(folder, "scripts/main.lua")
	if report := expectSame(running, folder, file); report.Warnings > 0 {
		t.Errorf("%+v", report.Log)
	}
}

func TestAReplayHasTheRecordedSavesAndTouchesNoneOfTheUsers(t *testing.T) {
	t.Parallel()
	files := map[string]string{"scripts/main.lua": `
		local frames = 0
		function start(node)
			if script.restarted then return end
			save.set("runs", save.get("runs", 0) + 1)
			assets.writeText("user://note", (assets.readText("user://note") or "") .. "x")
			input.saveBindings()
			log(save.loadWorld("last"), save.get("runs"), assets.readText("user://note"), input.bindings("jump").keys[1])
			input.bind("jump", { "j" })
			input.saveBindings()
		end
		function update(node)
			frames += 1
			node.x += save.get("runs")
			if frames == 5 then save.world("last") end
		end`}
	player, folder, file := newOperator(t), newProject(t, files), recordingPath(t)
	player.expect(0, `false\s+1\s+x`, "run", folder, "--frames", "9")
	running := startHost(t, player.env, "run", folder, "--json", "--frames", "9", "--record", file)
	running.finish()

	developer, fresh := newOperator(t), newProject(t, files)
	developer.expect(0, `(?s)true\s+2\s+xx\s+j.*as recorded.*`+running.report().Hash, "run", fresh, "--replay", file)
	_, config, _ := strings.Cut(developer.env[1], "=")
	for _, pattern := range []string{config + "/*", fresh + "/save"} {
		if written, _ := filepath.Glob(pattern); len(written) > 0 {
			t.Errorf("the replay wrote %q", written)
		}
	}
}

func TestAReplaySwapsOnlyToAPluginThatTheUserNames(t *testing.T) {
	t.Parallel()
	user, folder := newOperator(t), newProject(t, banker)
	replaceFile(t, folder, "mine", wrapperOf("bulkhead-vault"), 0o777)
	witness := filepath.Join(t.TempDir(), "ran")
	other := replaceFile(t, t.TempDir(), "other", strings.Replace(wrapperOf("bulkhead-vault2"), "exec", "touch "+witness+"\nexec", 1), 0o777)
	running, file := record(t, user.env, folder, "--allow-plugins")
	running.await("sum 5$")
	user.expect(0, "now runs", "plugin", "swap", "vault", other)
	running.await("version 2$")
	running.quit(folder, "scripts/main.lua")

	if err := os.Remove(witness); err != nil {
		t.Fatal(err)
	}
	user.expect(2, "allow", "run", folder, "--replay", file)
	report, _ := playAgain(t, folder, file, "--allow-plugins")
	expectLogged(t, report, `"other", which runs only if you name it`)
	if _, err := os.Stat(witness); err == nil {
		t.Error("the recording ran a program by itself")
	}
	expectLogged(t, expectSame(running, folder, file, "--allow-plugins", "--replay-plugin", other), "version 2")
}

func TestARoomWithBotsIsReplayedWithNoNetwork(t *testing.T) {
	t.Parallel()
	file, save := recordingPath(t), filepath.Join(t.TempDir(), "arena.world")
	earlier, _, _ := serveArena(t, nil, "--autosave", save)
	earlier.end(syscall.SIGTERM)
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(arenaProject)); err != nil {
		t.Fatal(err)
	}
	server, invitation := startServer(t, folder, "--seed", "1", "--record", file, "--autosave", save)
	bots := seatBots(server, invitation.String(), 3)
	server.await(`\w+ killed \w+ with`)
	operate(server, "kick", "p1")
	server.await("p1 left")
	groups := operate(server, "list").Groups
	for _, state := range []string{"off", "on"} {
		operate(server, "group", groups[len(groups)-1].Name, state)
	}
	bots[1].end(syscall.SIGTERM)
	server.await("p2 left")
	server.quit(folder, "scripts/match.lua")
	report := expectSame(server, arenaProject, file)
	if got, want := logged(report, " killed "), logged(server.report(), " killed "); !reflect.DeepEqual(got, want) {
		t.Errorf("the kills were %q, and in the replay %q", want, got)
	}
	expectLogged(t, report, "kicked by the operator")
	again := startHost(t, nil, "serve", arenaProject, "--replay", file)
	again.await("as recorded at every tick")
	again.finish()
}

func TestAChangedScriptIsNamedWithTheFirstTickThatDiffers(t *testing.T) {
	t.Parallel()
	script := func(more string) string {
		return "local ticks = 0\nfunction fixedUpdate(node) ticks += 1; node.x = ticks " + more + " end"
	}
	user, folder := newOperator(t), newProject(t, map[string]string{"scripts/main.lua": script("")})
	file := filepath.Join(folder, "bug")
	user.expect(0, "60 frames", "run", folder, "--frames", "60", "--fps", "20", "--record", file)
	replaceFile(t, folder, "scripts/main.lua", "\uFEFF"+strings.ReplaceAll(script(""), "\n", "\r\n"), 0o666)
	user.expect(0, "ticks played: 180.*\n60 frames, 0 errors, 0 warnings", "run", folder, "--replay", file)
	user.expect(0, "7 of 60", "run", folder, "--replay", file, "--frames", "7")

	// The world is the same again by the end of that frame.
	replaceFile(t, folder, "scripts/main.lua", script("+ (ticks == 38 and 1e-9 or 0)"), 0o666)
	output := user.expect(1, `not as they were in the recording: scripts/main.lua\n.*first differs from the recording at tick 38, in frame 12`, "run", folder, "--replay", file, "--json")
	var report game.Report
	if err := json.Unmarshal([]byte(output[strings.Index(output, "{"):]), &report); err != nil || report.Replay.Difference.Tick != 38 || report.Frames != 13 {
		t.Errorf("%v: %s", err, output)
	}
}

func TestTheRecordingOfAKilledHostPlaysUpToItsEnd(t *testing.T) {
	t.Parallel()
	folder := newProject(t, cratePile)
	running, file := record(t, nil, folder)
	running.await("beat 120")
	running.end(syscall.SIGKILL)
	report, status := playAgain(t, folder, file)
	if status != 0 || report.Frames == 0 {
		t.Errorf("status %d after %d frames: %+v", status, report.Frames, report.Log)
	}
	expectLogged(t, report, "the recording is cut short", "as recorded at every tick")
}

func TestRecordAndReplayRefuseWhatTheyCannotDo(t *testing.T) {
	t.Parallel()
	user, folder := newOperator(t), newProject(t, map[string]string{"scripts/main.lua": ""})
	config, file := filepath.Join(folder, "project.toml"), recordingPath(t)
	for range 2 {
		user.expect(0, "0 frames", "run", folder, "--frames", "0", "--record", file)
	}
	user.expect(0, "as recorded", "run", folder, "--replay", file)
	user.expect(2, "is not a recording, so it is left", "run", folder, "--record", config)
	user.expect(2, "cannot be played: it is not a recording", "run", folder, "--replay", config)
	user.expect(2, "no space", "run", folder, "--record", "/dev/full")
	user.expect(2, "--record: .*no such file", "run", folder, "--record", filepath.Join(folder, "absent", "file"))
	user.expect(2, "since the recording has them", "run", folder, "--replay", file, "--seed", "2")
	user.expect(2, "can't be used together", "run", folder, "--replay", file, "--record", file)
}
