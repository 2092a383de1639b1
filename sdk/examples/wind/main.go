// Wind is an example plugin: it pushes the bodies that carry a Sail. docs/plugin-tutorial.md builds it.
package main

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func main() {
	sdk.Serve(&wind{})
}

type wind struct {
	world   *sdk.World
	density float64
	sails   []sail
	weather weather
}

// The engine finds these by their methods, so have the compiler check them.
var _ interface {
	sdk.Watcher
	sdk.ForcesPhase
	sdk.Answerer
	sdk.Checkpointer
} = (*wind)(nil)

type sail struct {
	node sdk.Node
	area float64
}

// weather is all that the world does not hold.
type weather struct {
	Velocity geom.Vec3
	Gusts    float64
}

func (w *wind) Declare() decl.Manifest {
	velocity := decl.Field{Name: "velocity", Type: decl.Vector().Within(-100, 100).In("m/s"), Doc: "The steady wind."}
	gusts := decl.Field{Name: "gusts", Type: decl.Number().Within(0, 1), Default: value.Number(0), Doc: "The share by which it rises and falls."}
	return decl.Manifest{
		Name:    "bulkhead-wind",
		Options: []decl.Field{{Name: "density", Type: decl.Number().Within(0, 100).In("kg/m³"), Default: value.Number(1.2), Doc: "The air's."}},
		Components: []decl.Component{{
			Name: "Sail", Doc: "Lets the wind push the node's RigidBody.",
			Fields: []decl.Field{{Name: "area", Type: decl.Number().Within(0, 1000).In("m²"), Default: value.Number(1), Doc: "How much wind it catches."}},
		}},
		Functions: []decl.Function{{
			Name: "wind.set", Doc: "Changes the weather.", Example: "wind.set{ velocity = vec3(8, 0, 0), gusts = 0.3 }",
			Params: []decl.Field{{Name: "weather", Type: decl.TableOf(velocity, gusts), Doc: "A table of options."}},
		}, {
			Name: "wind.at", Doc: "Measures the wind at a point.", Example: "log(wind.at(node))", ReadOnly: true,
			Params:  []decl.Field{{Name: "point", Type: decl.Vector(), Doc: "In world space."}},
			Results: []decl.Field{{Name: "velocity", Type: decl.Vector().In("m/s"), Doc: "With its gusts."}},
		}},
	}
}

func (w *wind) Start(engine *sdk.Engine) error {
	w.world, w.density = engine.World(), engine.Options().Get("density").Number()
	return nil
}

func (w *wind) NodeChanged(node sdk.Node, change sdk.Change) {
	if change&(sdk.Added|sdk.RecordChanged) == 0 {
		return
	}
	if change&sdk.Added == 0 {
		w.NodeRemoved(node)
	}
	fields, _ := w.world.Component(node, "Sail")
	w.sails = append(w.sails, sail{node, fields.Get("area").Number()})
}

func (w *wind) NodeRemoved(node sdk.Node) {
	w.sails = slices.DeleteFunc(w.sails, func(known sail) bool { return known.node == node })
}

func (w *wind) at(point geom.Vec3) geom.Vec3 {
	const ticksInGust, metresInGust = 240, 40
	phase := float64(w.world.Tick())/ticksInGust - point.Dot(w.weather.Velocity.Normalized())/metresInGust
	return w.weather.Velocity.Scale(1 + w.weather.Gusts*geom.Sin(2*math.Pi*phase))
}

func (w *wind) Forces(step *sdk.ForcesStep) {
	if len(w.sails) == 0 || w.weather.Velocity == (geom.Vec3{}) {
		step.Rest()
		return
	}
	for _, sail := range w.sails {
		felt := w.at(w.world.Transform(sail.node).Position).Sub(w.world.Motion(sail.node).Velocity)
		step.Push(sdk.Force{Node: sail.node, Force: felt.Scale(w.density / 2 * sail.area * felt.Length())})
	}
}

func (w *wind) Answer(call *sdk.Call) ([]value.Value, error) {
	if call.Function == "wind.at" {
		return []value.Value{value.Vector(w.at(call.Arguments.Get("point").Vector()))}, nil
	}
	given := call.Arguments.Table("weather")
	w.weather = weather{given.Get("velocity").Vector(), given.Get("gusts").Number()}
	return nil, nil
}

func (w *wind) CheckpointFormat() sdk.Format {
	return sdk.Format{Name: "wind", Version: 1}
}

func (w *wind) Checkpoint(changes *sdk.Changes) {
	data, _ := json.Marshal(w.weather) // Its numbers are finite, so this cannot fail.
	changes.Put("weather", data)
}

func (w *wind) Restore(records []sdk.Record) error {
	return json.Unmarshal(records[0].Data, &w.weather)
}
