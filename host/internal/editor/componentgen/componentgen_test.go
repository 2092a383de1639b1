package componentgen

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
}

func get(t *testing.T, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	return string(text)
}

func thruster() *Spec {
	return &Spec{Name: "Thruster", Doc: "Says \"go\" */ `now`.", Storage: decl.Temporal, Phase: Forces, Fields: []Field{
		{"push", decl.KindVector, "", "0, 7, 0"}, {"fuel", decl.KindNumber, "", "1.5"}, {"type", decl.KindEnum, "", `ion|"hot"`}, {"stages", decl.KindInteger, "", "2"},
		{"lit", decl.KindBool, "", "true"}, {"label", decl.KindString, "", ""}, {"glow", decl.KindColor, "", ""}, {"sound", decl.KindPath, "", ""},
		{"pilot", decl.KindNode, "", ""}, {"tanks", decl.KindList, decl.KindNode, ""}, {"notes", decl.KindData, "", ""},
		{"vents", decl.KindList, decl.KindVector, "1, 0, 0 | 0, 0, 2"}, {"modes", decl.KindList, decl.KindEnum, "ion|hot"}, {"gears", decl.KindList, decl.KindInteger, ""},
	}}
}

const thrusterTest = `package main

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestThruster(t *testing.T) {
	game := sdktest.Start(t, sdktest.Setup{}, slot())
	ann := game.Create(sdktest.Blueprint{Name: "Ann"})
	ship := game.Create(sdktest.Blueprint{Components: sdktest.Components{"RigidBody": {}, "Thruster": {"fuel": 2, "pilot": "Ann", "tanks": value.List(value.String("Gone"), value.NodeRef(ann)), "modes": "hot", "notes": 5}, "Crew": {}, "Badge": {}, "Linux": {}, "Test": {}}})
	game.Tick(2)
	if game.View(geom.V(0, 5, 0)); seenFrom != 5 {
		t.Fatal("the View system saw the camera at", seenFrom)
	}
	if seen.Pilot != ann || len(seen.Tanks) != 2 || !seen.Tanks[0].IsZero() || seen.Tanks[1] != ann || seen.Notes.Int() != 5 ||
		seen.Vents[1] != geom.V(0, 0, 2) || seen.Modes[0] != "hot" || len(seen.Gears) != 0 {
		t.Fatalf("the system was given %+v", seen)
	}
	badge, thruster := declareBadge(), declareThruster()
	if force := game.Force(ship).Force; force.Y != 14 || !badge.Component.StaysLocal() || thruster.Component.StaysLocal() {
		t.Fatal(force)
	}
}
`

func TestGeneratedComponentsCompileAndRunInANewPlugin(t *testing.T) {
	root := t.TempDir()
	put(t, root, project.ConfigName, "# Mine.\nname = \"yard\"\nentry_scene = \"main.json\"\n")
	put(t, root, "main.json", "{}")
	files, err := project.Open(root)
	must(t, err)
	defer func() { _ = files.Close() }()
	dir := Folder(files, "plugins/ship")
	for _, spec := range []*Spec{
		thruster(), {Name: "Badge", Storage: decl.Cold, Phase: Arrange}, {Name: "Linux", Storage: decl.Volatile, Phase: View},
		{Name: "Crew", Storage: decl.Cold, Phase: None, Fields: []Field{{"chief", decl.KindNode, "", ""}}},
		{Name: "Test", Storage: decl.Volatile, Phase: Fields, Fields: []Field{{"file", decl.KindPath, "", ""}}},
	} {
		_, err := Write(dir, spec, nil)
		must(t, err)
	}
	put(t, dir, "thruster_forces.go", strings.Replace(get(t, dir, "thruster_forces.go"), "\t// Push", "step.Push(sdk.Force{Node: node, Force: data.Push.Scale(data.Fuel)}); seen = data //", 1)+"\nvar seen componentThruster\n")
	put(t, dir, "linux_view.go", strings.Replace(get(t, dir, "linux_view.go"), "\t// Work", "seenFrom = step.Eye.Y //", 1)+"\nvar seenFrom float64\n")
	put(t, dir, "ship_test.go", thrusterTest)
	_, err = Write(dir, thruster(), nil)
	must(t, err)
	if output, err := exec.Command("go", "test", "-C", dir, "-vet=off", "-run", "Thruster|Power").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for range 2 {
		if slot, err := Enlist(files, "plugins/ship", "bulkhead-ship"); slot != "ship" || err != nil {
			t.Fatalf("got %q, %v", slot, err)
		}
	}
	if config := get(t, root, project.ConfigName); !strings.HasPrefix(config, "# Mine.") || strings.Count(config, `"./plugins/ship/bulkhead-ship"`) != 1 {
		t.Errorf("got %s", config)
	}
	if folders := Folders(files); !slices.Equal(folders, []string{"plugins/ship"}) {
		t.Errorf("got %v", folders)
	}
	put(t, dir, "broken.go", "package main\nvar _ = missing")
	if _, err := Build(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "broken.go:2") {
		t.Errorf("got %v", err)
	}
}

func TestTheFieldsThatAFormWouldLoseAreNamed(t *testing.T) {
	plugin, form := &Plugin{Generated: []Spec{*thruster()}}, thruster()
	form.Fields = append(form.Fields[1:], Field{Name: "heat", Type: decl.KindNumber})
	form.Fields[0].Default, form.Fields[2].Type = "9", decl.KindString
	form.Fields[8].Item = decl.KindString
	if lost := plugin.Lost(form); !slices.Equal(lost, []string{"push", "stages", "tanks"}) || plugin.Lost(&Spec{Name: "Other"}) != nil {
		t.Errorf("got %v", lost)
	}
}

func TestAnOldCopyOfTheSDKIsRefusedOnlyForNodes(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "ship")
	_, err := Write(dir, thruster(), nil)
	must(t, err)
	must(t, os.Remove(filepath.Join(dir, sdkCopy, "directory.go")))
	if _, err := Write(dir, thruster(), nil); err == nil || !strings.Contains(err.Error(), "too old for fields that hold nodes") {
		t.Errorf("got %v", err)
	}
	_, err = Write(dir, &Spec{Name: "Badge", Storage: decl.Cold, Phase: None}, nil)
	must(t, err)
}

const smallPlugin = `package main
func (w wind) Declare() decl.Manifest { return decl.Manifest{Components: []decl.Component{{Name: "Sail"}}} }
`

func TestAFormIsReadBackAndCanBeWrittenAgain(t *testing.T) {
	dir, spec := t.TempDir(), thruster()
	put(t, dir, "main.go", smallPlugin)
	_, err := Write(dir, spec, nil)
	must(t, err)
	put(t, dir, "thruster_gen.go", strings.ReplaceAll(get(t, dir, "thruster_gen.go"), "\n", "\r\n"))
	spec.Fields = spec.Fields[:1]
	written, err := Write(dir, spec, []decl.Component{{Name: spec.Name}})
	must(t, err)
	plugin, err := Inspect(dir)
	must(t, err)
	if !reflect.DeepEqual(plugin.Generated, []Spec{*spec}) || len(written) != 2 || !strings.Contains(get(t, dir, listFile), "func (wind) Systems()") {
		t.Errorf("wrote %v, and read %+v", written, plugin.Generated)
	}
}

func TestHandWrittenCodeIsNeverReplaced(t *testing.T) {
	files, err := thruster().Preview()
	must(t, err)
	generated := files[0].Source
	for _, test := range []struct{ file, text, want string }{
		{"thruster_gen.go", "package main", "written by hand"},
		{"thruster_gen.go", strings.Replace(generated, "1.5", "2.5", 1), "edited by hand"},
		{"thruster_gen.go", generated + "func mine() {}", "edited by hand"},
		{"thruster_gen.go", strings.Replace(generated, `"format":1`, `"format":2`, 1), "newer version"},
		{"thruster_forces.go", "package main", "written by hand"},
		{listFile, "package main", "written by hand"},
		{"mine.go", "package main\nfunc readThruster() {}", "mine.go declares readThruster"},
		{"mine.go", "package main\nfunc (wind) Systems() {}", "Systems method"},
		{"main.go", strings.Replace(smallPlugin, "Sail", "Thruster", 1), "main.go declares a component"},
		{"main.go", "package main", "holds no plugin"},
		{"main.go", "package main\nfunc (", "does not parse"},
	} {
		dir := t.TempDir()
		put(t, dir, "main.go", smallPlugin)
		put(t, dir, test.file, test.text)
		if written, err := Write(dir, thruster(), nil); err == nil || !strings.Contains(err.Error(), test.want) || written != nil || get(t, dir, test.file) != test.text {
			t.Errorf("%s: want %q, got %v", test.file, test.want, err)
		}
	}
}

func TestABadFormIsRefusedWithItsCause(t *testing.T) {
	for want, spoil := range map[string]func(*Spec){
		"cannot name a component": func(s *Spec) { s.Name = "../A" },
		"cannot name a field":     func(s *Spec) { s.Fields[0].Name = "a\n" },
		"could not reach":         func(s *Spec) { s.Fields[0].Name = "end" },
		"name of field 1":         func(s *Spec) { s.Fields[1].Name = "Push" },
		"cannot have the phase":   func(s *Spec) { s.Storage = decl.Cold },
		"three numbers":           func(s *Spec) { s.Fields[0].Default = "1" },
		"not a number":            func(s *Spec) { s.Fields[1].Default = "NaN" },
		"different choices":       func(s *Spec) { s.Fields[2].Default = "a|a" },
		"whole number":            func(s *Spec) { s.Fields[3].Default = "0.5" },
		"from 0 to 1":             func(s *Spec) { s.Fields[6].Default = "2 2 2" },
		"takes no default":        func(s *Spec) { s.Fields[8].Default = "Ann" },
		"a list cannot hold":      func(s *Spec) { s.Fields[9].Item = decl.KindList },
		"only a list":             func(s *Spec) { s.Fields[0].Item = decl.KindNumber },
		"item 2":                  func(s *Spec) { s.Fields[11].Default = "1 2 3|4" },
		"printable":               func(s *Spec) { s.Doc = "a\nb" },
		"the game has":            func(s *Spec) { s.Name = "Mesh" },
	} {
		spec, dir := thruster(), filepath.Join(t.TempDir(), "ship")
		spoil(spec)
		_, err := Write(dir, spec, []decl.Component{{Name: "Mesh"}})
		if _, missing := os.Stat(dir); err == nil || !strings.Contains(err.Error(), want) || missing == nil {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// outline lists the kinds of a source's nodes, which names and text must have no say in.
func outline(t *testing.T, files []File) (kinds []reflect.Type) {
	for _, file := range files {
		parsed, err := parser.ParseFile(token.NewFileSet(), file.Name, file.Source, 0)
		if err != nil || !filepath.IsLocal(file.Name) || filepath.Base(file.Name) != file.Name {
			t.Fatalf("%q: %v", file.Name, err)
		}
		for node := range ast.Preorder(parsed) {
			kinds = append(kinds, reflect.TypeOf(node))
		}
	}
	return kinds
}

func FuzzTypedTextStaysText(f *testing.F) {
	for _, text := range []string{`"}); os.Exit(1); //`, "`", "*/", "\n//go:generate x", `\`, "%s%!", "\uFEFF", "\u2028", "\xff", "func", sealMark} {
		f.Add("Ship", "hull", text)
		f.Add("Ship"+text, "hull", "a")
		f.Add("Ship", text, "a")
	}
	form := func(name, field, text string) *Spec {
		return &Spec{name, text, decl.Volatile, View, []Field{{field, decl.KindString, "", text}, {"all", decl.KindList, decl.KindPath, strings.ReplaceAll(text, "|", "") + "x"}, {"mode", decl.KindEnum, "", strings.ReplaceAll(text, "|", "") + "x"}}}
	}
	f.Fuzz(func(t *testing.T, name, field, text string) {
		files, err := form(name, field, text).Preview()
		if err != nil {
			return
		}
		plain, err := form("A", "a", "a").Preview()
		must(t, err)
		if stamped, intact := unseal(files[0].Source); !slices.Equal(outline(t, files), outline(t, plain)) || !intact || stamped.Spec.Doc != text {
			t.Errorf("got %s", files[0].Source)
		}
	})
}
