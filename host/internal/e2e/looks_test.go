//go:build cgo

package e2e_test

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/model/modeltest"
)

func plainPNG(t *testing.T, paint color.Color) string {
	var file strings.Builder
	if err := png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 4, 4), color.Palette{paint})); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func (s *screening) playUntil(what string, holds func() bool) {
	s.t.Helper()
	began := time.Now()
	for s.play(0.01); !holds(); s.play(0.01) {
		time.Sleep(time.Millisecond)
		if time.Since(began) > patience {
			s.t.Fatalf("never %s; the log is %+v", what, s.book.Summary().Log)
		}
	}
}

func TestEachKindOfFileIsReloadedAndABrokenOneShowsAndSaysWhere(t *testing.T) {
	arm := func(paint [4]float64) string {
		document := modeltest.Arm()
		document.Materials[0].PBRMetallicRoughness.BaseColorFactor = &paint
		return string(modeltest.Encode(t, document))
	}
	const (
		surface = "// A comment.\nvoid surface(inout Surface s) { s.color = %s; }"
		widget  = "uniform float level;\nvec4 shade(vec4 color, vec2 uv, vec2 size) { return vec4(level * %s, 1.0); }"
		screen  = "\nvec3 screen(vec3 color, vec2 uv) { return uv.y > 0.9 ? %s : color; }"
	)
	shader := func(source string) [3]string {
		return [3]string{fmt.Sprintf(source, "vec3(1, 0, 0)"), fmt.Sprintf(source, "oops"), fmt.Sprintf(source, "vec3(0, 0, 1)")}
	}
	kinds := []struct {
		path string
		x, y float64
		// versions are red, broken and blue.
		versions [3]string
		fault    string
		// broken is what a broken version shows.
		broken color.RGBA
	}{
		{"paint.png", -3.4, 0.4, [3]string{plainPNG(t, red), "no picture", plainPNG(t, blue)}, `paint.png: `, magenta},
		{"plain.toml", -1.5, 0, [3]string{"color = [1, 0, 0]", "\ncolor = [1, 0", "color = [0, 0, 1]"}, `plain.toml:2: `, magenta},
		{"surface.glsl", 1.5, 0, shader(surface), `surface.glsl:2: .*oops`, magenta},
		{"widget.glsl", -3.5, 3.5, shader(widget), `widget.glsl:2: .*oops`, magenta},
		{"screen.glsl", 0, -3.95, shader(screen), `screen.glsl:2: .*oops`, magenta},
		{"arm.glb", 3, 0.5, [3]string{arm([4]float64{0: 1, 3: 1}), "no model", arm([4]float64{2: 1, 3: 1})}, `arm.glb: `, red},
	}
	files := map[string]string{"painted.toml": `texture = "paint.png"`, "shaded.toml": `shader = "surface.glsl"`}
	for _, kind := range kinds {
		files[kind.path] = kind.versions[0]
	}
	s := newScreening(t, game.Options{RealTime: true}, `
		{"name": "Painted", "position": [-3, 0, 0], "components": {"Mesh": {"material": "painted.toml"}}},
		{"name": "Plain", "position": [-1.5, 0, 0], "components": {"Mesh": {"material": "plain.toml"}}},
		{"name": "Shaded", "position": [1.5, 0, 0], "components": {"Mesh": {"material": "shaded.toml"}}},
		{"name": "Arm", "position": [3, 0, -2], "components": {"Mesh": {"model": "arm.glb"}, "Animator": {"clip": "Idle"}}},
		{"name": "Late", "position": [0, 2, 0], "components": {"Mesh": {"model": "late.glb"}}},
		{"name": "Badge", "components": {"Widget": {"width": 20, "height": 20, "color": [0, 1, 0], "shader": "widget.glsl", "params": {"level": 1}}}},
		{"name": "Screen", "components": {"ScreenShader": {"shader": "screen.glsl"}}}`, files)
	save := func(path, contents string) {
		s.check(os.WriteFile(filepath.Join(s.folder, path), []byte(contents), 0o666))
	}
	for _, kind := range kinds {
		s.playUntil("was "+kind.path+" shown", func() bool { return s.shows(kind.x, kind.y, red) })
		save(kind.path, kind.versions[1])
		s.playUntil("was "+kind.path+" broken", func() bool { return s.logged(kind.fault) && s.shows(kind.x, kind.y, kind.broken) })
		save(kind.path, kind.versions[2])
		s.playUntil("was "+kind.path+" mended", func() bool { return s.shows(kind.x, kind.y, blue) })
	}
	s.expect("a missing model", 0, 2, magenta)
	save("late.glb", arm([4]float64{1: 1, 3: 1}))
	s.playUntil("was a new file shown", func() bool { return s.shows(0, 3, green) })
}

func TestWarmingCallsBackOnceTheFilesAreReadyToDraw(t *testing.T) {
	s := newScreening(t, game.Options{RealTime: true}, `{"name": "Main", "components": {"Mesh": {}}, "scripts": [{"path": "scripts/main.lua"}]}`, map[string]string{
		"arm.glb": string(modeltest.Encode(t, modeltest.Arm())), "paint.png": plainPNG(t, blue), "painted.toml": `texture = "paint.png"`,
		"surface.glsl": "void surface(inout Surface s) { s.color = oops; }",
		"widget.glsl":  "vec4 shade(vec4 color, vec2 uv, vec2 size) { return oops; }",
		"scripts/main.lua": `
			function start(node)
				assets.preload("arm.glb", function(failed) log("preloaded", #failed) end)
				assets.warm({ "arm.glb", "painted.toml", "surface.glsl", "widget.glsl", "gone.png" }, function(failed)
					node.model, node.material = "arm.glb", "painted.toml"
					log("warmed but for " .. table.concat(failed, " "))
				end)
			end`,
	})
	s.playUntil("called back", func() bool { return s.logged("warmed") })
	s.expect("the frame of the callback", 0, 1.5, blue)
	for _, line := range []string{`preloaded\s0`, `but for surface.glsl widget.glsl gone.png$`, `surface.glsl:1: `, `widget.glsl:1: `} {
		if !s.logged(line) {
			t.Errorf("%s is not in %+v", line, s.book.Summary().Log)
		}
	}
}
