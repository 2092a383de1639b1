package scaffold

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
)

const repository = "../../.."

var update = flag.Bool("update", false, "rewrite requires.txt and sums.txt")

func list(t *testing.T, arguments ...string) []string {
	t.Helper()
	output, err := exec.Command("go", append([]string{"list", "-C", repository}, arguments...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return slices.Compact(slices.Sorted(strings.Lines(string(output))))
}

func TestThePinnedDependenciesAreThoseOfTheSDK(t *testing.T) {
	ours, err := os.ReadFile(repository + "/go.sum")
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{}
	for _, line := range list(t, "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}{{end}}{{end}}", "./sdk/...") {
		module := strings.TrimSpace(line)
		want["requires.txt"] += "\t" + module + " // indirect\n"
		for sum := range strings.Lines(string(ours)) {
			if strings.HasPrefix(sum, module+" ") || strings.HasPrefix(sum, module+"/go.mod ") {
				want["sums.txt"] += sum
			}
		}
	}
	for file, got := range map[string]string{"requires.txt": requires, "sums.txt": string(sums)} {
		if *update {
			if err := os.WriteFile(file, []byte(want[file]), 0o666); err != nil {
				t.Fatal(err)
			}
		} else if got != want[file] {
			t.Errorf("%s is out of date; run go test ./host/internal/scaffold -update", file)
		}
	}
}

func TestTheBinaryCarriesEveryPackageOfTheSDK(t *testing.T) {
	for _, line := range list(t, "./sdk/...") {
		folder := filepath.Clean("." + strings.TrimPrefix(strings.TrimSpace(line), engineModule+"/sdk"))
		if _, err := fs.Stat(sdk.Source(), folder); err != nil && !strings.HasPrefix(folder, "examples/") {
			t.Errorf("sdk/source.go does not embed %s", folder)
		}
	}
}

func TestAPluginIsNamedAfterItsFolder(t *testing.T) {
	if got := Name("games/Bulkhead-Hot-Air/"); got != "hot_air" {
		t.Errorf("got %q", got)
	}
}

func TestBadNamesAndFullFoldersAreRefusedUntouched(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"", "9lives", "end", `a"b`, "île"} {
		if err := Write(dir, name); err == nil || !strings.Contains(err.Error(), "--name") {
			t.Errorf("%q: got %v", name, err)
		}
	}
	if err := Write(dir, "first"); err != nil {
		t.Fatal(err)
	}
	if err := Write(dir, "second"); err == nil || !strings.Contains(err.Error(), "new or empty") {
		t.Errorf("got %v", err)
	}
}
