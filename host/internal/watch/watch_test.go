package watch_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/watch"
)

func TestEachWayOfSavingIsSeen(t *testing.T) {
	root := t.TempDir()
	watcher, err := watch.New(root)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := watcher.Close(); err != nil {
			t.Error(err)
		}
	})
	const path = "mes scripts/é/a.lua"
	file := filepath.Join(root, path)
	expect := func(how string, err error) {
		t.Helper()
		var saved []string
		for deadline := time.Now().Add(time.Minute); err == nil && saved == nil && time.Now().Before(deadline); saved = watcher.Saved() {
			time.Sleep(5 * time.Millisecond)
		}
		if !slices.Equal(saved, []string{path}) {
			t.Fatalf("a save %s gives %q and the error %v", how, saved, err)
		}
	}
	expect("in a new folder", errors.Join(watcher.Follow(path), os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, nil, 0o600)))
	expect("in place", os.WriteFile(file, []byte("1"), 0o600))
	expect("by rename", errors.Join(os.WriteFile(file+"~", nil, 0o600), os.Rename(file+"~", file)))
}
