package e2e_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/google/pprof/profile"

	"github.com/bulkhead-engine/bulkhead/host/internal/monitor"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

const slowScript = `local function crawl()
	for i = 1, 300000 do end
end
local hoard = string.rep("h", 4 * 1024 * 1024)
function start() log("ready") end
function update()
	crawl()
	assert(#hoard > 0 and not perf.enabled())
end`

// printed runs a program that must succeed, and returns its standard output.
func printed(t *testing.T, program string, arguments ...string) []byte {
	t.Helper()
	command := exec.Command(filepath.Join(binaries, program), arguments...)
	command.Env = append(os.Environ(), "PATH="+binaries)
	var complaints bytes.Buffer
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", arguments, err, &complaints)
	}
	return output
}

func TestASlowAssetIsBlamedForItsFrame(t *testing.T) {
	var huge, tiny bytes.Buffer
	if png.Encode(&huge, image.NewNRGBA(image.Rect(0, 0, 4096, 4096))) != nil || png.Encode(&tiny, image.NewNRGBA(image.Rect(0, 0, 1, 1))) != nil {
		t.Fatal("the pictures could not be made")
	}
	folder := newProject(t, map[string]string{
		"huge.png": huge.String(), "tiny.png": tiny.String(),
		"prefabs/poster.scene.json": `{"entities": [{"name": "Poster", "components": {"Mesh": {"primitive": "box", "params": {"front": "tiny.png", "back": "huge.png"}}}}]}`,
		"scripts/main.lua": `
			function start() perf.enable(true) perf.hitchThreshold(1) end
			local frames = 0
			function update()
				frames = frames + 1
				if frames == 5 then spawn("poster") end
				for _, hitch in ipairs(perf.hitches()) do
					local asset = hitch.assets[1]
					if asset then log("blamed", hitch.frame, hitch.top, asset.path, asset.part) end
				end
			end`,
	})
	playing := startHost(t, nil, "run", folder, "--frames", "8")
	playing.await(`blamed\s+4\s+assets\s+huge.png\s+assetDecode`)
}

func TestTopReadsARunningGameUnseenByItsScripts(t *testing.T) {
	playing := startHost(t, nil, "run", newProject(t, map[string]string{"scripts/main.lua": slowScript}), "--realtime", "--seconds", "1000")
	playing.await("ready")
	pid := strconv.Itoa(playing.command.Process.Pid)
	read := func(flags ...string) (reading monitor.Reading, group perf.Process) {
		if err := json.Unmarshal(printed(t, "bulkhead", append([]string{"top", "--pid", pid, "--once", "--json"}, flags...)...), &reading); err != nil {
			t.Fatal(err)
		}
		return reading, reading.Processes[len(reading.Processes)-1]
	}
	reading, group := read("--lines", "--weigh")
	if group.PID != playing.child("bulkhead-scripthost") || group.CPUMs <= 0 || group.Scripts[0].KeptKB < 4096 || reading.Lines[0].Line != 2 {
		t.Errorf("got %+v and the lines %+v", group, reading.Lines)
	}
	if reading, group = read(); group.Scripts[0].KeptKB != 0 || len(reading.Lines) > 0 || len(reading.FrameMs) == 0 {
		t.Errorf("asked for neither lines nor weights, got %+v", reading)
	}
	if text := string(printed(t, "bulkhead", "top", "--pid", pid, "--once")); !strings.Contains(text, "\n  scripts/main.lua ") || !strings.Contains(text, "█") {
		t.Errorf("got\n%s", text)
	}
	if status := playing.end(syscall.SIGINT); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestAProfileHasTheSlowLineUnderItsCaller(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lua.pprof")
	printed(t, "bulkhead", "run", newProject(t, map[string]string{"scripts/main.lua": slowScript}), "--profile", path)
	written, _ := os.ReadFile(path)
	parsed, err := profile.ParseData(written)
	if err != nil {
		t.Fatal(err)
	}
	var stack []string
	for _, location := range slices.MaxFunc(parsed.Sample, func(a, b *profile.Sample) int { return int(a.Value[0] - b.Value[0]) }).Location {
		stack = append(stack, location.Line[0].Function.Name+":"+strconv.Itoa(int(location.Line[0].Line)))
	}
	if want := []string{"main.crawl:2", "main.update:7", "group main:0"}; !slices.Equal(stack, want) {
		t.Errorf("the hottest stack is %v, want %v", stack, want)
	}
}

type traceEvent struct {
	Cat, Name string
	PID       int
	Ts, Dur   float64
}

func readTrace(t *testing.T, path string) []traceEvent {
	t.Helper()
	var document struct{ TraceEvents []traceEvent }
	written, _ := os.ReadFile(path)
	if err := json.Unmarshal(written, &document); err != nil {
		t.Fatal(err)
	}
	return document.TraceEvents
}

// wantInside checks that there are spans of a category, and that each lies in one of another.
func wantInside(t *testing.T, events []traceEvent, inner, outer string, sameProcess bool) {
	t.Helper()
	found := false
	for _, event := range events {
		if event.Cat != inner {
			continue
		}
		found = true
		if !slices.ContainsFunc(events, func(around traceEvent) bool {
			return around.Cat == outer && (around.PID == event.PID) == sameProcess && around.Ts <= event.Ts && event.Ts+event.Dur <= around.Ts+around.Dur+0.0005
		}) {
			t.Errorf("%+v lies in no %s", event, outer)
		}
	}
	if !found {
		t.Errorf("the trace has no %s", inner)
	}
}

func TestATraceHasEveryProcessOnOneClock(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.json")
	printed(t, "bulkhead", "run", "../../../configs/crates", "--frames", "10", "--trace", path)
	events := readTrace(t, path)
	wantInside(t, events, "script", "pass", true)
	wantInside(t, events, "phase", "frame", false)
	wantInside(t, events, "tick", "frame", true)
}

func TestAScriptProcessCannotClaimMoreTimeThanPassed(t *testing.T) {
	folder := newProject(t, map[string]string{"scripts/main.lua": "boast"})
	tracePath := filepath.Join(folder, "trace.json")
	flags := []string{"run", folder, "--frames", "5", "--profile", filepath.Join(folder, "lua.pprof"), "--trace", tracePath}
	var report struct {
		Timing   struct{ Worst float64 }
		PerFrame []perf.Process
	}
	if err := json.Unmarshal(printed(t, "impostor/bulkhead", append(flags, "--json")...), &report); err != nil {
		t.Fatal(err)
	}
	if script := report.PerFrame[len(report.PerFrame)-1].Scripts[0]; script.Ms <= 0 || script.Ms > report.Timing.Worst {
		t.Errorf("got %+v in frames of at most %g ms", script, report.Timing.Worst)
	}
	wantInside(t, readTrace(t, tracePath), "script", "frame", false)
	if text := string(printed(t, "impostor/bulkhead", flags...)); !strings.Contains(text, `in \x1b[2J\n`) || strings.Contains(text, "\x1b") {
		t.Errorf("got %q", text)
	}
}

func TestAWindowGivesGPUTimesPacingAndThePanel(t *testing.T) {
	folder := newProject(t, map[string]string{
		"scenes/main.scene.json": `{"entities": [{"name": "Eye", "position": [0, 0, 5], "components": {"Camera": {}}},
			{"name": "Box", "components": {"Mesh": {"primitive": "box"}}, "scripts": [{"path": "scripts/main.lua"}]}]}`,
		"scripts/main.lua": `
			function start() app.setFrameCap(10) perf.enable(true) end
			function update()
				local frame = perf.frames(1)[1]
				if not ready and perf.gpuMs("opaque + lighting") and frame.paced == "frameCap" then
					ready = true
					assert(frame.ms >= frame.parts.frameCap + frame.buckets.render and perf.counts().unbatchedBy.uniqueMesh == 1)
					local parts = frame.parts
					assert(parts.renderInstancing + parts.renderCull + parts.renderPasses <= frame.buckets.render)
					log("ready")
				end
				if input.pressed("f3") then presses = (presses or 0) + 1 log("press " .. presses) end
				local passes = perf.gpuMs("ui") and "with" or "without"
				if ready and passes ~= last then log(passes .. " a panel") last = passes end
			end`,
	})
	desktop := newDesktop(t)
	playing := desktop.play(folder)
	playing.await("without a panel")
	desktop.xdotool("key", "F3")
	playing.await("with a panel")
	desktop.xdotool("key", "F3")
	// Two presses in one frame would count as one.
	playing.await("press 2")
	desktop.xdotool("key", "F3")
	playing.await("without a panel")
	if status := playing.end(syscall.SIGINT); status != 0 {
		t.Errorf("exit status %d", status)
	}
}
