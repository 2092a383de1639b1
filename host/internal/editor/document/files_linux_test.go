package document_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestASaveThatFailsMidwayKeepsTheOldFileAndTheDirtyMark(t *testing.T) {
	d := openScene(t, yard)
	d.must(d.Duplicate("arm"))
	var usual syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: usual.Max}))
	record := d.Save()
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	d.refused(record, mainScene)
	equal(t, "the file", d.file(mainScene), yard)
	equal(t, "dirty", d.Dirty(), true)
	files, err := os.ReadDir(filepath.Join(d.dir, "scenes"))
	check(t, err)
	equal(t, "the files in the folder", len(files), 1)
	d.must(d.Save())
	equal(t, "the file", d.file(mainScene), d.text())
}
