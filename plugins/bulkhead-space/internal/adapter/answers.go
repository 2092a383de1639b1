package adapter

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/space"
)

// look brings shown up to date. Between two ticks the bodies are where they are drawn, as their nodes are.
func (p *Plugin) look() *space.System {
	system := p.system()
	p.shown = append(p.shown[:0], p.sky.statesAt(p.clock.now(p.world.Tick()))...)
	for index := range p.shown {
		node := p.sky.nodeOf(index)
		if frame := p.world.ShownFrame(node); frame.Carries() {
			p.shown[index].Position = p.shown[index].Position.Sub(p.world.Carrier(node).Center.Sub(frame.Center))
		}
	}
	return system
}

// around returns the body that is dominant at a call's point, or nil, and the point as measured from it.
func (p *Plugin) around(call *sdk.Call) (*space.Member, geom.Vec3) {
	system, point := p.look(), call.Arguments.Get("point").Vector()
	place := system.Dominant(p.shown, point)
	if place == space.None {
		return nil, point
	}
	return &system.Members[place], point.Sub(p.shown[place].Position)
}

func numbers(vectors ...geom.Vec3) (results []value.Value) {
	for _, vector := range vectors {
		results = append(results, value.Number(vector.X), value.Number(vector.Y), value.Number(vector.Z))
	}
	return results
}

func (p *Plugin) time(*sdk.Call) ([]value.Value, error) {
	return []value.Value{value.Number(p.clock.now(p.world.Tick()))}, nil
}

func (p *Plugin) warp(call *sdk.Call) ([]value.Value, error) {
	if call.Arguments.Has("warp") {
		p.clock.setWarp(p.world.Tick(), call.Arguments.Get("warp").Number())
	}
	return []value.Value{value.Number(p.clock.Warp)}, nil
}

func (p *Plugin) describe(place int) value.Value {
	member, state := &p.sky.built.Members[place], p.shown[place]
	influence := member.Influence
	if influence == space.Unbounded {
		influence = -1
	}
	entries := []value.Entry{
		value.Named("name", value.String(member.Name)), value.Named("node", value.NodeRef(p.sky.nodeOf(place))),
		value.Named("pos", value.Vector(state.Position)), value.Named("vel", value.Vector(state.Velocity)),
		value.Named("mu", value.Number(member.Mu)), value.Named("radius", value.Number(member.Radius)), value.Named("soi", value.Number(influence)),
	}
	names := [...]string{"x", "y", "z", "vx", "vy", "vz"}
	for index, number := range numbers(state.Position, state.Velocity) {
		entries = append(entries, value.Named(names[index], number))
	}
	if member.Above != space.None {
		entries = append(entries, value.Named("parent", value.String(member.Parent)))
	}
	return value.Table(entries...)
}

func (p *Plugin) bodies(*sdk.Call) ([]value.Value, error) {
	listed := make([]value.Value, len(p.look().Members))
	for place := range listed {
		listed[place] = p.describe(place)
	}
	return []value.Value{value.List(listed...)}, nil
}

func (p *Plugin) body(call *sdk.Call) ([]value.Value, error) {
	if place := p.look().Find(call.Arguments.Get("name").Text()); place != space.None {
		return []value.Value{p.describe(place)}, nil
	}
	return []value.Value{{}}, nil
}

func (p *Plugin) setCelestial(call *sdk.Call) ([]value.Value, error) {
	call.Edits.SetComponent(call.Arguments.Get("node").Node(), celestialName, call.Arguments.Get("fields"))
	return nil, nil
}

func (p *Plugin) dominant(call *sdk.Call) ([]value.Value, error) {
	if member, _ := p.around(call); member != nil {
		return []value.Value{value.String(member.Name)}, nil
	}
	return []value.Value{{}}, nil
}

func (p *Plugin) gravity(call *sdk.Call) ([]value.Value, error) {
	if member, offset := p.around(call); member != nil {
		return numbers(member.Gravity(offset)), nil
	}
	return numbers(geom.Vec3{}), nil
}

func (p *Plugin) elements(call *sdk.Call) ([]value.Value, error) {
	member, offset := p.around(call)
	if member == nil || member.Mu == 0 || offset.Length() == 0 {
		return []value.Value{{}}, nil
	}
	conic := space.ConicOf(space.State{Position: offset, Velocity: call.Arguments.Get("velocity").Vector()}, member.Mu)
	if math.IsInf(conic.Axis, 0) {
		conic.Axis = -geom.MaxMagnitude
	}
	orbit := value.Table(
		value.Named("body", value.String(member.Name)), value.Named("a", value.Number(conic.Axis)),
		value.Named("e", value.Number(conic.Eccentricity)), value.Named("periapsis", value.Number(conic.Periapsis)),
	)
	if !math.IsInf(conic.Period, 0) {
		orbit = orbit.With("apoapsis", value.Number(conic.Apoapsis)).With("period", value.Number(conic.Period))
	}
	return []value.Value{orbit}, nil
}

func (p *Plugin) propagate(call *sdk.Call) ([]value.Value, error) {
	arguments := call.Arguments
	start := space.State{Position: arguments.Get("position").Vector(), Velocity: arguments.Get("velocity").Vector()}
	end := space.Propagate(start, arguments.Get("mu").Number(), arguments.Get("seconds").Number())
	return numbers(end.Position, end.Velocity), nil
}
