package protocol

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestTheVariablesOfDestroyedNodesMakeRoom(t *testing.T) {
	first, second := value.Node{Index: 1, Generation: 1}, value.Node{Index: 2, Generation: 1}
	alive := map[value.Node]bool{first: true, second: true}
	variables := Variables{Alive: func(node value.Node) bool { return alive[node] }}
	large := value.String(strings.Repeat("x", maxVariableBytes*2/3))
	for range 2 {
		if err := variables.Set(Variable{ScopeObject, first, "large"}, large); err != nil {
			t.Fatal(err)
		}
	}
	if err := variables.Set(Variable{ScopeObject, second, "large"}, large); err == nil {
		t.Error("the limit was passed")
	}
	delete(alive, first)
	variables.NodesChanged()
	if err := variables.Set(Variable{ScopeObject, second, "large"}, large); err != nil {
		t.Error(err)
	}
}

func TestOnlyTheScenesVariablesEndWithIt(t *testing.T) {
	var variables, restored Variables
	score, state := Variable{Name: "score"}, Variable{Scope: ScopeRoom, Name: "game"}
	for _, variable := range []Variable{score, state} {
		if err := variables.Set(variable, value.Number(3)); err != nil {
			t.Fatal(err)
		}
	}
	variables.EndScene()
	if restored.Restore(variables.Dump()); !restored.Get(score).IsNil() || restored.Get(state).Number() != 3 {
		t.Errorf("what is left is %s", restored.Dump())
	}
}
