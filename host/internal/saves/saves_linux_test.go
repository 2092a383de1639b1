package saves

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestAWriteThatFailsMidwayKeepsTheOldFileAndIsTriedAgain(t *testing.T) {
	store := openStore(t)
	store.Close()
	var reported error
	store.report = func(err error) { reported = err }
	must(t, store.set("main", "a", "k", value.Number(1)))
	must(t, store.flush(Folder))
	old := onDisk(store, "a")
	must(t, store.set("main", "a", "k", value.String(strings.Repeat("x", 2<<20))))

	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	err := store.flush(Folder)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	refused(t, err, "file too large")
	refused(t, reported, "save/main/a.json")
	if left, _ := os.ReadDir(filepath.Join(store.files.Dir, "save/main")); len(left) != 1 || onDisk(store, "a") != old {
		t.Errorf("the folder holds %v", left)
	}
	must(t, store.flush(Folder))
	if len(onDisk(store, "a")) < 2<<20 {
		t.Error("the change was lost")
	}
}
