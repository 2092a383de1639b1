package instance

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// traits is what a script's source rules out, so that no pass need check for it.
type traits struct {
	// writesParams is false if the script only ever reads fields of params.
	writesParams bool
	// steadyHooks is true if only its top-level code assigns the stage hooks.
	steadyHooks bool
}

// traitsOf assumes the worst of a source that does not parse.
func traitsOf(file, text string) traits {
	chunk, err := syntax.Parse(file, text)
	if err != nil {
		return traits{writesParams: true}
	}
	found := traits{steadyHooks: true}
	found.scan(chunk.Main.Body, true)
	return found
}

func (t *traits) scan(body *syntax.Block, topLevel bool) {
	syntax.Walk(body, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Function:
			t.scan(node.Body, false)
			return false
		case *syntax.Assign:
			for _, target := range node.Targets {
				t.assigned(target, topLevel)
			}
		case *syntax.CompoundAssign:
			t.assigned(node.Target, topLevel)
		case *syntax.Index:
			_, named := node.Key.(*syntax.String)
			return !named || syntax.GlobalName(node.Object) != globalParams
		case *syntax.Name:
			t.mentioned(syntax.GlobalName(node))
		}
		return true
	})
}

func (t *traits) assigned(target syntax.Expression, topLevel bool) {
	if index, ok := target.(*syntax.Index); ok && syntax.GlobalName(index.Object) == globalParams {
		t.writesParams = true
	}
	if !topLevel && slices.Contains(hookNames[Update:LateUpdate+1], syntax.GlobalName(target)) {
		t.steadyHooks = false
	}
}

func (t *traits) mentioned(global string) {
	switch global {
	case globalParams:
		t.writesParams = true
	case "_G", "_ENV", "load":
		*t = traits{writesParams: true}
	}
}
