package material

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

func open(t *testing.T, files map[string]string) *project.Project {
	t.Helper()
	folder := t.TempDir()
	files["project.toml"] = "name = \"Test\"\nentry_scene = \"main.scene.json\"\n"
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	opened, err := project.Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = opened.Close() })
	return opened
}

func TestAMaterialBecomesAFinish(t *testing.T) {
	text := "\ufeffformat = 1\r\ncolor = [1, 0.5, 0]\r\nopacity = 0.5\r\nroughness = 0.25\r\ntiling = 3\r\nemissive_texture = 'a.png'\r\nmetallic_roughness_texture = 'rt:x'\r\n"
	read, err := Load(open(t, map[string]string{"a.toml": text, "a.png": ""}), "a.toml")
	if err != nil || len(read.Flaws) > 0 {
		t.Fatal(err, read)
	}
	got := read.Finish
	if got.Color != [4]float32{1, 0.21404114, 0, 0.5} || got.Alpha != view.Blended || got.Gloss != 0.75 || got.Metallic != 1 || got.Tiling != [2]float32{3, 3} ||
		got.Glow != [3]float32{1, 1, 1} || got.GlowTexture.Data || !got.MetalTexture.Data || !reflect.DeepEqual(read.Images(), []string{"a.png"}) {
		t.Errorf("got %+v", got)
	}
}

func TestFaultsNameTheFileAndTheLine(t *testing.T) {
	files := map[string]string{"s.glsl": "uniform vec2 speed;\nvoid surface(inout Surface s) {}", "sky.glsl": "vec3 sky(vec3 c, vec3 d) { return c; }"}
	for text, want := range map[string]string{
		"format = 2\nnovel = 1":                  "a.toml:1: ",
		"\nRoughness = 1":                        "a.toml:2: `Roughness = 1` has an unknown key (did you mean `roughness`?)",
		"\ntiling = [1, 2, 3]":                   "a.toml:2: `tiling",
		"\n\ntexture = 'gone.png'":               "a.toml:3: ",
		"[params]\nspeed = 1":                    "a.toml:1: `params` is given",
		"shader = 'sky.glsl'":                    "a.toml:1: sky.glsl is a sky shader",
		"shader = 's.glsl'\n[params]\nspeed = 1": "a.toml:3: `speed` of s.glsl takes two numbers",
		"shader = 's.glsl'\n[params]\nSpeed = 1": "a.toml:3: s.glsl has no uniform called `Speed` (did you mean `speed`?)",
	} {
		files["a.toml"] = text
		read, err := Load(open(t, files), "a.toml")
		if err == nil && len(read.Flaws) == 1 {
			err = read.Flaws[0]
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	for text, want := range map[string]string{
		"":                       "a.glsl:1: it defines none",
		"\n#version 330":         "a.glsl:2: `#version`",
		"\n\nuniform mat4 turn;": "a.glsl:3: the uniform `turn`",
		"uniform float time;":    "a.glsl:1: the engine declares `time`",
	} {
		if _, err := LoadShader(open(t, map[string]string{"a.glsl": text}), "a.glsl"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAShadersGlobalsAreSetApartAndKeepTheirLines(t *testing.T) {
	text := "/* uniform int no;\n*/ uniform highp vec3 color = vec3(1., .5, 1e-2), glow;\nconst float x = 2.0 * time; // é\nvoid surface(inout Surface s) { s.color = color * glow.x * x; }"
	shader, err := LoadShader(open(t, map[string]string{"a.glsl": text}), "a.glsl")
	if err != nil {
		t.Fatal(err)
	}
	want := &view.Shader{
		Path: "a.glsl", Colors: true,
		Source:   "\nuniform highp vec3 own_color = vec3(1., .5, 1e-2), own_glow;\nconst float own_x = 2.0 * time;\nvoid own_surface(inout Surface s) { s.color = own_color * own_glow.x * own_x; }",
		Uniforms: []view.Uniform{{Name: "color", Symbol: "own_color", Type: view.UniformVec3}, {Name: "glow", Symbol: "own_glow", Type: view.UniformVec3}},
	}
	if !reflect.DeepEqual(shader, want) {
		t.Errorf("got %+v", shader)
	}
}
