// The test plugins are one program, which takes its part from the name it is run by.
package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func main() {
	sdk.Serve(map[string]sdk.Plugin{
		"bulkhead-fan":    &fan{},
		"bulkhead-dozer":  &dozer{},
		"bulkhead-gauge":  &gauge{},
		"bulkhead-rail":   &rail{},
		"bulkhead-mason":  &mason{},
		"bulkhead-meadow": &meadow{},
		"bulkhead-faulty": &faulty{},
		"bulkhead-vault":  &vault{version: 1},
		"bulkhead-vault2": &vault{version: 2},
		"bulkhead-frail":  &vault{version: 1, frail: true},
		"bulkhead-ping":   &user{uses: "pong"},
		"bulkhead-pong":   &user{uses: "ping"},
	}[filepath.Base(os.Args[0])])
}

// base keeps the engine and the watched nodes.
type base struct {
	engine *sdk.Engine
	nodes  []sdk.Node
}

func (b *base) Start(engine *sdk.Engine) error {
	b.engine = engine
	return nil
}

func (b *base) NodeChanged(node sdk.Node, change sdk.Change) {
	if change == sdk.Added {
		b.nodes = append(b.nodes, node)
	}
}

func (b *base) NodeRemoved(node sdk.Node) {
	b.nodes = slices.DeleteFunc(b.nodes, func(held sdk.Node) bool { return held == node })
}

// fan pushes every body along X, and at first may pull it along Z.
type fan struct{ base }

func (*fan) Declare() decl.Manifest {
	return decl.Manifest{
		Name:    "fan",
		Watches: []string{"RigidBody"},
		Options: []decl.Field{
			{Name: "newtons", Type: decl.Number().Within(0, 100), Default: value.Number(1)},
			{Name: "pullTicks", Type: decl.Integer(), Default: value.Number(0)},
		},
	}
}

func (f *fan) Forces(step *sdk.ForcesStep) {
	for _, node := range f.nodes {
		if f.engine.World().Tick() <= uint64(f.engine.Options().Get("pullTicks").Int()) {
			step.Pull(sdk.Pull{Node: node, Gravity: geom.V(0, 0, 2)})
		}
		step.Push(sdk.Force{Node: node, Force: geom.V(f.engine.Options().Get("newtons").Number(), 0, 0)})
	}
}

// gauge answers by asking the physics, and keeps a tally.
type gauge struct {
	base
	tally float64
}

func (*gauge) Declare() decl.Manifest {
	number := []decl.Field{{Name: "number", Type: decl.Number()}}
	return decl.Manifest{Name: "gauge", Uses: []string{"physics"}, Functions: []decl.Function{
		{Name: "gauge.height", Params: []decl.Field{{Name: "point", Type: decl.Vector()}}, Results: number, ReadOnly: true},
		{Name: "gauge.add", Params: number, Results: number},
	}}
}

func (g *gauge) Answer(call *sdk.Call) ([]value.Value, error) {
	if call.Function == "gauge.add" {
		g.tally += call.Arguments.Get("number").Number()
		g.engine.Log().Warn("the tally rose", "by", g.engine.World().Name(call.Caller))
		fmt.Println("printed \x1b[31mby the gauge")
		return []value.Value{value.Number(g.tally)}, nil
	}
	hit, err := g.engine.Query("physics", "raycast", call.Arguments.Get("point"), value.Vector(geom.V(0, -1, 0)), value.Number(100))
	if err != nil {
		return nil, err
	}
	if len(hit) == 0 || hit[0].IsNil() {
		return nil, errors.New("there is nothing below")
	}
	return []value.Value{hit[0].Get("distance")}, nil
}

// rail slides its nodes along Z.
type rail struct{ base }

func (*rail) Declare() decl.Manifest {
	speed := decl.Field{Name: "speed", Type: decl.Number(), Default: value.Number(6)}
	return decl.Manifest{Name: "rail", Components: []decl.Component{{Name: "Rail", Fields: []decl.Field{speed}}}}
}

func (r *rail) Fields(step *sdk.FieldsStep) {
	world := r.engine.World()
	for _, node := range r.nodes {
		fields, _ := world.Component(node, "Rail")
		pose := world.Transform(node)
		pose.Position.Z += fields.Get("speed").Number() * step.Seconds
		step.Place(sdk.Placement{Node: node, Position: pose.Position, Rotation: pose.Rotation})
	}
}

// faulty goes wrong from the third tick on.
type faulty struct{ base }

func (*faulty) Declare() decl.Manifest {
	return decl.Manifest{
		Name:      "faulty",
		Watches:   []string{"RigidBody"},
		Options:   []decl.Field{{Name: "fault", Type: decl.Enum("panic", "nan", "stale", "stall")}},
		Functions: []decl.Function{{Name: "faulty.ask", ReadOnly: true}},
	}
}

func (*faulty) Answer(*sdk.Call) ([]value.Value, error) {
	return nil, nil
}

func (f *faulty) Forces(step *sdk.ForcesStep) {
	if f.engine.World().Tick() < 3 {
		return
	}
	switch f.engine.Options().Get("fault").Text() {
	case "panic":
		panic("a planted fault")
	case "nan":
		step.Push(sdk.Force{Node: f.nodes[0], Force: geom.V(math.NaN(), 0, 0)})
	case "stall":
		if f.engine.World().Tick() == 10 {
			time.Sleep(time.Second)
		}
	case "stale":
		step.Push(sdk.Force{Node: sdk.Node{Index: math.MaxUint32, Generation: 1}})
	}
}

// user only uses another slot.
type user struct {
	base
	uses string
}

func (u *user) Declare() decl.Manifest {
	return decl.Manifest{Name: "user", Uses: []string{u.uses}}
}
