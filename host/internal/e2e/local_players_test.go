package e2e_test

import (
	"bytes"
	"io"
	"testing"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// couch is a window with several gamepads, which keeps the last frame that it was given.
type couch struct {
	*pilot
	input protocol.Input
	frame *view.Frame
}

func (c *couch) Poll(input *protocol.Input) {
	*input = c.input
	c.input = protocol.Input{}
}

func (c *couch) Draw(frame *view.Frame) view.Counts {
	c.frame = frame
	return view.Counts{}
}

// openCouch plays a project with a tape, which may be nil. It leaves the player's folder as it is.
func openCouch(t *testing.T, folder string, tape *replay.Tape) *couch {
	files, err := project.Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	c := &couch{pilot: &pilot{t: t, book: logbook.New(io.Discard, zerolog.InfoLevel, false)}}
	if c.game, err = game.Open(t.Context(), files, c.book, game.Options{Tape: tape}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.game.Close)
	if err := c.game.Begin(); err != nil {
		t.Fatal(err)
	}
	c.game.Show(c, "", func() {})
	return c
}

// tap plays a frame in which a key, or a button of a player's gamepad, goes down.
func (c *couch) tap(name string, player int) {
	key, _ := protocol.KeyNamed(name)
	c.input.Held.Set(key.Of(player), true)
	c.input.Pressed = c.input.Held
	c.hold(1)
}

func TestLocalPlayersKeepTheirBindingsAndAreReplayed(t *testing.T) {
	t.Setenv("PATH", binaries)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	folder := newProject(t, map[string]string{
		"project.toml": defaultFiles["project.toml"] + "[input]\njump = { keys = ['space', 'pad_a'], player2 = ['enter', 'pad_a'] }",
		"scripts/main.lua": `
		function update(node)
			if input.pressed("f1") then input.bind("jump", "j") input.player(3).bind("jump", "k") input.saveBindings() end
			if input.pressed("f2") then input.player(1).resetBindings() log(input.bindings("jump").keys[1], input.player(3).bindings("jump").keys[1]) end
			for number = 1, 4 do
				if input.player(number).justPressed("jump") then log(number, "jumps") end
			end
			node.x = node.x + input.player(2).axis2("move")
			if node.x > 0 then log("pushed", node.x) node.x = 0 end
		end`,
	})
	first := openCouch(t, folder, nil)
	first.tap("enter", 1)
	first.tap("space", 1)
	first.tap("f1", 1)
	first.logged("2 jumps", "1 jumps")

	var file bytes.Buffer
	tape, err := replay.Record(&file, replay.Header{})
	if err != nil {
		t.Fatal(err)
	}
	second := openCouch(t, folder, tape)
	second.tap("k", 1)
	second.tap("pad_a", 1)
	second.input.GamepadOf(2).LeftX = 0.5
	second.tap("pad_a", 4)
	second.tap("f2", 1)
	want := []string{"3 jumps", "4 jumps", "pushed 0.5", "space k"}
	second.logged(want...)
	if err := tape.Close(); err != nil {
		t.Fatal(err)
	}

	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	if tape, err = replay.Open(bytes.NewReader(file.Bytes())); err != nil {
		t.Fatal(err)
	}
	replayed := openCouch(t, folder, tape)
	replayed.hold(4)
	replayed.logged(want...)
}

func TestAnAdditiveSceneLendsItsEnvironmentOnlyWhenAsked(t *testing.T) {
	t.Setenv("PATH", binaries)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	c := openCouch(t, newProject(t, map[string]string{
		"project.toml": defaultFiles["project.toml"] + "[[script_group]]\nname = 'crowd'\nscripts = ['scripts/**']\nworkers = 2",
		"scenes/main.scene.json": `{"entities": [
			{"name": "Eye", "components": {"Camera": {}, "PostProcess": {"exposure": 1}}, "scripts": [{"path": "scripts/main.lua"}]}]}`,
		"scenes/storm.scene.json": `{"entities": [{"name": "Storm", "components": {"PostProcess": {"exposure": -2}},
			"children": [{"name": "Gloom", "components": {"Light": {"intensity": 0.25}}}]}]}`,
		"scenes/dusk.scene.json": `{"entities": [{"name": "Dusk", "components": {"Light": {"intensity": 0.5}}}]}`,
		"scripts/main.lua": `function update()
			if input.pressed("1") then scene.load("storm", { additive = true }) end
			if input.pressed("2") then scene.load("storm", { additive = true, environment = true }) end
			if input.pressed("3") then scene.load("dusk", { additive = true, environment = true }) end
			if input.pressed("4") then scene.unload("storm") end
			if input.pressed("5") then scene.unload("dusk") end
		end`,
	}), nil)
	for _, step := range []struct {
		key                 string
		intensity, exposure float64
	}{{"1", 1, 1}, {"2", 0.25, -2}, {"3", 0.5, -2}, {"4", 0.5, 1}, {"5", 1, 1}} {
		c.tap(step.key, 1)
		if c.hold(1); c.frame.Light.Intensity != step.intensity || c.frame.Post.Exposure != step.exposure {
			t.Errorf("after %s the sun is %v and the exposure %v", step.key, c.frame.Light.Intensity, c.frame.Post.Exposure)
		}
	}
	c.logged()
}
