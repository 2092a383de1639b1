package scene

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const full = `{"format": 1, "name": "Île", "gravity": [0, -1, 0], "script": "scripts/spin.lua",
 "defaultState": "menu", "defaultMode": "solo", "entities": [
  {"id": "a1", "name": "Crate", "position": [1, 2, 3], "rotation": [0.1, 0.2, 0.3], "scale": [4, 5, 6],
   "tags": ["loot", "wood", "loot"], "layer": "Props", "enabled": false,
   "components": {"Mesh": {"color": [1, 0, 0]}, "Camera": {}},
   "scripts": [{"path": ".\\scripts\\spin.lua", "params": {"speed": 2, "unset": null, "path": ["a", true]}}],
   "children": [{"name": "Lid", "layer": "Default", "tags": ["lid"], "scripts": [{"path": "scripts/spin.lua"}]}]}]}`

// projectWith opens a project that holds scripts/spin.lua and one more file.
func projectWith(tb testing.TB, name, text string) *project.Project {
	tb.Helper()
	dir := tb.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		project.ConfigName: {Data: []byte("name = 'Test'\nentry_scene = 'a.scene.json'\nlayers = ['Props']")},
		"scripts/spin.lua": {},
		name:               {Data: []byte(text)},
	})
	if err != nil {
		tb.Fatal(err)
	}
	opened, err := project.Open(dir)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = opened.Close() })
	return opened
}

func loadText(t *testing.T, text string) (*Scene, error) {
	t.Helper()
	return Load(projectWith(t, "a.scene.json", text), "a.scene.json", component.NewCatalog())
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestEveryKeyIsReadHoweverTheFileWasSaved(t *testing.T) {
	params := value.Table(value.Named("speed", value.Number(2)), value.Named("path", value.List(value.String("a"), value.Bool(true))))
	want := &Scene{
		Path: "a.scene.json", Name: "Île", Gravity: geom.V(0, -1, 0), Script: "scripts/spin.lua", DefaultState: "menu", DefaultMode: "solo", Nodes: 2,
		Entities: []Entity{{
			ID: "a1", Name: "Crate", Position: geom.V(1, 2, 3), Angles: geom.Angles{Yaw: 0.1, Pitch: 0.2, Roll: 0.3}, Scale: geom.V(4, 5, 6),
			Tags: []string{"loot", "wood"}, Layer: "Props",
			Components: []Component{{"Camera", value.Table()}, {"Mesh", value.Table(value.Named("color", value.Vector(geom.V(1, 0, 0))))}},
			Scripts:    []Script{{"scripts/spin.lua", params}},
			Children: []Entity{{
				Name: "Lid", Scale: geom.V(1, 1, 1), Enabled: true, Tags: []string{"lid"}, Scripts: []Script{{"scripts/spin.lua", value.Table()}},
			}},
		}},
	}
	for _, text := range []string{full, "\uFEFF" + strings.ReplaceAll(full, "\n", "\r\n")} {
		if got, err := loadText(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v\nwant %+v", got, err, want)
		}
	}
}

func TestOnlyEntitiesIsRequired(t *testing.T) {
	got, err := loadText(t, `{"entities": []}`)
	if want := (&Scene{Path: "a.scene.json", Name: "a", Gravity: geom.V(0, -9.81, 0)}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAFaultInAnEntityNamesItsLineItsValueAndWhatIsAccepted(t *testing.T) {
	for keys, want := range map[string]string{
		`"Position": [1, 2, 3]`:                "3: `Position = [1, 2, 3]` has an unknown key (did you mean `position`?)",
		`"Mesh": {}`:                           "3: `Mesh = {}` has an unknown key (a component goes inside",
		`"position": [1, 2]`:                   "3: `position = [1, 2]` is not accepted; it takes x, y and z",
		`"position": [1e54, 0, 0]`:             "3: `position = [1e+54, 0, 0]` is not accepted",
		`"position": [1e999, 0, 0]`:            "3: `position = 1e999` is too large",
		`"position": [NaN, 0, 0]`:              "at `NaN, 0, 0]",
		`"rotation": {"x": 1, "y": 0, "z": 0}`: "3: `rotation = {…}` is not accepted; it takes [yaw, pitch, roll]",
		`"enabled": "false"`:                   "3: `enabled = \"false\"` is not accepted; it takes true or false",
		"\"tags\": [\"a\",\n 2]":               "4: `tags = 2` is not accepted; it takes a string",
		`"name": "B"`:                          "3: the key \"name\" appears twice",
		`"components": []`:                     "3: `components = []` is not accepted",
		`"components": {"Mseh": {}}`:           "3: \"Mseh\" is not a component (did you mean `Mesh`?)",
		`"components": {"Mesh": "box"}`:        "3: `Mesh = \"box\"` is not accepted; it takes a table with the keys primitive",
		`"components": {"Mesh": {"a": null}}`:  "3: `a = null` is not accepted",
		"\"components\": {\"Mesh\": {\n\"color\": [1,\n1, 1],\n\"primitive\": \"shpere\"}}": "6: in Mesh, `primitive = \"shpere\"` is not accepted (did you mean `sphere`?); it takes box, sphere, capsule",
		`"scripts": ["scripts/spin.lua"]`:                       "3: `script = \"scripts/spin.lua\"` is not accepted; it takes an object",
		`"scripts": [{}]`:                                       "3: the script's `path` is missing",
		`"scripts": [{"path": "scripts/Spin.lua"}]`:             "3: cannot use the script: \"scripts/Spin.lua\": file does not exist (did you mean `spin.lua`?)",
		`"scripts": [{"path": "../spin.lua"}]`:                  "cannot leave it",
		`"scripts": [{"path": "scripts\spin.lua"}]`:             "write paths with /",
		`"scripts": [{"path": "scripts\test.lua"}]`:             "write paths with /",
		`"scripts": [{"params": [1]}]`:                          "3: `params = [1]` is not accepted",
		`"children": [{}]`:                                      "3: the entity's `name` is missing",
		"\"id\": \"x\", \"children\": [\n{\"id\": \"x\"}]":      "4: `id = \"x\"` is already that of another entity",
		"\"enabled\": true,\n":                                  "3: not valid JSON: a trailing comma",
		"\"tags\": [\"a\" ,\n]":                                 "3: not valid JSON: a trailing comma",
		"// hidden\n\"enabled\": false":                         "3: not valid JSON: a comment",
		`"enabled": false /* hidden */`:                         "3: not valid JSON: a comment",
		`'enabled': false`:                                      "3: not valid JSON",
		`1: false`:                                              "3: not valid JSON",
		"\"enabled\": true\n\"layer\": \"a\"":                   "4: not valid JSON",
		"\"layer\": \"caf\xe9\"":                                "3: the text is not UTF-8",
		`"\u001b[2J": 1`:                                        "3: `\\x1b[2J = 1` has an unknown key",
		`"scripts": [{"params": ` + strings.Repeat(`{"a":`, 33): "deeper than the limit of 32 levels",
	} {
		_, err := loadText(t, "{\"entities\": [\n{\"name\": \"A\",\n"+keys+"}]}")
		wantError(t, err, "a.scene.json:")
		wantError(t, err, want)
	}
}

func TestAFaultInTheFileAsAWholeIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                                 "the file is empty",
		"[]":                                  ":1: `scene = []` is not accepted",
		"{}":                                  ":1: `entities` is missing",
		"{\"entities\": [\n\n":                ":1: not valid JSON: the file ends before the scene does",
		"// yard\n{\"entities\": []}":         ":1: not valid JSON: a comment",
		"{\"entities\": []}\n// yard":         ":2: not valid JSON: a comment",
		"{\"entities\": []}\n}":               ":2: not valid JSON: there is more text",
		"{\"novel\": [null],\n\"format\": 2}": ":2: `format = 2` is newer than this build",
		`{"format": 0, "entities": []}`:       ":1: `format = 0` is not accepted",
		`{"script": "a.lua", "entities": []}`: ":1: cannot use the script",
		"\xff\xfe{\x00}\x00":                  "UTF-16",
	} {
		_, err := loadText(t, text)
		wantError(t, err, want)
	}
}

func TestANameResolvesToItsFolderAndAPrefabHasOneRoot(t *testing.T) {
	catalog := component.NewCatalog()
	files := projectWith(t, "prefabs/props/crate.scene.json", full)
	for _, name := range []string{"props/crate", `props\crate`, "prefabs/props/crate.scene.json"} {
		if root, err := LoadPrefab(files, name, catalog); err != nil || root.Name != "Crate" {
			t.Errorf("%s: got %v, %v", name, root, err)
		}
	}
	_, err := LoadPrefab(files, "props/Crate", catalog)
	wantError(t, err, "did you mean `crate.scene.json`")
	if _, err := LoadPrefab(files, "../crate", catalog); !errors.Is(err, project.ErrOutside) {
		t.Errorf("got %v, want %v", err, project.ErrOutside)
	}
	files = projectWith(t, "scenes/two.scene.json", `{"entities": [{"name": "A"}, {"name": "B"}]}`)
	if two, err := LoadNamed(files, "two", catalog); err != nil || two.Nodes != 2 {
		t.Errorf("got %v, %v", two, err)
	}
	_, err = LoadPrefab(files, "scenes/two.scene.json", catalog)
	wantError(t, err, "a prefab has exactly one root, but `entities` holds 2")
}

func TestTheDepthLimitIsExact(t *testing.T) {
	nested := func(levels int) string {
		return `{"entities": [` + strings.Repeat(`{"name": "N", "children": [`, levels) + strings.Repeat("]}", levels+1)
	}
	if _, err := loadText(t, nested(MaxDepth)); err != nil {
		t.Error(err)
	}
	for _, levels := range []int{MaxDepth + 1, 100_000} {
		_, err := loadText(t, nested(levels))
		wantError(t, err, "limit of 256 levels")
	}
}

func TestTheFirstNodeOverTheLimitIsRefused(t *testing.T) {
	text := []byte("{\"entities\": [{\"name\": \"Last\",\n\"children\": [{\"name\": \"Over\"}]}]}")
	nearlyFull := newReader(nil, component.NewCatalog(), "a.scene.json", text, false)
	nearlyFull.nodes = MaxNodes - 1
	_, err := nearlyFull.read()
	wantError(t, err, ":2: the scene has more nodes than the limit of 1,000,000")
}

func TestTheLastNodeWithinTheLimitIsRead(t *testing.T) {
	nearlyFull := newReader(nil, component.NewCatalog(), "a.scene.json", []byte(`{"entities": [{"name": "Last"}]}`), false)
	nearlyFull.nodes = MaxNodes - 1
	if _, err := nearlyFull.read(); err != nil {
		t.Error(err)
	}
}

func TestAFileAtTheLimitLoads(t *testing.T) {
	if _, err := loadText(t, full+strings.Repeat(" ", MaxBytes-len(full))); err != nil {
		t.Error(err)
	}
}

func TestAFileOverTheLimitIsRefusedUnread(t *testing.T) {
	files := projectWith(t, "a.scene.json", full)
	if err := os.Truncate(filepath.Join(files.Dir, "a.scene.json"), MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	_, err := Load(files, "a.scene.json", component.NewCatalog())
	wantError(t, err, "limit of 256 MB")
}
