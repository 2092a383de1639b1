package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/starter"
)

func TestShippedProjectsLintCleanAndAreFormatted(t *testing.T) {
	projects, err := filepath.Glob("../../../configs/*/" + project.ConfigName)
	if err != nil || len(projects) == 0 {
		t.Fatalf("found no projects: %v", err)
	}
	fresh := t.TempDir()
	if err := starter.Write(fresh); err != nil {
		t.Fatal(err)
	}
	commands := [][]string{{"fmt", "--check", "../../../configs", fresh}, {"lint", fresh}, {"lint", "--vec3", fresh}}
	for _, config := range projects {
		commands = append(commands, []string{"lint", config})
	}
	for _, arguments := range commands {
		if status := Main(arguments, os.Stdout, os.Stderr); status != exitFine {
			t.Errorf("bulkhead %v exits with %d", arguments, status)
		}
	}
}
