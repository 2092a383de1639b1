package main

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// mason edits the world and calls scripts back.
type mason struct {
	base
	bell  sdk.Callback
	rings int
}

func (*mason) Declare() decl.Manifest {
	params := []decl.Field{{Name: "node", Type: decl.Node()}, {Name: "done", Type: decl.Callback(), Optional: true}}
	heights := []decl.Field{{Name: "heights", Type: decl.OneOf(decl.Callback(), decl.ListOf(decl.Number()))}}
	functions := []decl.Function{{Name: "mason.survey", Params: heights, Results: []decl.Field{{Name: "heights", Type: decl.Data()}}}}
	for _, name := range []string{"wrap", "knot", "refuse", "measure", "ring"} {
		functions = append(functions, decl.Function{Name: "mason." + name, Params: params})
	}
	return decl.Manifest{Name: "mason", Functions: functions}
}

func survey(call *sdk.Call) ([]value.Value, error) {
	heights := call.Arguments.Get("heights")
	if heights.Kind() == value.KindFunction {
		return nil, call.Sample(heights, []geom.Vec3{geom.V(1, 2, 3), geom.V(4, 5, 6)})
	}
	return []value.Value{heights}, nil
}

func (m *mason) Answer(call *sdk.Call) ([]value.Value, error) {
	if call.Function == "mason.survey" {
		return survey(call)
	}
	node, done := call.Arguments.Get("node").Node(), call.Callback(call.Arguments.Get("done"))
	switch call.Function {
	case "mason.wrap":
		wrapper := call.Edits.Create("Wrapper", sdk.Node{})
		call.Edits.SetPosition(wrapper, geom.V(0, 10, 0))
		call.Edits.SetComponent(wrapper, "RigidBody", value.Pairs(value.String("mode"), value.String("static")))
		call.Edits.SetParent(node, wrapper)
		call.Edits.Fire(done, value.NodeRef(wrapper))
	case "mason.knot":
		call.Edits.SetParent(node, node)
		call.Edits.Fire(done)
	case "mason.refuse":
		call.Edits.SetPosition(node, geom.V(99, 0, 0))
		return nil, errors.New("not today")
	case "mason.measure":
		if call.AfterPass {
			call.Edits.Fire(done, value.Number(m.engine.World().Transform(node).Position.X))
		} else {
			call.RepeatAfterPass()
		}
	case "mason.ring":
		m.bell = done
	}
	return nil, nil
}

func (m *mason) Fields(step *sdk.FieldsStep) {
	m.rings++
	step.Edits.Notify(m.bell, value.Number(float64(m.rings)))
}

func (*mason) ScriptEnded(sdk.Script) {
	fmt.Println("a caller has ended")
}
