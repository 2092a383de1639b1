package e2e_test

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/lossy"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
)

// yard has three walkers who set off when they have a player, and a referee who drops and removes crates once two have come.
// The referee and each player's watcher print where everything is.
var yard = map[string]string{
	"project.toml": "name = \"Yard\"\nentry_scene = \"scenes/main.scene.json\"\nscript_style = \"object\"\n",
	"scenes/main.scene.json": `{"script": "scripts/referee.lua", "entities": [
		{"name": "Floor", "scale": [60, 1, 60], "components": {"RigidBody": {"shape": "box", "mode": "static"}}},
		{"name": "Thing walker 1", "position": [10, 2, 0], "components": {"Multiplayer": {"playerSlot": 1}}, "scripts": [{"path": "scripts/walk.lua"}]},
		{"name": "Thing walker 2", "position": [12, 2, 0], "components": {"Multiplayer": {"playerSlot": 2}}, "scripts": [{"path": "scripts/walk.lua"}]},
		{"name": "Thing walker 3", "position": [14, 2, 0], "components": {"Multiplayer": {"playerSlot": 3}}, "scripts": [{"path": "scripts/walk.lua"}]},
		{"name": "Dropper", "scripts": [{"path": "scripts/dropper.lua"}]},
		{"name": "Watcher", "components": {"Multiplayer": {"runtime": "presentation"}}, "scripts": [{"path": "scripts/watcher.lua"}]}]}`,
	"prefabs/crate.scene.json": `{"entities": [{"name": "Thing crate", "components": {"RigidBody": {"shape": "box"}}}]}`,
	"scripts/walk.lua": `function update(dt)
		if input.aimYaw and gameObject.getPosition().z < 3 then gameObject.translate(0, 0, 3 * dt) end
	end`,
	"scripts/survey.lua": `return function(things)
		local parts = {}
		for _, thing in ipairs(things) do
			local at = thing.getPosition()
			parts[#parts + 1] = string.format("%.4f %.4f %.4f", at.x, at.y, at.z)
		end
		return table.concat(parts, " ")
	end`,
	"scripts/watcher.lua": `local survey, frames = require("survey"), 0
	function update()
		frames += 1
		if frames % 20 == 0 then print("sees " .. survey(gameObject.getObjectsByNamePrefix("Thing")) .. " at " .. frames) end
	end`,
	"scripts/referee.lua": `local survey, last, still = require("survey"), "", 0
	function update()
		local now = survey(scene.getObjectsByNamePrefix("Thing"))
		-- A player's first command may come long after its seat.
		for slot = 1, 3 do
			if scene.getObjectByName("Thing walker " .. slot).getPosition().z < 3 then still = 0 end
		end
		still = now == last and still + 1 or 0
		last = now
		if still == 60 then print("settled " .. now .. " at last") end
	end`,
	"scripts/dropper.lua": `--@style node
	local ticks, crates = 0, {}
	function fixedUpdate()
		if find("Thing walker 2").pos.z == 0 then return end
		ticks += 1
		if ticks % 5 == 0 and ticks <= 60 then
			spawn("crate", vec3(#crates % 4 * 1.3, 3, #crates // 4 * 1.3), function(crate) crates[#crates + 1] = crate end)
		end
		if ticks == 70 then crates[2]:destroy() print("dropped") end
	end`,
}

// startServer returns a room on a free port of loopback, and its invitation.
func startServer(t *testing.T, folder string, flags ...string) (*host, transport.Invitation) {
	t.Helper()
	server := startHost(t, nil, append([]string{"serve", folder, "--listen", "127.0.0.1:0", "--json"}, flags...)...)
	invitation, err := transport.ParseInvitation(server.await(`^bulkhead join (\S+)$`)[1])
	if err != nil {
		t.Fatal(err)
	}
	return server, invitation
}

func startPlayer(t *testing.T, folder string, invitation transport.Invitation) *host {
	t.Helper()
	return startHost(t, nil, "join", invitation.String(), folder, "--headless", "--seconds", "600", "--json")
}

func roomReportOf(player *host) client.Report {
	player.t.Helper()
	var report struct{ Room client.Report }
	if err := json.Unmarshal(player.stdout.Bytes(), &report); err != nil {
		player.t.Fatalf("%v in %q", err, player.stdout.String())
	}
	return report.Room
}

// sameNumbers allows for the rounding of poses as they are sent.
func sameNumbers(first, second string) bool {
	ours, theirs := strings.Fields(first), strings.Fields(second)
	for place := range min(len(ours), len(theirs)) {
		our, _ := strconv.ParseFloat(ours[place], 64)
		their, _ := strconv.ParseFloat(theirs[place], 64)
		if math.Abs(our-their) > 0.003 {
			return false
		}
	}
	return len(ours) == len(theirs)
}

func TestPlayersConvergeOnTheServersWorldOverABadLink(t *testing.T) {
	folder := newProject(t, yard)
	server, invitation := startServer(t, folder, "--token", "sesame")
	var players []*host
	for seed := range uint64(3) {
		if seed == 2 {
			server.await("dropped")
		}
		link, err := lossy.Open(invitation.Address, lossy.Conditions{Delay: 100 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(link.Close)
		through := invitation
		through.Address = link.Address()
		players = append(players, startPlayer(t, folder, through))
	}
	truth := server.await(`settled (.*) at last`)[1]
	if numbers := strings.Fields(truth); len(numbers) != 3*(3+11) || !strings.HasPrefix(numbers[8], "3.0") {
		t.Fatalf("the server ended with %s", truth)
	}
	for _, player := range players {
		eventually(t, "a player saw "+truth, func() bool { return sameNumbers(player.await(`sees (.*) at`)[1], truth) })
	}
	for _, player := range players {
		status := player.end(syscall.SIGINT)
		if report := roomReportOf(player); status != 0 || report.PacketsLost == 0 || report.RoundTripMs < 150 {
			t.Errorf("a player ended with status %d and %+v", status, report)
		}
	}
	if status := server.end(syscall.SIGINT); status != 0 {
		t.Errorf("the server ended with status %d and %+v", status, server.report().Log)
	}
}

func TestJoinSaysWhyItIsRefusedOrLosesTheRoom(t *testing.T) {
	folder := newProject(t, yard)
	server, invitation := startServer(t, folder, "--token", "sesame")
	changed := func(path, text string) string {
		files := maps.Clone(yard)
		files[path] = text
		return newProject(t, files)
	}
	for why, arguments := range map[string][]string{
		"token is missing or wrong":   {invitation.Address, folder},
		"not the invitation's":        {invitation.Address + "/" + strings.Repeat("0", 64), folder},
		"different: scripts/walk.lua": {invitation.String(), changed("scripts/walk.lua", "function update() gameObject.translate(0, 0, 9) end")},
		"is not an invitation":        {invitation.Address + "/oops", folder},
	} {
		output, err := exec.Command(filepath.Join(binaries, "bulkhead"), append([]string{"join", "--headless"}, arguments...)...).CombinedOutput()
		if exit, ended := errors.AsType[*exec.ExitError](err); !ended || exit.ExitCode() != 2 || !strings.Contains(string(output), why) {
			t.Errorf("got %v and %q, want status 2 and %q", err, output, why)
		}
	}
	player := startPlayer(t, changed("scripts/referee.lua", "this is not Lua"), transport.Invitation{Address: invitation.Address, Token: "sesame"})
	player.await("sees 10")
	if status := server.end(syscall.SIGTERM); status != 0 {
		t.Errorf("the server ended with status %d", status)
	}
	player.await("no longer in the room: the server has shut down")
	if status := player.end(0); status != 1 || roomReportOf(player).Ended == "" {
		t.Errorf("the player ended with status %d and %+v", status, roomReportOf(player))
	}
}

func TestAServerStopsAScriptAfterHalfASecond(t *testing.T) {
	server, _ := startServer(t, newProject(t, map[string]string{"scripts/main.lua": "function update() while true do end end"}))
	server.await(`500 ?ms`)
	server.end(syscall.SIGINT)
}

func TestAWindowOutlastsItsRoomUntilEscape(t *testing.T) {
	folder := newProject(t, yard)
	server, invitation := startServer(t, folder)
	desktop := newDesktop(t)
	player := startHost(t, desktop.env, "join", invitation.String(), folder, "--size", "320x180", "--mute")
	player.await("sees 10")
	server.end(syscall.SIGTERM)
	player.await("no longer in the room")
	desktop.xdotool("sleep", "0.5", "search", "--onlyvisible", "--name", ".", "windowfocus", "--sync", "%1", "key", "Escape")
	if status := player.end(0); status != 1 {
		t.Errorf("the player ended with status %d", status)
	}
}
