package e2e_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/display"
)

// desktop is an X server with one game window on it.
type desktop struct {
	t   *testing.T
	env []string
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	server, err := display.Start(640, 480)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return &desktop{t, []string{"DISPLAY=" + server.Name()}}
}

func (d *desktop) xdotool(arguments ...string) {
	d.t.Helper()
	command := exec.Command("xdotool", arguments...)
	command.Env = append(os.Environ(), d.env...)
	output, err := command.CombinedOutput()
	if err != nil {
		d.t.Fatalf("xdotool %v: %v\n%s", arguments, err, output)
	}
}

// play starts a project, and gives its window the keyboard once it logs "ready".
func (d *desktop) play(folder string, arguments ...string) *host {
	d.t.Helper()
	playing := startHost(d.t, d.env, append([]string{"play", folder, "--size", "320x180"}, arguments...)...)
	playing.await("ready")
	d.xdotool("search", "--sync", "--onlyvisible", "--name", ".", "windowfocus", "--sync", "%1")
	return playing
}

// witness watches the showcase from the side, without changing how it plays.
const witness = `
local said, balls, thrown, home, top = {}, {}, 0, nil, nil
local function say(text)
	if not said[text] then
		said[text] = true
		log(text)
	end
end
function update(node, dt)
	local player = find("Player")
	home = home or player.pos
	if not top then
		local hit = time > 0.3 and player.grounded and raycast(find("Stack").pos + vec3(0, 20, 0), vec3(0, -1, 0), 20)
		top = hit and { node = hit.node, pos = hit.node.pos }
		return
	end
	say("ready")
	if player.y > home.y + 0.5 then say("jumped") end
	if said.jumped and player.grounded then say("landed") end
	for _, ball in ipairs(findAll("Ball")) do
		-- The next is thrown once this one is well clear, however long that takes.
		if not balls[ball] and ball.z < home.z - 4 then
			balls[ball], thrown = true, thrown + 1
			say("threw " .. thrown)
		end
	end
	if player.z < home.z - 1 and (top.node.pos - top.pos):length() > 0.3 then say("walked to the toppled stack") end
end`

func TestTheShowcaseIsPlayedWithRealKeys(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../../configs/crates")); err != nil {
		t.Fatal(err)
	}
	scenePath := filepath.Join(folder, "scenes/main.scene.json")
	scene, err := os.ReadFile(scenePath)
	if err != nil {
		t.Fatal(err)
	}
	watched := strings.Replace(string(scene), "{", `{"script": "scripts/witness.lua",`, 1)
	if err := writeMissing(folder, map[string]string{"scenes/watched.scene.json": watched, "scripts/witness.lua": witness}); err != nil {
		t.Fatal(err)
	}
	desktop := newDesktop(t)
	playing := desktop.play(folder, "--scene", "watched")

	// The jump comes first, while nothing can have knocked the player off the ground.
	desktop.xdotool("key", "space")
	playing.await("landed")
	for ball := range 9 {
		desktop.xdotool("key", "f")
		playing.await(fmt.Sprintf("threw %d$", ball+1))
	}
	desktop.xdotool("keydown", "w")
	playing.await("walked to the toppled stack")
	if status := playing.end(syscall.SIGINT); status != 0 {
		t.Fatalf("exit status %d", status)
	}
}

func TestAKeyPressedWhileAScriptIsStuckIsNotLost(t *testing.T) {
	folder := newProject(t, map[string]string{"scripts/main.lua": `
		function start() log("ready") end
		function update()
			if input.pressed("b") then log("heard b") end
			if input.pressed("a") then
				log("stuck")
				while true do end
			end
		end`})
	desktop := newDesktop(t)
	playing := desktop.play(folder, "--script-budget-ms", "500")
	desktop.xdotool("key", "a")
	playing.await("stuck")
	desktop.xdotool("key", "b")
	playing.await("update was abandoned")
	playing.await("heard b")
}
