package library

import (
	"slices"
	"testing"
)

func TestImportBringsWhatAModelNeedsAndOverwritesNothing(t *testing.T) {
	f, outside := newFixture(t), folder{t, t.TempDir()}
	outside.write("arm.glb", f.texturedModel("maps/my%20skin.png"))
	outside.write("maps/my skin.png", f.picture(4))
	f.write("models/maps/my skin.png", f.picture(3))
	old := f.read("models/arm.glb")
	for range 2 {
		imported, err := f.bring(outside.at("arm.glb"), "")
		if f.must(err); !slices.Equal(imported, []string{"models/arm_2.glb"}) {
			t.Fatalf("got %v", imported)
		}
	}
	f.expectWhole("models/arm_2.glb")
	f.expectIn("models/arm_2.glb", "maps/my%20skin_2.png")
	if f.read("models/arm.glb") != old || f.read("models/maps/my skin.png") != f.picture(3) || f.read("models/maps/my skin_2.png") != f.picture(4) {
		t.Error("a file has the wrong content")
	}
	if f.asset("models/arm_2.glb").Flags != 0 || !f.exists("models/arm_2.glb.bhid") {
		t.Error("the copy is not a clean asset")
	}
}

func TestImportBringsTheBufferOfATextModel(t *testing.T) {
	f, outside := newFixture(t), folder{t, t.TempDir()}
	outside.write("export/flat.gltf", `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{"uri": "../flat.bin", "byteLength": 36}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}], "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}]}`)
	outside.write("flat.bin", string(make([]byte, 36)))
	_, err := f.bring(outside.at("export/flat.gltf"), "art")
	f.must(err)
	f.expectWhole("art/flat.gltf")
	f.asset("art/flat.bin")
}

func TestWhatDoesNotLoadIsNotImported(t *testing.T) {
	f, outside := newFixture(t), folder{t, t.TempDir()}
	outside.write("private", "key")
	outside.write("in/skin.png", f.picture(2))
	for name, each := range map[string]struct{ content, why string }{
		"empty.glb":    {"", "it is empty"},
		"old.gltf":     {`{"asset": {"version": "1.0"}, "images": [{"uri": "skin.png"}]}`, "glTF 2.0"},
		"lonely.glb":   {f.texturedModel("gone.png"), `it needs "gone.png"`},
		"nosy.glb":     {f.texturedModel("../private"), "outside its folder"},
		"torn.png":     {f.picture(2)[:30], "torn.png"},
		"noise.wav":    {"noise", "noise.wav"},
		"typo.lua":     {"function (", "typo.lua:1"},
		"letters.ttf":  {"abc", "letters.ttf"},
		"x.scene.json": {"{", "not valid JSON"},
		"project.toml": {"", "not a place for content"},
	} {
		outside.write("in/"+name, each.content)
		_, err := f.bring(outside.at("in/"+name), "new/place")
		if f.expectError(err, each.why); f.exists("new") {
			t.Fatalf("%s left something behind", name)
		}
	}
}

func TestAFolderIsImportedButForItsBadFiles(t *testing.T) {
	f, outside := newFixture(t), folder{t, t.TempDir()}
	outside.write("models/arm.glb", f.texturedModel("maps/a.png"))
	outside.write("models/maps/a.png", f.picture(5))
	outside.write("models/bad.png", "bad")
	imported, err := f.bring(outside.at("models"), "")
	f.expectError(err, "bad.png")
	if !slices.Equal(imported, []string{"models_2/arm.glb", "models_2/maps/a.png"}) {
		t.Errorf("got %v", imported)
	}
	f.expectWhole("models_2/arm.glb")
}
