package room_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
	"github.com/bulkhead-engine/bulkhead/host/internal/starter"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestMain(m *testing.M) { roomtest.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newGame writes the project of `bulkhead new`, with each first text of a pair in its scene followed by the second.
func newGame(t *testing.T, pairs ...string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, starter.Write(dir))
	path := filepath.Join(dir, "scenes/main.scene.json")
	data, err := os.ReadFile(path)
	must(t, err)
	scene := string(data)
	for ; len(pairs) > 0; pairs = pairs[2:] {
		scene = strings.Replace(scene, pairs[0], pairs[0]+pairs[1], 1)
	}
	must(t, os.WriteFile(path, []byte(scene), 0o644))
	return dir
}

const ballColor = `"color": [0.2, 0.5, 0.9]},`

func roll(player *roomtest.Player) {
	left, _ := protocol.KeyNamed("a")
	player.Input.Held.Set(left, true)
}

func TestOneLineLetsAPlayerRollTheNewProjectsBall(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Dir: newGame(t, ballColor, `"Multiplayer": {"playerSlot": 1},`)})
	player := room.Join()
	roll(player)
	room.Until("the ball and the camera move", func() bool { return room.Server.Position("Player").X < -1 && player.Position("Camera").X < -1 })
	if room.Server.Errors()+player.Errors() > 0 {
		t.Error("an error was logged")
	}
}

func TestTheManualGivesEachPlayerABallInTheNewProject(t *testing.T) {
	dir := newGame(t, ballColor, `"Multiplayer": {"spawnTemplate": true},`, `"name": "Main",`, `"script": "scripts/room.lua",`)
	page, err := os.ReadFile("../../../docs/rooms.md")
	must(t, err)
	for _, script := range regexp.MustCompile("(?s)```lua\r?\n(.*?-- (scripts/\\w+\\.lua).*?)```").FindAllSubmatch(page, -1) {
		must(t, os.WriteFile(filepath.Join(dir, string(script[2])), script[1], 0o644))
	}
	room := roomtest.Open(t, roomtest.Options{Dir: dir})
	first, second := room.Join(), room.Join()
	roll(first)
	room.Until("each camera follows its own ball", func() bool { return first.Position("Camera").X < 0 && second.Position("Camera").X > 3.9 })
	nodes, gem := room.Server.Game.World(), room.Server.Node("Gem")
	nodes.SetPosition(gem, geom.V(4, 0.8, 4))
	room.Until("the second ball has collected a gem", func() bool { return !first.Game.World().Alive(gem) })
	if room.Server.Errors()+first.Errors()+second.Errors() > 0 {
		t.Error("an error was logged")
	}
}
