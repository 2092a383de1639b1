package adapter

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxRemoved keeps a field's removals within what one call can return.
const maxRemoved = 1_000_000

func changeFunctions() []function {
	oneOrAll := instanceParam()
	oneOrAll.Optional, oneOrAll.Doc = true, "A prop's id. Without one, every prop is put back."
	return []function{
		{decl.Function{
			Name:    "scatter.remove",
			Doc:     "Takes a prop out of its field, at once and for good. No other prop changes.",
			Example: exampleField + "local tree = scatter.near(forest, node.worldPos, 30)[1]\nif tree then scatter.remove(forest, tree.id) end",
			Params:  []decl.Field{fieldParam(), instanceParam()},
			Results: []decl.Field{{Name: "removed", Type: decl.Bool(), Doc: "False if it was removed already, or the field has no such prop."}},
		}, (*Plugin).remove},
		{decl.Function{
			Name:    "scatter.restore",
			Doc:     "Puts back a prop that was removed, or all of them.",
			Example: exampleField + `log(scatter.restore(forest), "trees grew back")`,
			Params:  []decl.Field{fieldParam(), oneOrAll},
			Results: []decl.Field{{Name: "count", Type: decl.Integer(), Doc: "How many came back."}},
		}, (*Plugin).restore},
		{decl.Function{
			Name:    "scatter.destroy",
			Doc:     "Ends a field and forgets its removals.",
			Example: exampleField + "scatter.destroy(forest)",
			Params:  []decl.Field{fieldParam()},
			Results: []decl.Field{{Name: "existed", Type: decl.Bool(), Doc: "Whether there was such a field."}},
		}, (*Plugin).destroy},
	}
}

func (p *Plugin) remove(call *sdk.Call) ([]value.Value, error) {
	asked := p.fieldOf(call)
	if asked == nil {
		return []value.Value{value.Bool(false)}, nil
	}
	if asked.RemovedCount() >= maxRemoved {
		return nil, fmt.Errorf("the field has %d removals, which is the limit", maxRemoved)
	}
	removed := asked.Remove(idOf(call))
	asked.settleSolids()
	return []value.Value{value.Bool(removed)}, nil
}

func (p *Plugin) restore(call *sdk.Call) ([]value.Value, error) {
	asked := p.fieldOf(call)
	if asked == nil {
		return []value.Value{value.Number(0)}, nil
	}
	before := asked.RemovedCount()
	if call.Arguments.Has("instance") {
		asked.Restore(idOf(call))
	} else {
		for _, id := range asked.Removed() {
			asked.Restore(id)
		}
	}
	asked.settleSolids()
	return []value.Value{value.Number(float64(before - asked.RemovedCount()))}, nil
}

func (p *Plugin) destroy(call *sdk.Call) ([]value.Value, error) {
	asked := p.fieldOf(call)
	if asked != nil && asked.isComponent() {
		return nil, errors.New("the field is a node's Scatter component; disable or destroy the node instead")
	}
	if asked != nil {
		p.end(asked)
	}
	return []value.Value{value.Bool(asked != nil)}, nil
}
