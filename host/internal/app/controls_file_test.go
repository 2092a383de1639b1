package app

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/assets"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// openGame returns a project with the default actions, and the path of its player's bindings.
func openGame(t testing.TB) (files *project.Project, path string) {
	t.Helper()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, project.ConfigName), []byte("name = \"Keys\"\nentry_scene = \"main.scene.json\"\n"), 0o666))
	files, err := project.Open(dir)
	must(t, err)
	t.Cleanup(func() { _ = files.Close() })
	folder, err := assets.PlayerFolder(files)
	must(t, err)
	return files, filepath.Join(folder, bindingsName)
}

func keep(t *testing.T, text string) (_ *Controls, path string) {
	t.Helper()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	files, path := openGame(t)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o666))
	return NewControls(files, nil), path
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKeptBindingsNameTheirActionsInAnyCase(t *testing.T) {
	controls, _ := keep(t, "\uFEFF"+`{"format": 1, "actions": {"Jump": {"keys": ["j"]}, "dropped": {"keys": ["k"]}}}`)
	must(t, controls.Load())
	if keys := project.BindingsOf(&controls.Actions[protocol.FindAction(controls.Actions, "jump")])["keys"]; !slices.Equal(keys, []string{"j"}) {
		t.Errorf("jump has the keys %q", keys)
	}
}

func TestNewerBindingsAreNeitherReadNorSavedOver(t *testing.T) {
	const newer = `{"format": 2, "actions": ["of another shape"]}`
	controls, path := keep(t, newer)
	for _, err := range []error{controls.Load(), controls.save()} {
		if err == nil || !strings.Contains(err.Error(), "newer") {
			t.Errorf("got %v", err)
		}
	}
	if text, _ := os.ReadFile(path); string(text) != newer {
		t.Errorf("the file became %s", text)
	}
}

func sameNames(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func FuzzAnyKeptBindingsLeaveActionsThatCanBeBoundAgain(f *testing.F) {
	f.Add([]byte(`{"format": 1, "actions": {"jump": {"keys": ["j", "pad_a"]}, "move": {"up": [], "analog": ["left_stick"]}}}`))
	f.Add([]byte(`{"format": 1e9, "actions": {"look": {"keys": [null]}}}`))
	f.Setenv("XDG_CONFIG_HOME", f.TempDir())
	files, _ := openGame(f)
	untouched := project.BindingsOf(&files.Config.Actions[0])
	f.Fuzz(func(t *testing.T, text []byte) {
		controls := NewControls(files, nil)
		_ = controls.apply(text) // What is sound is applied all the same.
		for index := range controls.Actions {
			lists := project.BindingsOf(&controls.Actions[index])
			again, err := project.Rebind(files.Config.Actions[index], lists)
			if err != nil || !maps.EqualFunc(project.BindingsOf(&again), lists, sameNames) {
				t.Errorf("%v became %v: %v", lists, project.BindingsOf(&again), err)
			}
		}
		if !reflect.DeepEqual(project.BindingsOf(&files.Config.Actions[0]), untouched) {
			t.Error("the project's own bindings were changed")
		}
	})
}
