package export

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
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
	for _, text := range []string{`{}`, `{"project": "../project.toml"}`, `{"project": "game/project.toml", "plugins": {"wind": "/usr/bin/wind"}}`,
		`{"project": "game/project.toml", "libraries": {"game/wind": "../lib"}}`} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, project.ExportManifest), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "not a path inside") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func FuzzAManifestThatIsAcceptedStaysInItsFolder(f *testing.F) {
	f.Add([]byte(`{"format": 1, "project": "game/a.toml", "plugins": {"wind": "game/wind"}, "libraries": {"game/wind": "engine/plugins/wind.lib"}}`))
	f.Add([]byte(`{"format": 2, "project": ["a/../.."]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		read, err := parseManifest(text)
		if err != nil {
			return
		}
		paths := slices.AppendSeq([]string{read.Project}, maps.Values(read.Plugins))
		for program, libraries := range read.Libraries {
			way, _, _ := strings.Cut(strings.TrimPrefix(libraryPath(program, libraries), "LD_LIBRARY_PATH=$ORIGIN/"), ":")
			paths = append(paths, program, filepath.Join(filepath.Dir(program), way))
		}
		for _, path := range paths {
			if !strings.HasPrefix(filepath.Join("/games/mine", path)+"/", "/games/mine/") {
				t.Errorf("%q leads out", path)
			}
		}
	})
}
