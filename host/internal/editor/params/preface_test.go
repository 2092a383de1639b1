package params_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/params"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

func TestThePrefaceIsReadWithoutDefaults(t *testing.T) {
	const script = "--@about Turns\r\n--@about  a mill.\r\n--@editorButton Spin up spin\r\n--@editorButton halt\r\n--@editorButton Bad f()\r\nlocal s = '--@about no'"
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.lua"), []byte(script), 0o666); err != nil {
		t.Fatal(err)
	}
	files, err := project.OpenFolder(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = files.Close() }()
	if got, want := fmt.Sprintf("%q", params.NewCache(files).Preface("a.lua")), `{"Turns a mill." [{"Spin up" "spin"} {"halt" "halt"}]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
