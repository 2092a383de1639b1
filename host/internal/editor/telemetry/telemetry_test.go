package telemetry_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/telemetry"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

func TestTheConfigurationHasEveryKeyWithItsValueInForce(t *testing.T) {
	path := filepath.Join(t.TempDir(), project.ConfigName)
	text := "name = \"a\\u001bb\"\nentry_scene = 'a.json'\nlayers = ['Ghosts']\npass_through = [['Ghosts', 'Default']]\n" +
		"[[script_group]]\nname = 'mods'\nscripts = ['mods/*']\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	files, err := project.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = files.Close() }()
	figures := telemetry.Configuration(&files.Config)
	for name, text := range map[string]string{"name": `a\x1bb`, "pass_through": "Default and Ghosts", "script_group.mods.budget_ms": "2000"} {
		if !slices.Contains(figures, telemetry.Figure{Name: name, Text: text}) {
			t.Errorf("%s is not %q in %q", name, text, figures)
		}
	}
	var expect func(prefix string, fields []decl.Field)
	expect = func(prefix string, fields []decl.Field) {
		for _, field := range fields {
			if !slices.ContainsFunc(figures, func(figure telemetry.Figure) bool { return strings.HasPrefix(figure.Name, prefix+field.Name) }) {
				t.Errorf("%s is not shown", prefix+field.Name)
			}
			expect(prefix+field.Name+".", field.Type.Fields)
		}
	}
	expect("", project.Declare().Top)
	expect("plugins.physics.", project.Declare().Slot)
}
