package library

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/model/modeltest"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

const (
	config = `# "scenes/main.scene.json" is where it starts
name = "Test"
entry_scene = 'scenes/main.scene.json' # first
[[script_group]]
name = "mods"
scripts = ["scripts/mods/**"]
`
	mainScene = "\uFEFF{ \"entities\": [\r\n" + `{ "name": "models/arm.glb", "components": { "Mesh": { "model": "models\/arm.glb", "material": "materials/wood.toml" },
  "Unloaded": { "textures/skin.png": ["textures/skin.png"] } }, "scripts": [ { "path": "scripts/spin.lua" } ] } ] }`
)

// folder is a directory on the disk.
type folder struct {
	t   testing.TB
	dir string
}

func (f folder) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f folder) at(name string) string {
	return filepath.Join(f.dir, name)
}

func (f folder) write(name, text string) {
	f.t.Helper()
	f.must(os.MkdirAll(filepath.Dir(f.at(name)), 0o700))
	f.must(os.WriteFile(f.at(name), []byte(text), 0o600))
}

func (f folder) read(name string) string {
	f.t.Helper()
	text, err := os.ReadFile(f.at(name))
	f.must(err)
	return string(text)
}

func (f folder) exists(name string) bool {
	_, err := os.Lstat(f.at(name))
	return err == nil
}

func (f folder) rename(from, to string) {
	f.t.Helper()
	f.must(os.MkdirAll(filepath.Dir(f.at(to)), 0o700))
	f.must(os.Rename(f.at(from), f.at(to)))
}

func (f folder) expectIn(name, part string) {
	f.t.Helper()
	if text := f.read(name); !strings.Contains(text, part) {
		f.t.Errorf("%s lacks %q:\n%s", name, part, text)
	}
}

func (f folder) picture(side int) string {
	var encoded bytes.Buffer
	f.must(png.Encode(&encoded, image.NewGray(image.Rect(0, 0, side, side))))
	return encoded.String()
}

// texturedModel returns a .glb whose texture is an outside file.
func (f folder) texturedModel(uri string) string {
	document := modeltest.Arm()
	document.Images = []*gltf.Image{{URI: uri}}
	document.Textures = []*gltf.Texture{{Source: new(0)}}
	document.Materials[0].PBRMetallicRoughness = &gltf.PBRMetallicRoughness{BaseColorTexture: &gltf.TextureInfo{}}
	document.Meshes[0].Primitives[0].Material = new(0)
	return string(modeltest.Encode(f.t, document))
}

// fixture is a small project in which files name each other, with its library open.
type fixture struct {
	folder
	*Library
	files   *project.Project
	moves   []*Moves
	reports error
}

func newFixture(t testing.TB) *fixture {
	f := &fixture{folder: folder{t, t.TempDir()}}
	for name, text := range map[string]string{
		"project.toml": config, "scenes/main.scene.json": mainScene, "scripts/spin.lua": "-- spin", "scripts/mods/hat.lua": "-- hat",
		"prefabs/crate.scene.json": `{"entities":[{"name":"Crate","scripts":[{"path":"scripts/spin.lua"}]}]}`,
		"scripts/game.lua":         `function start() spawn("crate") end`,
		"materials/wood.toml":      "texture = \"textures/skin.png\" # grain\n",
		"textures/skin.png":        f.picture(2), "models/arm.glb": f.texturedModel("../textures/skin.png"),
	} {
		f.write(name, text)
	}
	var err error
	f.files, err = project.Open(f.dir)
	f.must(err)
	f.open()
	t.Cleanup(func() {
		f.Close()
		_ = f.files.Close()
	})
	return f
}

func (f *fixture) open() {
	f.Library = Open(f.files, Options{
		Moved:  func(moves *Moves) { f.moves = append(f.moves, moves) },
		Report: func(err error) { f.reports = errors.Join(f.reports, err) },
	})
	f.Wait()
}

// whileClosed changes the disk between two runs of the editor.
func (f *fixture) whileClosed(change func()) {
	f.Close()
	change()
	f.open()
}

func (f *fixture) asset(name string) Asset {
	f.t.Helper()
	asset, found := f.Index().ByPath(name)
	if !found {
		f.t.Fatalf("%s is not among %v", name, f.Index().Assets)
	}
	return asset
}

func (f *fixture) move(from, to string) (err error) {
	f.Move([]Move{{from, to}}, false, func(_ *Change, result error) { err = result })
	f.Wait()
	return err
}

func (f *fixture) bring(source, into string) (imported []string, err error) {
	f.Import([]string{source}, into, func(names []string, _ *Change, result error) { imported, err = names, result })
	f.Wait()
	return imported, err
}

func (f *fixture) expectError(err error, part string) {
	f.t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		f.t.Errorf("got %v, want %q", err, part)
	}
}

func (f *fixture) expectWhole(name string) {
	f.t.Helper()
	loaded, err := model.Load(f.files, name)
	f.must(err)
	f.must(errors.Join(loaded.Flaws...))
}
