package e2e_test

import (
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func menuProject(t *testing.T) string {
	return newProject(t, map[string]string{
		"scenes/main.scene.json": `{"entities": [{"name": "Menu", "scripts": [{"path": "scripts/main.lua"}], "children": [
			{"name": "Name", "components": {"Widget": {"kind": "field", "x": 10, "y": 10}}}]}]}`,
		"scripts/main.lua": `
			function start(node)
				createNode("Go", node, function(button)
					button:setWidget{ kind = "button", pin = "bottomRight", width = 100, height = 50, text = "Go", color = vec3(1, 0, 0) }
				end)
			end
			local frames, shots = 0, 0
			function update()
				frames += 1
				if frames == 3 then log("ready") end
				if input.clicked(0) or input.pressed("o") then
					shots += 1
					log("shot " .. shots .. " at " .. input.mouse())
				end
			end
			function onClick(node, widget) log("clicked " .. widget.name) end
			function onChange(node, text) log("changed to <" .. text .. ">") end
			function onSubmit(node, text, widget) log("submitted " .. widget.text) end`,
	})
}

func TestWidgetsAreWorkedInARealWindow(t *testing.T) {
	desktop := newDesktop(t)
	playing := desktop.play(menuProject(t))
	click := func(x, y string) {
		desktop.xdotool("search", "--onlyvisible", "--name", ".", "mousemove", "--window", "%1", x, y, "click", "1")
	}
	click("270", "155")
	playing.await("clicked Go")
	click("50", "25")
	playing.await("clicked Name")
	desktop.xdotool("type", "Bo")
	playing.await("changed to <Bo>")
	desktop.xdotool("key", "ctrl+a", "ctrl+x")
	playing.await("changed to <>")
	desktop.xdotool("key", "ctrl+v")
	playing.await("changed to <Bo>")
	desktop.xdotool("key", "Return")
	playing.await("submitted Bo")
	click("77", "120")
	playing.await("shot 1 at 77")
}

func TestShotShowsWidgets(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shot.png")
	command := exec.Command(filepath.Join(binaries, "bulkhead"), "shot", menuProject(t), "--size", "400x200", "--out", path)
	command.Env = append(os.Environ(), "HOME="+t.TempDir())
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if red := (color.RGBA{255, 0, 0, 255}); picture.At(300, 175) != red || picture.At(299, 175) == red {
		t.Errorf("the pixels at the button's edge are %v and %v", picture.At(299, 175), picture.At(300, 175))
	}
}
