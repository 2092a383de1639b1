package bind_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/bind"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/group"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/uplink"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// play runs a script for one frame, on a body named "s".
func play(t *testing.T, config protocol.Config, source string) *rig.Rig {
	t.Helper()
	game := rig.New(t, config)
	game.SetFlag(game.Scripted("s", source), table.FlagBody, true)
	game.Frames(1)
	return game
}

// expectRefusals checks that each script raises an error that holds the text beside it, and writes nothing.
func expectRefusals(t *testing.T, config protocol.Config, refusals map[string]string) {
	t.Helper()
	for source, want := range refusals {
		game := play(t, config, source)
		if lines := game.TakeLines(); len(lines) != 1 || !strings.HasPrefix(lines[0], "s.lua:1: ") || !strings.Contains(lines[0], want) {
			t.Errorf("%s logs %q, want an error with %q", source, lines, want)
		}
		if writes := len(game.Result.Poses) + len(game.Result.Vectors) + len(game.Result.Commands); writes > 0 {
			t.Errorf("%s makes %d writes", source, writes)
		}
	}
}

func install(t *testing.T, areas []api.Area, services ...protocol.Service) error {
	host := &rig.Host{}
	_, err := bind.Install(group.NewEngine(&protocol.Config{}, rig.NewWorld(t).Table, uplink.New(host, host)), areas, services)
	return err
}

func TestWhatIsBoundIsWhatIsDeclared(t *testing.T) {
	if err := install(t, api.Areas()); err != nil {
		t.Fatal(err)
	}
	more := append(api.Areas(), api.Area{Functions: []api.Function{{Name: "extra"}}})
	if err := install(t, more); err == nil || err.Error() != "`extra` is declared but not bound" {
		t.Errorf("an extra declaration gives %v", err)
	}
	fewer := slices.DeleteFunc(api.Areas(), func(area api.Area) bool { return area.Name == "log" })
	if err := install(t, fewer); err == nil || !strings.Contains(err.Error(), "`print` is bound but not declared") {
		t.Errorf("a missing declaration gives %v", err)
	}
}

func TestAServiceCannotTakeANameInUse(t *testing.T) {
	for _, name := range []string{"find", "math", "math.sin", "log.more", "node", "time.scale"} {
		err := install(t, api.Areas(), protocol.Service{Functions: []decl.Function{{Name: name}}})
		if err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

// The end-to-end tests run the examples, in a project that has what they refer to.
func TestEveryDeclarationHasDocsAndAnExample(t *testing.T) {
	check := func(name, doc, example string) {
		if doc == "" || !strings.Contains(example, name) {
			t.Errorf("%s has the docs %q and the example %q", name, doc, example)
		}
	}
	for _, area := range api.Areas() {
		functions := slices.Concat(area.Hooks, area.Functions)
		fields := area.Globals
		for _, library := range area.Tables {
			functions = append(functions, library.Functions...)
		}
		for _, class := range area.Classes {
			functions = append(functions, class.Methods...)
			fields = append(fields, class.Fields...)
		}
		for _, function := range functions {
			check(function.Name, function.Doc, function.Example)
		}
		for _, field := range fields {
			check(field.Name, field.Doc, field.Example)
		}
	}
}
