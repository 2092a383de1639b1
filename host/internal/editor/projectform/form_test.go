package projectform_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/projectform"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func open(t *testing.T) (*projectform.Form, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), project.ConfigName)
	text := "name = 'Game'\nentry_scene = 'a.json'\n[input]\nfire = ['f']\nlean = { negative = ['q'] }\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	files, err := project.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	return projectform.New(files, func(slot string) ([]decl.Field, bool) {
		return []decl.Field{{Name: "threads", Type: decl.Integer().Within(1, 8), Optional: true}}, slot == "physics"
	}), path
}

func keysShown(form *projectform.Form) (keys []string) {
	for _, page := range form.Pages {
		for _, section := range page.Sections {
			for _, field := range section.Fields {
				keys = append(keys, strings.Join(field.Keys, "."))
			}
		}
	}
	return keys
}

func TestEveryKeyHasAFieldAndWhatIsAddedLoads(t *testing.T) {
	form, path := open(t)
	for _, page := range form.Pages {
		for _, kind := range page.Adds {
			name := strings.ReplaceAll(kind.Label, " ", "_")
			if err := form.Add(kind, name); err != nil || form.Add(kind, strings.ToUpper(name)) == nil {
				t.Errorf("adding a %s gave %v, or its name can be given twice", kind.Label, err)
			}
		}
	}
	shown := keysShown(form)
	for _, key := range []string{
		"tick_rate", "pass_through", "window.vsync", "audio.tracks", "input.fire", "input.lean.positive", "input.pair_of_axes.dead_zone",
		"plugins.physics.options.threads", "plugins.water.options", "plugins.slot.use", "script_group.0.allow",
	} {
		if !slices.Contains(shown, key) {
			t.Errorf("%s has no field", key)
		}
	}
	if slices.Contains(shown, "input.lean.left") {
		t.Error("an axis is offered the keys of a pair")
	}
	if err := form.Save(); err != nil {
		t.Fatal(err)
	}
	files, err := project.Open(path)
	if err != nil || len(files.Config.Groups) != 2 || files.Close() != nil {
		t.Errorf("the saved file: %v", err)
	}
}

func TestSavedChangesSayWhetherTheProjectMustBeReopened(t *testing.T) {
	form, _ := open(t)
	form.Set([]string{"window", "width"}, value.Number(800))
	form.Set([]string{"plugins", "physics", "options", "threads"}, value.Number(9))
	if form.Problem == nil || form.Save() == nil || len(form.Reopen) > 0 {
		t.Fatalf("an option out of range gave %v and %q", form.Problem, form.Reopen)
	}
	form.Set([]string{"plugins", "physics", "options", "threads"}, value.Number(2))
	if err := form.Save(); err != nil || !slices.Equal(form.Reopen, []string{"plugins.physics.options.threads"}) {
		t.Errorf("got %v and %q", err, form.Reopen)
	}
}

func TestTypedTextGivesTheValueBack(t *testing.T) {
	for _, kind := range []decl.Type{decl.String(), decl.Data()} {
		for _, text := range []string{"unlimited", "12", `a\b "c"`, " padded ", "[1"} {
			if held := value.String(text); !projectform.Parse(kind, projectform.Format(kind, held)).Equal(held) {
				t.Errorf("the %s %q does not come back", kind.Kind, text)
			}
		}
	}
	if got := projectform.Parse(decl.Integer(), " 1_024 "); !got.Equal(value.Number(1024)) {
		t.Errorf("got %s", got)
	}
	if got := projectform.Parse(decl.Number(), "1,5"); got.Kind() != value.KindString {
		t.Errorf("a decimal comma was read as %s", got)
	}
}
