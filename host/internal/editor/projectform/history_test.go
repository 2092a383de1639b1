package projectform_test

import (
	"os"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestEditsSavesAndRevertsAreUndoneUnlessTheFileHasChanged(t *testing.T) {
	form, path := open(t)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	state := func() string {
		text, err := os.ReadFile(path)
		must(err)
		return string(text) + value.List(form.Get([]string{"tick_rate"}), form.Get([]string{"input", "fire"}), value.Bool(form.Dirty())).String()
	}
	var deeds []action.Deed
	states := []string{state()}
	form.Record = func(_, _ string, deed action.Deed) { deeds, states = append(deeds, deed), append(states, state()) }
	form.Set([]string{"tick_rate"}, value.Number(3))
	form.Set([]string{"tick_rate"}, value.Number(30))
	form.Set([]string{"tick_rate"}, value.Number(30))
	form.Set([]string{"input", "fire"}, value.Value{})
	must(form.Save())
	must(form.Save())
	form.Set([]string{"tick_rate"}, value.Number(90))
	form.Revert()
	if len(deeds) != 6 {
		t.Fatalf("there are %d deeds, want 6", len(deeds))
	}
	for step := len(deeds) - 1; step >= 0; step-- {
		if must(deeds[step].Undo()); state() != states[step] {
			t.Fatalf("undoing step %d gave %q, want %q", step, state(), states[step])
		}
	}
	if must(action.Perform(deeds[:4])); state() != states[4] {
		t.Fatalf("redoing gave %q, want %q", state(), states[4])
	}

	must(os.WriteFile(path, []byte("name = 'Theirs'\nentry_scene = 'a.json'\ntick_rate = 45\n"), 0o600))
	form.Refresh()
	theirs := state()
	for step, words := range map[int]string{3: "project.toml has changed since", 1: "`tick_rate` was also changed"} {
		if err := deeds[step].Undo(); err == nil || !strings.Contains(err.Error(), words) || state() != theirs {
			t.Errorf("undoing step %d gave %v and %q, want a refusal with %q", step, err, state(), words)
		}
	}
}
