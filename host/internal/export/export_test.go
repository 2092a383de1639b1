package export

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

func TestAnyNameGivesALauncherThatIsSafeToType(t *testing.T) {
	for name, want := range map[string]string{
		"Island": "Island", "Île de Ré 2": "Île-de-Ré-2", "../../$(reboot) \n": "reboot", "--help": "help", "?!": "play",
		"Game": "play-Game", "engine": "play-engine", "bulkhead scripthost": "play-bulkhead-scripthost",
		strings.Repeat("語", 200): strings.Repeat("語", 50),
	} {
		if got := launcherName(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestAManifestCannotLeadOutOfItsFolder(t *testing.T) {
	for _, text := range []string{`{}`, `{"project": "../project.toml"}`, `{"project": "game/project.toml", "plugins": {"wind": "/usr/bin/wind"}}`} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, project.ExportManifest), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "not a path inside") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
