package selection_test

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
)

func refs(ids string) (made []selection.Ref) {
	for id := range strings.FieldsSeq(ids) {
		made = append(made, selection.Ref{Kind: selection.Entity, ID: id})
	}
	return made
}

func spell(scope *selection.Scope) string {
	text := ""
	for _, ref := range scope.Get() {
		text += ref.ID
	}
	primary, _ := scope.Primary()
	return text + "/" + primary.ID
}

func TestAScopeKeepsItsOrderAndPrimary(t *testing.T) {
	var scopes selection.Scopes
	scope, heard := scopes.Scope(selection.Entity), 0
	handle := scope.Subscribe(func() { heard++ })
	for _, each := range []struct {
		change func()
		want   string
		heard  int
	}{
		{func() { scope.Set(refs("a b a")...) }, "ab/a", 1},
		{func() { scope.Add(refs("c b")...) }, "abc/c", 2},
		{func() { scope.Add(refs("a")...) }, "abc/c", 2},
		{func() { scope.Toggle(refs("c")[0]) }, "ab/b", 3},
		{func() { scope.Toggle(refs("d")[0]) }, "abd/d", 4},
		{func() { scope.Remove(refs("d z")...) }, "ab/b", 5},
		{func() { scope.Get()[0].ID = "x" }, "ab/b", 5},
		{scope.Clear, "/", 6},
		{scope.Clear, "/", 6},
	} {
		if each.change(); spell(scope) != each.want || heard != each.heard {
			t.Fatalf("it is %s after %d changes, want %s after %d", spell(scope), heard, each.want, each.heard)
		}
	}
	if !scope.Unsubscribe(handle) || scope.Unsubscribe(handle) {
		t.Error("a subscription ends exactly once")
	}
}

func TestTheContextIsTheScopeLastSetToggledOrCleared(t *testing.T) {
	var scopes selection.Scopes
	nodes, assets := scopes.Scope(selection.Entity), scopes.Scope(selection.Asset)
	nodes.Set(refs("a")...)
	assets.Add(selection.Ref{Kind: selection.Asset, ID: "a"})
	scopes.Context().Refs[0].ID = "x"
	if context := scopes.Context(); context.Scope != selection.Entity || context.Refs[0].ID != "a" || assets.Contains(context.Primary) {
		t.Errorf("the context is %v", context)
	}
	if assets.Clear(); scopes.Context().Scope != selection.Asset || nodes.Count() != 1 {
		t.Errorf("the context is %v, with %d nodes", scopes.Context(), nodes.Count())
	}
}
