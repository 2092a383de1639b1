package adapter

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/scatter"
)

const (
	// A field that passes either of these gets a warning.
	costlyChunks = 400
	costlyProps  = 100_000

	// These bound all fields together, and keep what is published within the host's limit.
	maxFields      = 1024
	maxTotalChunks = 4 * scatter.MaxResidentChunks
	maxTotalProps  = 2 * scatter.MaxResidentProps
)

func declareCreate() decl.Function {
	return decl.Function{
		Name:    "scatter.create",
		Doc:     "Makes a field of props from a rule. They are placed from its seed, dropped onto the ground and drawn with no nodes. The field ends with the script.",
		Example: `local forest = scatter.create{ asset = "models/pine.gltf", seed = 7, halfX = 60, halfZ = 60, perChunk = 8, collider = true }`,
		Params:  []decl.Field{{Name: "rule", Type: declareRule(), Doc: "What grows, where, and how thickly."}},
		Results: []decl.Field{{Name: "field", Type: decl.Integer(), Doc: "The field's id, from 1."}},
	}
}

func (p *Plugin) create(call *sdk.Call) ([]value.Value, error) {
	if call.AfterPass {
		p.anchorAgain(call.Script)
		return nil, nil
	}
	options := call.Arguments.Table("rule")
	made, err := p.newField(options)
	if err != nil {
		return nil, err
	}
	if err := made.thin(call, options); err != nil {
		return nil, err
	}
	if err := made.open(); err != nil {
		return nil, err
	}
	p.lastID++
	made.id, made.script, made.owner = p.lastID, call.Script, call.Caller
	if made.provisional {
		call.RepeatAfterPass()
	}
	p.archive.reclaim(made)
	p.admit(made)
	return []value.Value{value.Number(float64(made.id))}, nil
}

// admit enters a field that is open and has its id.
func (p *Plugin) admit(made *field) {
	place, _ := p.placeOf(made.id)
	if p.fields = slices.Insert(p.fields, place, made); len(p.fields) == 1 {
		p.measureModels()
	}
	p.surroundings.join(made, p.nodes)
	made.keepSolids()
	p.warnIfCostly(made)
}

func (p *Plugin) newField(options decl.Values) (*field, error) {
	read, err := p.readRecipe(options)
	if err != nil {
		return nil, err
	}
	made := &field{plugin: p, recipe: read, asked: options.Get("center").Vector()}
	if made.parent, err = p.readParent(options.Get("parent")); err != nil {
		return nil, err
	}
	if options.Has("center") {
		made.center = made.anchoredCenter()
		made.provisional = !made.parent.IsZero()
	}
	made.parentName = p.nodes.Name(made.parent)
	made.keeping.given = options.Given()
	return made, made.grow()
}

// grow makes the library's field from the recipe, if there is room for it.
func (f *field) grow() (err error) {
	var ground scatter.Ground
	if f.settleOn != onNothing {
		ground = f
	}
	if f.Field, err = scatter.NewField(f.rule, ground); err != nil {
		return err
	}
	return f.plugin.checkRoom(f.Cost())
}

func (p *Plugin) readParent(given value.Value) (sdk.Node, error) {
	parent := given.Node()
	if given.Kind() == value.KindString {
		if parent = p.nodes.Find(given.Text()); parent.IsZero() {
			return parent, fmt.Errorf("`parent` is %s, and no node has that name; one that is spawned exists from the end of the pass", given)
		}
	}
	if !given.IsNil() && !p.nodes.Alive(parent) {
		return parent, errors.New("`parent` is a node that does not exist")
	}
	return parent, nil
}

func (p *Plugin) checkRoom(total scatter.Cost) error {
	if len(p.fields) >= maxFields {
		return fmt.Errorf("there are %d fields, which is the limit; destroy one first", maxFields)
	}
	for _, other := range p.fields {
		total.Chunks += other.Cost().Chunks
		total.Props += other.Cost().Props
	}
	if total.Chunks > maxTotalChunks || total.Props > maxTotalProps {
		return fmt.Errorf("all fields together would keep %d chunks and %d props in sight; the limits are %d and %d", total.Chunks, total.Props, maxTotalChunks, maxTotalProps)
	}
	return nil
}

// thin sets the density map, or has the script sample its function and call again.
func (f *field) thin(call *sdk.Call, options decl.Values) error {
	density, rows := options.Get("density"), options.Get("densityRows").Int()
	switch density.Kind() {
	case value.KindNil:
		return nil
	case value.KindFunction:
		points, frame := f.DensityPoints(rows), f.shownFrame()
		for index, point := range points {
			points[index] = frame.toWorld(point)
		}
		return call.Sample(density, points)
	}
	chances := make([]float32, density.Len())
	for index, chance := range density.Items() {
		chances[index] = float32(chance.Number())
	}
	return f.SetDensity(rows, chances)
}

func (f *field) anchoredCenter() geom.Vec3 {
	return frameOf(f.parent, f.plugin.nodes.ShownTransform).fromWorld(f.asked)
}

// anchorAgain corrects the fields of a script that moved their parents in the
// pass that made them, which the world did not show at the call.
func (p *Plugin) anchorAgain(script sdk.Script) {
	for _, made := range p.fields {
		if made.script != script || !made.provisional {
			continue
		}
		made.provisional = false
		if center := made.anchoredCenter(); center != made.center && p.nodes.Alive(made.parent) {
			made.close()
			made.center = center
			p.archive.reclaim(made)
			p.check(made.open())
		}
	}
}

func (p *Plugin) warnIfCostly(made *field) {
	if cost, rule := made.Cost(), made.rule; cost.Chunks > costlyChunks || cost.Props > costlyProps {
		maker := "scatter.create"
		if made.isComponent() {
			maker = "the Scatter of " + value.String(made.parentName).String()
		}
		p.log.Warn(fmt.Sprintf("%s: the field of %s keeps %d chunks and up to %d props in sight, from a view distance of %g and a `chunk` of %g. "+
			"Halving the first or doubling the second quarters that; `perChunk`, %d, scales it",
			maker, made.levels[0].Model, cost.Chunks, cost.Props, rule.Far, rule.Chunk, rule.PerChunk))
	}
}
