package e2e_test

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"syscall"
	"testing"
)

// counter counts frames in its node, which outlasts any process, and says where a falling ball is.
var counter = map[string]string{
	"scenes/main.scene.json": `{"entities": [
		{"name": "Ball", "components": {"RigidBody": {"shape": "sphere"}}},
		{"name": "Main", "scripts": [{"path": "scripts/main.lua"}]}]}`,
	"scripts/main.lua": `
		function start(node) log("started at " .. node.x) end
		function update(node, dt)
			node.x = node.x + 1
			local ball = find("Ball")
			if node.x % 10 == 0 then log("count " .. node.x .. " speed " .. math.floor(-ball.vy * 60 / 9.81 + 0.5)) end
		end`,
}

func runForever(t *testing.T, files map[string]string, arguments ...string) *host {
	t.Helper()
	return startHost(t, nil, append([]string{"run", newProject(t, files), "--json", "--realtime", "--seconds", "600"}, arguments...)...)
}

func restartsOf(running *host, name string) int {
	for _, process := range running.report().Processes {
		if process.Name == name {
			return process.Restarts
		}
	}
	return -1
}

func TestAKilledOrFrozenScriptProcessIsReplacedWhileFramesGoOn(t *testing.T) {
	for signal, cause := range map[syscall.Signal]string{syscall.SIGKILL: "signal: killed", syscall.SIGSTOP: "stood still"} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			running := runForever(t, counter, "--script-budget-ms", "200")
			running.await("count 10 ")
			running.signal(running.child("bulkhead-scripthost"), signal)
			running.await("script group main was lost.*" + cause)
			resumed, _ := strconv.Atoi(running.await(`started at (\d+)`)[1])
			if resumed < 10 {
				t.Fatalf("the new process found the count at %d, so the world was lost", resumed)
			}
			running.await(fmt.Sprintf("count %d ", resumed/10*10+20))
			if status := running.end(syscall.SIGINT); status != 1 || restartsOf(running, "main") != 1 {
				t.Fatalf("exit status %d with the report %+v", status, running.report())
			}
		})
	}
}

func TestAKilledPhysicsPluginCarriesOnFromTheWorld(t *testing.T) {
	t.Parallel()
	running := runForever(t, counter)
	running.await("count 10 speed 9$")
	running.signal(running.child("bulkhead-physics"), syscall.SIGKILL)
	running.await("slot physics was lost.*killed.*restarting")
	// The speed is in ticks of gravity, so a lost or repeated tick would show.
	match := running.await(`count (\d+) speed (\d+)`)
	count, _ := strconv.Atoi(match[1])
	if match[2] != strconv.Itoa(count-1) {
		t.Fatalf("after %d ticks the ball has the speed of %s", count-1, match[2])
	}
	if running.end(syscall.SIGINT); restartsOf(running, "physics") != 1 || restartsOf(running, "main") != 0 {
		t.Fatalf("the report is %+v", running.report())
	}
}

func TestASignalBlamesNoScriptForThePluginThatItCutsShort(t *testing.T) {
	t.Parallel()
	// The script is always in a frame, but never for so long that the host probes the plugins. So it is a tick that is cut short.
	running := runForever(t, map[string]string{"scenes/main.scene.json": counter["scenes/main.scene.json"], "scripts/main.lua": `
		function update()
			log("ready")
			local began = os.clock()
			while os.clock() - began < 0.06 do end
		end
		function lateUpdate() raycast(vec3(0, 0, 0), vec3(0, 1, 0), 1) end`})
	running.await("ready")
	running.signal(running.child("bulkhead-physics"), syscall.SIGSTOP)
	if status := running.end(syscall.SIGINT); status != 0 {
		t.Errorf("exit status %d with the log %+v", status, running.report().Log)
	}
}

func TestNothingOutlivesTheHost(t *testing.T) {
	looping := map[string]string{"scripts/main.lua": `function update() log("looping") while true do end end`}
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			running := runForever(t, looping, "--script-budget-ms", "3600000")
			running.await("looping")
			children := running.children()
			// A frozen child cannot notice that the host has gone; the kernel has to end it.
			running.signal(running.child("bulkhead-physics"), syscall.SIGSTOP)
			environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", children["bulkhead-physics"]))
			socketFolder := regexp.MustCompile("PLUGIN_UNIX_SOCKET_DIR=([^\x00]+)").FindSubmatch(environment)[1]

			if status := running.end(signal); signal != syscall.SIGKILL && status != 0 {
				t.Errorf("exit status %d", status)
			}
			for program, pid := range children {
				eventually(t, program+" ended", func() bool {
					status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
					return err != nil || bytes.Contains(status, []byte("State:\tZ"))
				})
			}
			if _, err := os.Stat(string(socketFolder)); !os.IsNotExist(err) {
				t.Errorf("%s is left behind", socketFolder)
			}
		})
	}
}
