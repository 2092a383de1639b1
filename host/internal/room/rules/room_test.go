package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/lossy"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
)

func TestMain(m *testing.M) { roomtest.Main(m) }

const (
	floor  = `{"name": "Floor", "position": [0, -1, 0], "components": {"RigidBody": {"mode": "static", "halfExtents": [50, 1, 50]}}}`
	viewer = `{"name": "Viewer", "components": {"Camera": {}}, "scripts": [{"path": "scripts/viewer.lua"}]}`
	// prelude begins every script of a test. Say logs its arguments as one line.
	prelude = `local mp = multiplayer
local function say(...)
  local words = table.pack(...)
  for place = 1, words.n do words[place] = tostring(words[place]) end
  log("<" .. table.concat(words, " ") .. ">")
end
local function id(name) return gameObject.getObjectByName(name).id end
`
)

// character is a capsule on the floor, with a control script and the given fields of Multiplayer.
func character(name string, x, z float64, settings string) string {
	return fmt.Sprintf(`{"name": %q, "position": [%v, 1, %v], "components": {"RigidBody": {"shape": "capsule"}, "Multiplayer": {%s}},
		"scripts": [{"path": "scripts/control.lua"}]}`, name, x, z, settings)
}

// game is a project in object style: its scene script, a presentation script and a control script.
type game struct {
	config, scene, viewer, control string
	entities                       []string
	more                           map[string]string
	link                           *lossy.Conditions
}

func (g game) files() map[string]string {
	files := map[string]string{
		"project.toml":           "name = \"Rules\"\nentry_scene = \"scenes/main.scene.json\"\nscript_style = \"object\"\n" + g.config,
		"scenes/main.scene.json": `{"format": 1, "script": "scripts/scene.lua", "entities": [` + strings.Join(append([]string{floor, viewer}, g.entities...), ",") + `]}`,
		"scripts/scene.lua":      prelude + g.scene,
		"scripts/viewer.lua":     prelude + g.viewer,
		"scripts/control.lua":    prelude + g.control,
	}
	for path, text := range g.more {
		files[path] = text
	}
	return files
}

type room struct {
	*roomtest.Room
	t *testing.T
}

// open starts a room in which no side may log an error.
func open(t *testing.T, playing game) room {
	t.Helper()
	opened := room{roomtest.Open(t, roomtest.Options{Files: playing.files(), Link: playing.link}), t}
	t.Cleanup(func() {
		if opened.Server.Errors() > 0 {
			t.Error("the server logged an error")
		}
		for _, player := range opened.Players {
			if player.Errors() > 0 {
				t.Errorf("%s logged an error: %q", player.ID, player.Log())
			}
		}
	})
	return opened
}

// await steps until a side has said each line.
func (r room) await(side roomtest.Side, lines ...string) {
	r.t.Helper()
	const mostFrames = 600
	for _, line := range lines {
		for frame := 0; side.Logged("<"+line+">") == 0; frame++ {
			if frame == mostFrames {
				r.t.Fatalf("<%s> is not among %q", line, side.Log())
			}
			r.Step(1)
		}
	}
}

// said checks how many of a side's lines begin with a text, once things have settled.
func (r room) said(side roomtest.Side, start string, want int) {
	r.t.Helper()
	r.Step(10)
	if got := side.Logged("<" + start); got != want {
		r.t.Errorf("<%s was said %d times, want %d", start, got, want)
	}
}

// act sends the scene script an action from a player.
func act(player *roomtest.Player, name string) {
	player.Send(&packet.Message{Topic: packet.TopicAction, Name: name})
}
