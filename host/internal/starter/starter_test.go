package starter

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

func TestAnyFolderNameBecomesTheProjectsNameAndNothingElse(t *testing.T) {
	for folder, want := range map[string]string{
		"Mon île":                 "Mon île",
		"a\"\ntick_rate = 1 # \\": "a\"\ntick_rate = 1 # \\",
		"\x1b\x7f'''":             "\x1b\x7f'''",
		"caf\xe9":                 "caf\uFFFD",
	} {
		dir := filepath.Join(t.TempDir(), "games", folder)
		if err := Write(dir + "/"); err != nil {
			t.Fatal(err)
		}
		opened, err := project.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		config := opened.Config
		if config.Name != want || config.TickRate != 60 || config.ScriptVec3 != project.Vec3Fast || !opened.Exists(config.EntryScene) {
			t.Errorf("%q: got %+v", folder, config)
		}
		if err := opened.Close(); err != nil {
			t.Error(err)
		}
	}
}

func TestOnlyAnEmptyFolderIsWrittenTo(t *testing.T) {
	dir := t.TempDir()
	if err := Write(dir); err != nil {
		t.Fatal(err)
	}
	config := filepath.Join(dir, project.ConfigName)
	if err := os.WriteFile(config, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, taken := range []string{dir, config} {
		if err := Write(taken); err == nil || !strings.Contains(err.Error(), "new or empty") {
			t.Errorf("%s: got %v", taken, err)
		}
	}
	if kept, err := os.ReadFile(config); string(kept) != "mine" {
		t.Errorf("the file holds %q, %v", kept, err)
	}
}
