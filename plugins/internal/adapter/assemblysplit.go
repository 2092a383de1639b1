package adapter

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// A cut is what a split takes from an assembly.
type cut struct {
	// branches change parent, and take with them all that is under them.
	branches []sdk.Node
	leaving  map[sdk.Node]bool
}

// split checks the call at once, so that a mistake is raised in the script, and acts
// after the pass, when what scripts wrote and what earlier splits did is known.
func (p *Plugin) split(call *sdk.Call) ([]value.Value, error) {
	root := call.Arguments.Get("root").Node()
	whole, err := p.assemblyAt(root)
	if err != nil {
		return nil, err
	}
	taken, err := p.cutOf(root, whole, call.Arguments.Get("parts").Items())
	if err != nil {
		return nil, err
	}
	if !call.AfterPass {
		call.RepeatAfterPass()
		return nil, nil
	}
	body, edits := whole.body, &call.Edits
	_, center := body.Portion(func(part int) bool { return taken.leaving[whole.partNodes[part]] })
	_, remaining := body.Portion(func(part int) bool { return !taken.leaving[whole.partNodes[part]] })
	if !center.Sane() {
		return nil, errors.New("the parts are out of the world's range")
	}
	piece := p.makeRoot(call, root)
	edits.SetPosition(piece, worldPoint(body, center))
	edits.SetRotation(piece, p.nodes.Transform(root).Rotation)
	for _, branch := range taken.branches {
		edits.SetParent(branch, piece)
	}
	setMotion(edits, piece, body.VelocityAt(center), body.Spin())
	setMotion(edits, root, body.VelocityAt(remaining), body.Spin())
	edits.Fire(call.Callback(call.Arguments.Get("done")), value.NodeRef(piece))
	return nil, nil
}

// makeRoot adds the edits that make a free, empty assembly beside root.
func (p *Plugin) makeRoot(call *sdk.Call, root sdk.Node) sdk.Node {
	var made sdk.Node
	fields := value.Table()
	if call.Arguments.Has("prefab") {
		made = call.Edits.Spawn(call.Arguments.Get("prefab").Text(), p.nodes.Parent(root))
	} else {
		made = call.Edits.Create(p.nodes.Name(root), p.nodes.Parent(root))
		own, _ := p.nodes.Component(root, rigidBodyName)
		fields = own.Given()
	}
	fields = fields.With("assembly", value.Bool(true)).With("anchored", value.Bool(false)).With("mode", value.String("dynamic"))
	call.Edits.SetComponent(made, rigidBodyName, fields)
	return made
}

func setMotion(edits *sdk.Edits, node sdk.Node, velocity, spin geom.Vec3) {
	edits.SetVelocity(node, velocity)
	edits.SetAngularVelocity(node, spin)
}

// cutOf reads a list of nodes under a root, or of its parts' ids.
func (p *Plugin) cutOf(root sdk.Node, whole *mirror, listed []value.Value) (cut, error) {
	byID := make(map[float64]sdk.Node, len(whole.partNodes))
	for _, node := range whole.partNodes {
		byID[float64(node.Index)] = node
	}
	chosen := make(map[sdk.Node]bool, len(listed))
	for _, item := range listed {
		node := item.Node()
		if item.Kind() == value.KindNumber {
			if node = byID[item.Number()]; node.IsZero() {
				return cut{}, fmt.Errorf("%q has no part with the id %s", p.nodes.Name(root), item)
			}
		}
		if node == root || p.rootOf(p.nodes.Parent(node)) != root {
			return cut{}, fmt.Errorf("%q is not in the assembly %q", p.nodes.Name(node), p.nodes.Name(root))
		}
		chosen[node] = true
	}
	taken := cut{leaving: map[sdk.Node]bool{}}
	if p.collect(root, chosen, false, &taken); !taken.hasAny(whole.partNodes) {
		return cut{}, errors.New("the list holds no part: name a node with a RigidBody, or one with such nodes under it")
	}
	return taken, nil
}

func (p *Plugin) collect(node sdk.Node, chosen map[sdk.Node]bool, leaving bool, into *cut) {
	if chosen[node] && !leaving {
		leaving, into.branches = true, append(into.branches, node)
	}
	into.leaving[node] = leaving
	for child := range p.nodes.Children(node) {
		p.collect(child, chosen, leaving, into)
	}
}

func (c *cut) hasAny(parts []sdk.Node) bool {
	for _, node := range parts {
		if c.leaving[node] {
			return true
		}
	}
	return false
}

func (p *Plugin) merge(call *sdk.Call) ([]value.Value, error) {
	root, other := call.Arguments.Get("root").Node(), call.Arguments.Get("other").Node()
	whole, err := p.assemblyAt(root)
	if err != nil {
		return nil, err
	}
	taken, err := p.assemblyAt(other)
	if err != nil {
		return nil, err
	}
	for above := root; !above.IsZero(); above = p.nodes.Parent(above) {
		if above == other {
			return nil, fmt.Errorf("%q cannot take in itself, or an assembly that it lies under", p.nodes.Name(root))
		}
	}
	if !whole.body.Frame().Shares(taken.body.Frame()) {
		return nil, fmt.Errorf("%q and %q are carried by different frames", p.nodes.Name(root), p.nodes.Name(other))
	}
	if !call.AfterPass {
		call.RepeatAfterPass()
		return nil, nil
	}
	for child := range p.nodes.Children(other) {
		call.Edits.SetParent(child, root)
	}
	if whole.body.Mode() == physics.Dynamic {
		velocity, spin := physics.Merged(whole.body, taken.body)
		setMotion(&call.Edits, root, velocity, spin)
	}
	return nil, nil
}
