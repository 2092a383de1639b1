package document_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestASaveThatFailsMidwayKeepsTheOldFileAndTheDirtyMark(t *testing.T) {
	// The limit holds for the whole process, so it is far above what the log that `go test` keeps can reach.
	const limit = 4 << 20
	large := `{"entities": [{"id": "arm", "name": "Arm", "components": {"Unloaded": {"text": "` + strings.Repeat("x", limit*3/4) + `"}}}]}`
	d := openScene(t, large)
	d.must(d.Duplicate("arm"))
	var usual syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: usual.Max}))
	record := d.Save()
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	d.refused(record, mainScene)
	equal(t, "the file is as it was", d.file(mainScene) == large, true)
	equal(t, "dirty", d.Dirty(), true)
	files, err := os.ReadDir(filepath.Join(d.dir, "scenes"))
	check(t, err)
	equal(t, "the files in the folder", len(files), 1)
	d.must(d.Save())
	equal(t, "the file is the scene", d.file(mainScene) == d.text(), true)
}
