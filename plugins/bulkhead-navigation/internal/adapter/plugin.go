// Package adapter joins the navigation library to the SDK. Its meshes are worked out from what
// physics holds and others publish; all that it could not work out again is the orders under way.
package adapter

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/navigation"
)

const (
	physicsSlot   = "physics"
	bodyComponent = "RigidBody"
)

// Plugin is the navigation plugin. The zero value is ready for sdk.Serve.
type Plugin struct {
	engine  *sdk.Engine
	nodes   *sdk.World
	scenery scenery
	orders  orders
	crowd   navigation.Crowd
	walkers []*navigation.Walker
}

var (
	_ sdk.Answerer    = (*Plugin)(nil)
	_ sdk.FieldsPhase = (*Plugin)(nil)
)

// Declare implements sdk.Plugin.
func (p *Plugin) Declare() decl.Manifest {
	return decl.Manifest{
		Name: "bulkhead-navigation", Options: sizeFields(), Functions: declareFunctions(),
		Watches: []string{bodyComponent},
		// Terrain is listed so that a tick's digging comes before its walking.
		Uses: []string{physicsSlot, "terrain"},
	}
}

// Start implements sdk.Plugin.
func (p *Plugin) Start(engine *sdk.Engine) error {
	p.engine, p.nodes = engine, engine.World()
	p.scenery = scenery{engine: engine, footprints: map[sdk.Node]sdk.Footprint{}, suspected: map[sdk.Node]bool{}}
	p.orders.byNode = map[sdk.Node]*order{}
	return nil
}

// Answer implements sdk.Answerer.
func (p *Plugin) Answer(call *sdk.Call) ([]value.Value, error) {
	switch call.Function {
	case "nav.moveTo", "nav.followPath":
		return nil, p.command(call)
	case "nav.stop":
		p.stop(call.Arguments.Get("node").Node(), &call.Edits)
		return nil, nil
	case "nav.isMoving":
		known := p.orders.byNode[call.Arguments.Get("node").Node()]
		return []value.Value{value.Bool(known != nil && !known.Done)}, nil
	default:
		return p.query(call)
	}
}

func (p *Plugin) query(call *sdk.Call) ([]value.Value, error) {
	arguments, options := call.Arguments, call.Arguments.Table("options")
	given, err := p.readMeasures(options)
	if err != nil {
		return nil, err
	}
	p.scenery.refresh()
	mesh, reach := p.scenery.meshFor(given.over(p.defaults())), options.Get("reach").Number()
	switch call.Function {
	case "nav.findPath":
		return pathResults(mesh.FindPath(nil, arguments.Get("from").Vector(), arguments.Get("to").Vector(), reach)), nil
	case "nav.edges":
		return []value.Value{listOf(mesh.Edges(nil, arguments.Get("point").Vector(), reach))}, nil
	}
	if nearest, found := mesh.Nearest(arguments.Get("point").Vector(), reach); found {
		return []value.Value{value.Vector(nearest)}, nil
	}
	return nil, nil
}

func pathResults(points []geom.Vec3, outcome navigation.Outcome) []value.Value {
	switch outcome {
	case navigation.Complete:
		return []value.Value{listOf(points), value.Bool(false)}
	case navigation.Unreachable:
		return []value.Value{listOf(points), value.Bool(true), value.String("unreachable")}
	case navigation.TooFar:
		return []value.Value{listOf(points), value.Bool(true), value.String("tooFar")}
	default:
		return []value.Value{{}, value.Bool(true), value.String("offMesh")}
	}
}

func listOf(points []geom.Vec3) value.Value {
	items := make([]value.Value, len(points))
	for index, point := range points {
		items[index] = value.Vector(point)
	}
	return value.List(items...)
}

// measures say who walks. Each is negative where it has not been given.
type measures struct {
	// Slope is in degrees.
	Radius, Height, Step, Slope float64
	// Passes has a bit for each layer that the agent passes through.
	Passes int64
}

func (p *Plugin) defaults() measures {
	options := p.engine.Options()
	passes, _ := p.passes("")
	return measures{options.Get("radius").Number(), options.Get("height").Number(), options.Get("step").Number(), options.Get("slope").Number(), passes}
}

func (p *Plugin) readMeasures(options decl.Values) (read measures, err error) {
	number := func(name string) float64 {
		if !options.Has(name) {
			return -1
		}
		return options.Get(name).Number()
	}
	read = measures{number("radius"), number("height"), number("step"), number("slope"), -1}
	if options.Has("layer") {
		read.Passes, err = p.passes(options.Get("layer").Text())
	}
	return read, err
}

// over fills in what has not been given.
func (m measures) over(others measures) measures {
	return measures{given(m.Radius, others.Radius), given(m.Height, others.Height), given(m.Step, others.Step), given(m.Slope, others.Slope), given(m.Passes, others.Passes)}
}

func given[Number int64 | float64](first, second Number) Number {
	if first < 0 {
		return second
	}
	return first
}

func (m measures) agent() navigation.Agent {
	return navigation.Agent{Radius: m.Radius, Height: m.Height, Step: m.Step, Slope: m.Slope * math.Pi / 180}
}

// layerIndex returns the number of a layer, or -1. The default one has no name on a node.
func layerIndex(layers []sdk.Layer, name string) int {
	if name == "" || name == "Default" {
		return 0
	}
	return slices.IndexFunc(layers, func(layer sdk.Layer) bool { return layer.Name == name })
}

func (p *Plugin) passes(name string) (int64, error) {
	layers := p.engine.Layers()
	index := layerIndex(layers, name)
	if index < 0 {
		var names []string
		for _, layer := range layers {
			names = append(names, layer.Name)
		}
		return 0, fmt.Errorf("there is no layer %q; the project has %s", name, strings.Join(names, ", "))
	}
	if index >= len(layers) {
		return 0, nil
	}
	return int64(layers[index].Passes), nil
}
