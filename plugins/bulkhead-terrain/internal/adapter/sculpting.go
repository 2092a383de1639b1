package adapter

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxExport is the most that a script can write to a file.
const maxExport = 64 << 20

func sculptingFunctions() []function {
	which := []decl.Field{{Name: "node", Type: decl.Node(), Doc: "A node with a Terrain."}}
	return []function{
		{decl.Function{
			Name: "terrain.export", ReadOnly: true,
			Doc:     "Returns a terrain's edits as the bytes of a `.terrain` file, for its `sculpting` field to name.",
			Example: `assets.writeBytes("user://ground.terrain", terrain.export(find("Ground")))`,
			Params:  which,
			Results: []decl.Field{{Name: "bytes", Type: decl.String(), Doc: "The file."}},
		}, (*Plugin).export},
		{decl.Function{
			Name: "terrain.revert", Confined: true,
			Doc:     "Undoes every edit of a terrain at once, back to its `sculpting` file if it has one.",
			Example: `terrain.revert(find("Ground"))`,
			Params:  which,
		}, (*Plugin).revert},
	}
}

func (p *Plugin) named(call *sdk.Call) (*ground, error) {
	node := call.Arguments.Get("node").Node()
	for each := range p.solid {
		if each.node == node {
			return each, nil
		}
	}
	return nil, fmt.Errorf("%q is disabled or has no Terrain", p.engine.World().Name(node))
}

func (p *Plugin) export(call *sdk.Call) ([]value.Value, error) {
	asked, err := p.named(call)
	if err != nil {
		return nil, err
	}
	file, err := asked.field.Save()
	if err == nil && len(file) > maxExport {
		err = fmt.Errorf("the edits take %d MB, and the most is %d", len(file)>>20, maxExport>>20)
	}
	return []value.Value{value.String(string(file))}, err
}

func (p *Plugin) revert(call *sdk.Call) ([]value.Value, error) {
	asked, err := p.named(call)
	if err == nil {
		asked.closeView()
		asked.remake(asked.field.Land())
		asked.announceAll()
	}
	return nil, err
}
