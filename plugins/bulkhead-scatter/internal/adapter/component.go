package adapter

import (
	"fmt"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	scatterComponent = "Scatter"
	// A component's field has an id from firstNodeField on, made of its node's handle. So it is the same after a
	// restart and for every player of a room, and scripts' fields are numbered as if there were none.
	firstNodeField = 1 << 48
	handleBits     = 24
)

func declareComponent() decl.Component {
	fields := slices.DeleteFunc(declareRule().Fields, func(each decl.Field) bool { return each.Name == "center" || each.Name == "parent" })
	for index := range fields {
		switch each := &fields[index]; each.Name {
		case "density":
			each.Type, each.Doc = decl.ListOf(decl.Number().Within(0, 1)), "The chance that a prop is kept, as samples row by row."
		case "radius":
			each.Doc = "Makes the region a sphere about the node."
		}
	}
	return decl.Component{Name: scatterComponent, Fields: fields, Doc: "A field of props about the node, as scatter.create makes with it as the parent. It needs no script, so it shows in the editor."}
}

func declareField() decl.Function {
	return decl.Function{
		Name:     "scatter.field",
		Doc:      "Returns the field of a node's Scatter component.",
		Example:  "local forest = scatter.field(node)\nif forest then log(scatter.cost(forest).props) end",
		ReadOnly: true,
		Params:   []decl.Field{{Name: "node", Type: decl.Node(), Doc: "The node."}},
		Results:  []decl.Field{{Name: "field", Type: decl.Integer(), Optional: true, Doc: "Its id, or nil if the node has none."}},
	}
}

func (p *Plugin) fieldOfNode(call *sdk.Call) ([]value.Value, error) {
	if found := p.find(nodeFieldID(call.Arguments.Get("node").Node())); found != nil {
		return []value.Value{value.Number(float64(found.id))}, nil
	}
	return []value.Value{{}}, nil
}

func nodeFieldID(node sdk.Node) int {
	return firstNodeField | int(node.Generation%(1<<handleBits))<<handleBits | int(node.Index)
}

func (f *field) isComponent() bool {
	return f.id >= firstNodeField
}

// followComponent gives a node the field that its component asks for. Removals outlast a change of the rule.
func (p *Plugin) followComponent(node sdk.Node, change sdk.Change) {
	earlier := p.find(nodeFieldID(node))
	if earlier != nil {
		p.surroundings.resight(node, p.nodes)
	}
	if change&(sdk.Added|sdk.RecordChanged) == 0 {
		return
	}
	fields, has := p.nodes.Component(node, scatterComponent)
	// A component that has just been added has no asset yet, which is no fault.
	has = has && (fields.Get("asset").Text() != "" || fields.Get("lod").Len() > 0)
	if !has && earlier == nil {
		return
	}
	var given value.Value
	if has {
		given = fields.Given().With("parent", value.NodeRef(node))
	}
	if earlier != nil {
		if earlier.keeping.given.Equal(given) {
			return
		}
		p.end(earlier)
	}
	if has {
		if err := p.plant(node, given, earlier); err != nil {
			p.log.Error(fmt.Sprintf("the Scatter of %s: %v", value.String(p.nodes.Name(node)), err))
		}
	}
}

// plant makes a node's field, in place of an earlier one unless that is nil.
func (p *Plugin) plant(node sdk.Node, given value.Value, earlier *field) error {
	p.dropOrphans()
	options := decl.Read(declareRule().Fields, given)
	made, err := p.newField(options)
	if err != nil {
		return err
	}
	made.id, made.owner = nodeFieldID(node), node
	if err := made.thin(nil, options); err != nil {
		return err
	}
	if err := made.open(); err != nil {
		return err
	}
	if earlier != nil {
		for _, id := range earlier.Removed() {
			made.KeepOut(id)
			made.keeping.note(id, true)
		}
	}
	p.admit(made)
	return nil
}

// dropOrphans ends the fields whose nodes have gone or have lost the component. One whose node is disabled waits, with its removals.
func (p *Plugin) dropOrphans() {
	p.mayHaveOrphans = false
	for _, each := range slices.Clone(p.fields) {
		if !each.isComponent() {
			continue
		}
		if _, has := p.nodes.Component(each.parent, scatterComponent); !has {
			p.end(each)
		}
	}
}

// resight settles a parent's fields again if it has moved over any ground.
func (s *surroundings) resight(parent sdk.Node, world nodes) {
	place := slices.IndexFunc(s.riders, func(each *rider) bool { return each.parent == parent })
	if place < 0 {
		return
	}
	riding, moved := s.riders[place], false
	for node, before := range riding.seen {
		if now := riding.sight(node, before.support, world); !now.resembles(&before) {
			riding.seen[node], moved = now, true
		}
	}
	if moved {
		riding.disturb(geom.Vec3{}, math.Inf(1), false)
	}
}
