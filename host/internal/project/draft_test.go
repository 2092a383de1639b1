package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const drafted = `# My game
name = "Game"   # shown in the title
entry_scene = 'scenes/main.scene.json'
window.width = 1_024

# Mods are kept apart.
[[script_group]]
name = "mods"
scripts = [
  "mods/**",  # all of them
]

[[script_group]]
name = "ai"
scripts = ["ai/*"]
`

// openDraft returns a draft of a text, and a function that writes the file unless it is given "", and reads it.
func openDraft(t *testing.T, text string) (*Draft, func(string) string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), ConfigName)
	file := func(text string) string {
		if text != "" {
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		data, _ := os.ReadFile(path)
		return string(data)
	}
	file(text)
	opened, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = opened.Close() })
	return opened.Draft(), file
}

func TestASavedDraftChangesOnlyWhatWasEdited(t *testing.T) {
	edited := strings.NewReplacer(`"Game"`, `"Other"`, "1_024\n", "1_024\nwindow.vsync = false\n", "them\n", "them\n  \"dlc/*\",\n",
		"\n[[script_group]]\nname = \"ai\"\nscripts = [\"ai/*\"]\n", "\n[plugins.physics.options]\nthreads = 2\n").Replace(drafted)
	for name, form := range map[string]func(string) string{
		"plain":            func(text string) string { return text },
		"Windows":          func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		"no last line end": func(text string) string { return strings.TrimSuffix(text, "\n") },
	} {
		draft, file := openDraft(t, form(drafted))
		draft.Set(value.String("Other"), "name")
		draft.Set(value.Bool(false), "window", "vsync")
		draft.Set(value.Value{}, "script_group", "1")
		draft.Set(value.String("d"), "script_group", "0", "scripts", "1")
		draft.Set(value.String("dlc/*"), "script_group", "0", "scripts", "1")
		draft.Set(value.Number(2), "plugins", "physics", "options", "threads")
		draft.Set(value.Number(8), "audio", "voices")
		draft.Set(value.Value{}, "audio", "voices")
		if err := draft.Save(); err != nil || draft.Dirty() || file("") != form(edited) {
			t.Errorf("%s: %v, and the file is\n%s", name, err, file(""))
		}
	}
}

func TestADraftThatWouldNotLoadIsNotWritten(t *testing.T) {
	for want, spoil := range map[string]func(*Draft){
		"tick_rate": func(d *Draft) { d.Set(value.Number(0), "tick_rate") },
		"is taken":  func(d *Draft) { d.Set(value.String("ai"), "script_group", "0", "name") },
		"threads":   func(d *Draft) { d.Set(value.String("many"), "plugins", "physics", "options", "threads") },
		"64 KB":     func(d *Draft) { d.Set(value.String(strings.Repeat("x", MaxConfigBytes)), "name") },
	} {
		draft, file := openDraft(t, drafted)
		draft.Options = func(Slot) ([]decl.Field, bool) {
			return []decl.Field{{Name: "threads", Type: decl.Integer(), Optional: true}}, true
		}
		spoil(draft)
		if err := draft.Save(); err == nil || !strings.Contains(err.Error(), want) || file("") != drafted || !draft.Dirty() {
			t.Errorf("wanted a refusal about %q with the edit kept, and got %v", want, err)
		}
	}
}

func TestAFileThatChangedMeanwhileIsNotClobbered(t *testing.T) {
	draft, file := openDraft(t, drafted)
	draft.Set(value.String("Mine"), "name")
	theirs := file("tick_rate = 30 # theirs\n" + drafted)
	if err := draft.Save(); err != nil || file("") != strings.Replace(theirs, "Game", "Mine", 1) {
		t.Fatalf("%v, and the file is\n%s", err, file(""))
	}
	draft.Set(value.Bool(true), "script_group", "0", "autoload")
	for want, theirs := range map[string]string{"also changed": strings.Replace(drafted, `"mods"`, `"addons"`, 1), "not valid TOML": "name = \"half"} {
		file(theirs)
		if err := draft.Save(); err == nil || !strings.Contains(err.Error(), want) || file("") != theirs || !draft.Dirty() {
			t.Errorf("wanted %q, and got %v", want, err)
		}
	}
	file(drafted)
	if err := draft.Revert(); err != nil || draft.Dirty() || draft.Get("name").Text() != "Game" {
		t.Errorf("after a revert: %v, and the name %s", err, draft.Get("name"))
	}
}

func TestALinkedFileStaysALink(t *testing.T) {
	draft, file := openDraft(t, drafted)
	link := draft.files.ConfigPath
	if os.Rename(link, link+".real") != nil || os.Symlink(ConfigName+".real", link) != nil {
		t.Fatal("cannot make the link")
	}
	draft.Set(value.String("Other"), "name")
	err := draft.Save()
	if _, linkErr := os.Readlink(link); err != nil || linkErr != nil || !strings.Contains(file(""), "Other") {
		t.Errorf("%v, %v", err, linkErr)
	}
}
