// Package adapter joins the terrain library to the SDK. It keeps a field for each
// node that has a Terrain, and turns metres in the world into that field's voxels.
package adapter

import (
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

// Plugin is the terrain plugin. The zero value is ready for sdk.Serve.
type Plugin struct {
	engine *sdk.Engine
	// grounds is in the order that the nodes came.
	grounds []*ground
	// disabled keeps the edits of nodes that may be enabled again.
	disabled map[sdk.Node]*ground
	answers  map[string]answer
	edits    edits
	grid     nets.Grid
	stored   stored

	detail     float64
	meshBudget time.Duration
}

type answer func(*Plugin, *sdk.Call) ([]value.Value, error)

// A function is a declaration with the method that answers it.
type function struct {
	decl.Function
	answer answer
}

func functions() []function {
	return slices.Concat(editFunctions(), queryFunctions(), sculptingFunctions())
}

var (
	_ sdk.Watcher       = (*Plugin)(nil)
	_ sdk.FieldsPhase   = (*Plugin)(nil)
	_ sdk.ViewPhase     = (*Plugin)(nil)
	_ sdk.Answerer      = (*Plugin)(nil)
	_ sdk.ScriptWatcher = (*Plugin)(nil)
	_ sdk.FieldSource   = (*Plugin)(nil)
)

// Declare implements sdk.Plugin.
func (p *Plugin) Declare() decl.Manifest {
	manifest := decl.Manifest{
		Name:   "bulkhead-terrain",
		Shares: decl.SharesCalls,
		Options: []decl.Field{
			{
				Name: "detail", Type: decl.Number().Within(terrain.MinDetail, 4), Default: value.Number(1),
				Doc: "How far from the camera each level of detail reaches. Triangles grow with its square.",
			},
			{
				Name: "mesh_budget_ms", Type: decl.Number().Within(0.1, 1000).In("ms"), Default: value.Number(3),
				Doc: "How long a frame may spend meshing for a camera that has moved. Edits are meshed at once regardless.",
			},
		},
		Components: []decl.Component{declareTerrain()},
	}
	for _, offered := range functions() {
		manifest.Functions = append(manifest.Functions, offered.Function)
	}
	return manifest
}

// Start implements sdk.Plugin.
func (p *Plugin) Start(engine *sdk.Engine) error {
	p.engine, p.disabled, p.answers = engine, map[sdk.Node]*ground{}, map[string]answer{}
	p.edits.scripts = map[sdk.Script]*ledger{}
	p.stored = stored{grounds: map[sdk.Node]*ground{}, yields: map[sdk.Script]numbers{}}
	p.detail = engine.Options().Get("detail").Number()
	p.meshBudget = time.Duration(engine.Options().Get("mesh_budget_ms").Number() * float64(time.Millisecond))
	for _, offered := range functions() {
		p.answers[offered.Name] = offered.answer
	}
	return nil
}

// Answer implements sdk.Answerer.
func (p *Plugin) Answer(call *sdk.Call) ([]value.Value, error) {
	return p.answers[call.Function](p, call)
}

// NodeChanged implements sdk.Watcher.
func (p *Plugin) NodeChanged(node sdk.Node, change sdk.Change) {
	changed := p.find(node)
	if changed == nil {
		if changed = p.disabled[node]; changed == nil {
			changed = newGround(p.engine, node)
		}
		delete(p.disabled, node)
		p.grounds = append(p.grounds, changed)
	}
	if change&(sdk.Added|sdk.RecordChanged|sdk.Scaled) != 0 {
		changed.configure()
	}
}

// NodeRemoved implements sdk.Watcher.
func (p *Plugin) NodeRemoved(node sdk.Node) {
	gone := p.find(node)
	gone.withdraw()
	p.grounds = slices.DeleteFunc(p.grounds, func(other *ground) bool { return other == gone })
	p.disabled[node] = gone
	for kept := range p.disabled {
		if _, has := p.engine.World().Component(kept, terrainName); !has {
			delete(p.disabled, kept)
		}
	}
}

func (p *Plugin) find(node sdk.Node) *ground {
	if index := slices.IndexFunc(p.grounds, func(other *ground) bool { return other.node == node }); index >= 0 {
		return p.grounds[index]
	}
	return nil
}

// solid yields the grounds that have a field: one whose component was refused has none.
func (p *Plugin) solid(yield func(*ground) bool) {
	for _, each := range p.grounds {
		if each.announced.Voxel > 0 && !yield(each) {
			return
		}
	}
}
