// Package adapter joins the scatter library to the SDK. All that it could not work out
// again is each field's recipe, centre, density map and removals, and the [archive].
package adapter

import (
	"log/slog"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The slots that props settle on.
const (
	terrainSlot = "terrain"
	physicsSlot = "physics"
)

// Plugin is the scatter plugin. The zero value is ready for sdk.Serve.
type Plugin struct {
	engine  engine
	nodes   nodes
	log     *slog.Logger
	answers map[string]func(*Plugin, *sdk.Call) ([]value.Value, error)
	// budget is how many props a frame settles for drawing.
	budget int

	// fields is in order of id.
	fields  []*field
	lastID  int
	archive archive
	stored  stored
	// mayHaveOrphans is set by a restore, until the fields of components have been checked against the world.
	mayHaveOrphans bool

	caster       caster
	surroundings surroundings
	// turn is the field that had the first share of the last frame's budget.
	turn   int
	points []geom.Vec3
}

// engine is the part of sdk.Engine that the plugin calls.
type engine interface {
	CastRays(slot string, rays []sdk.Ray, hits []sdk.Hit) error
	Mesh(path string) (*sdk.Mesh, error)
	Publish(key string, published item.Item) error
	Withdraw(key string)
}

// nodes is the part of sdk.World that the plugin reads.
type nodes interface {
	Alive(sdk.Node) bool
	Enabled(sdk.Node) bool
	Camera() sdk.Node
	Find(name string) sdk.Node
	Name(sdk.Node) string
	Transform(sdk.Node) geom.Transform
	ShownTransform(sdk.Node) geom.Transform
	Component(sdk.Node, string) (decl.Values, bool)
}

// A function is a declaration with the method that answers it.
type function struct {
	decl.Function
	answer func(*Plugin, *sdk.Call) ([]value.Value, error)
}

func functions() []function {
	return slices.Concat([]function{{declareCreate(), (*Plugin).create}, {declareField(), (*Plugin).fieldOfNode}}, queryFunctions(), changeFunctions())
}

var (
	_ sdk.Answerer      = (*Plugin)(nil)
	_ sdk.ScriptWatcher = (*Plugin)(nil)
	_ sdk.Watcher       = (*Plugin)(nil)
	_ sdk.Subscriber    = (*Plugin)(nil)
	_ sdk.FieldsPhase   = (*Plugin)(nil)
	_ sdk.ViewPhase     = (*Plugin)(nil)
)

// Declare implements sdk.Plugin.
func (p *Plugin) Declare() decl.Manifest {
	var declared []decl.Function
	for _, offered := range functions() {
		declared = append(declared, offered.Function)
	}
	return decl.Manifest{
		Name:   "bulkhead-scatter",
		Shares: decl.SharesCalls,
		Options: []decl.Field{{
			Name: "budget", Type: decl.Integer().Within(16, 65536), Default: value.Number(256),
			Doc: "How many props a frame drops onto the ground for drawing, over all fields.",
		}},
		Functions:  declared,
		Components: []decl.Component{declareComponent()},
		Watches:    []string{bodyComponent, terrainComponent},
		Uses:       []string{terrainSlot, physicsSlot},
	}
}

// Start implements sdk.Plugin.
func (p *Plugin) Start(engine *sdk.Engine) error {
	p.start(engine, engine.World(), engine.Log(), engine.Options().Get("budget").Int())
	return nil
}

func (p *Plugin) start(host engine, world nodes, log *slog.Logger, budget int) {
	*p = Plugin{engine: host, nodes: world, log: log, budget: budget, archive: archive{}, caster: newCaster(host), surroundings: newSurroundings()}
	p.answers = map[string]func(*Plugin, *sdk.Call) ([]value.Value, error){}
	for _, offered := range functions() {
		p.answers[offered.Name] = offered.answer
	}
}

// Answer implements sdk.Answerer.
func (p *Plugin) Answer(call *sdk.Call) ([]value.Value, error) {
	return p.answers[call.Function](p, call)
}

// Fields implements sdk.FieldsPhase. It comes after terrain's edits and before
// physics, so a dig moves a trunk in the same tick.
func (p *Plugin) Fields(step *sdk.FieldsStep) {
	switch solid, following := p.keepSolids(); {
	case !solid:
		step.RestUntilNeeded()
	case !following:
		step.Rest()
	}
}

// View implements sdk.ViewPhase.
func (p *Plugin) View(step *sdk.ViewStep) {
	if len(p.fields) == 0 {
		step.RestUntilNeeded()
	} else if p.keepViews(step.Eye) {
		step.Unfinished()
	}
}

// catchUp comes first in each phase.
func (p *Plugin) catchUp() {
	if p.mayHaveOrphans {
		p.dropOrphans()
	}
	p.recoverGround()
}

// check logs an item that was refused, which takes a number too large to draw.
func (p *Plugin) check(err error) {
	if err != nil {
		p.log.Error(err.Error())
	}
}
