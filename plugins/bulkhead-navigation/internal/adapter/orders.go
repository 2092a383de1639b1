package adapter

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/navigation"
)

// orders holds the latest order of each node. One that is done stays, so that others steer round its node.
type orders struct {
	// list is in order of node, and so the same after a restart.
	list   []*order
	byNode map[sdk.Node]*order
	// changed holds the nodes whose records are out of date.
	changed []sdk.Node
}

// terms is the part of an order that is kept. Its fields, in this order, and then the points, are its record.
type terms struct {
	Node, Target      sdk.Node
	OnArrive, OnFail  sdk.Callback
	Given             measures
	Speed             float64
	Face, Avoid, Loop bool
	// StopDistance is negative if it was not given.
	StopDistance float64
	// Next is the point that it is heading for.
	Next uint32
	Done bool
	// Lift is how far the origin of a node with no body is above the ground, if Lifted.
	Lifted bool
	Lift   float64
}

type order struct {
	terms
	points []geom.Vec3

	// The rest is worked out again when measured is false.
	measured bool
	body     body
	mesh     *sizedMesh
	walker   navigation.Walker
	// targetRadius is that of the Target's body.
	targetRadius float64
}

func compareNodes(each *order, node sdk.Node) int {
	return cmp.Or(cmp.Compare(each.Node.Index, node.Index), cmp.Compare(each.Node.Generation, node.Generation))
}

// of returns a node's order, which is a new and finished one if it has none.
func (o *orders) of(node sdk.Node) *order {
	if o.byNode[node] == nil {
		o.byNode[node] = &order{terms: terms{Node: node, Done: true}}
		place, _ := slices.BinarySearchFunc(o.list, node, compareNodes)
		o.list = slices.Insert(o.list, place, o.byNode[node])
	}
	return o.byNode[node]
}

// command takes an order. The node is not looked at until the next tick, when the world shows what the script has written.
func (p *Plugin) command(call *sdk.Call) error {
	node, options := call.Arguments.Get("node").Node(), call.Arguments.Table("options")
	given, err := p.readMeasures(options)
	if err != nil {
		return err
	}
	wanted := terms{
		Node: node, Given: given, Speed: options.Get("speed").Number(), StopDistance: -1,
		OnArrive: call.Callback(options.Get("onArrive")), OnFail: call.Callback(options.Get("onFail")),
		Face: options.Get("face").Bool(), Avoid: options.Get("avoid").Bool(),
	}
	if options.Has("stopDistance") {
		wanted.StopDistance = options.Get("stopDistance").Number()
	}
	points, err := readGoal(call, &wanted)
	if err != nil {
		return err
	}
	if !p.nodes.Alive(node) {
		return errors.New("the node has been destroyed")
	}
	current := p.orders.of(node)
	current.release(&call.Edits)
	if !current.Done {
		wanted.Lifted, wanted.Lift = current.Lifted, current.Lift
	}
	current.measured = current.measured && !current.Done && current.Given == given && current.Target == wanted.Target
	current.terms, current.points = wanted, points
	p.orders.changed = append(p.orders.changed, node)
	return nil
}

func readGoal(call *sdk.Call, wanted *terms) (points []geom.Vec3, err error) {
	if call.Function == "nav.moveTo" {
		target := call.Arguments.Get("target")
		if target.Kind() == value.KindNode {
			wanted.Target = target.Node()
		}
		return []geom.Vec3{target.Vector()}, nil
	}
	items := call.Arguments.Get("points").Items()
	if len(items) == 0 || len(items) > maxWaypoints {
		return nil, fmt.Errorf("there are %d points; it takes from 1 to %d", len(items), maxWaypoints)
	}
	for _, point := range items {
		points = append(points, point.Vector())
	}
	wanted.Loop = call.Arguments.Table("options").Get("loop").Bool()
	return points, nil
}

// release lets go of the order's callbacks.
func (o *order) release(edits *sdk.Edits) {
	edits.Drop(o.OnArrive)
	edits.Drop(o.OnFail)
	o.OnArrive, o.OnFail = sdk.Callback{}, sdk.Callback{}
}

func (p *Plugin) stop(node sdk.Node, edits *sdk.Edits) {
	if known := p.orders.byNode[node]; known != nil && !known.Done {
		p.end(known, edits)
		known.walker.State = navigation.Stuck
	}
}

// end finishes an order, and brings its node to a halt.
func (p *Plugin) end(ended *order, edits *sdk.Edits) {
	if ended.release(edits); ended.body.dynamic && p.nodes.Alive(ended.Node) {
		edits.SetVelocity(ended.Node, geom.Vec3{Y: p.nodes.Motion(ended.Node).Velocity.Y})
	}
	ended.Done, ended.points, ended.Next = true, nil, 0
	p.orders.changed = append(p.orders.changed, ended.Node)
}

// conclude ends an order with a call of onArrive, or of onFail if there is a reason.
func (p *Plugin) conclude(ended *order, reason string, edits *sdk.Edits) {
	if reason == "" {
		edits.Fire(ended.OnArrive, value.NodeRef(ended.Node))
		ended.OnArrive = sdk.Callback{}
	} else {
		edits.Fire(ended.OnFail, value.NodeRef(ended.Node), value.String(reason))
		ended.OnFail, ended.walker.State = sdk.Callback{}, navigation.Stuck
	}
	p.end(ended, edits)
}

// forgetLost drops the orders of nodes that have been destroyed.
func (p *Plugin) forgetLost(edits *sdk.Edits) {
	o := &p.orders
	o.list = slices.DeleteFunc(o.list, func(each *order) bool {
		if p.nodes.Alive(each.Node) {
			return false
		}
		each.release(edits)
		each.use(nil)
		delete(o.byNode, each.Node)
		o.changed = append(o.changed, each.Node)
		return true
	})
}

func (o *order) use(mesh *sizedMesh) {
	if o.mesh != nil {
		o.mesh.walkers--
	}
	if o.mesh = mesh; mesh != nil {
		mesh.walkers++
		o.walker.Mesh = mesh.Mesh
	}
}
