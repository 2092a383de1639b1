package rules

import (
	"maps"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Record implements [scripts.Referee]. Players are no part of a saved world, so their states and respawns are left out.
// So are the respawns of what scripts spawn as they start, which they do again after a load.
func (r *Referee) Record() value.Value {
	r.catchUp()
	var objects, respawns []value.Value
	for _, row := range slices.Sorted(maps.Keys(r.known)) {
		node := r.known[row]
		object := value.Table(value.Named("id", idOf(node))).With("state", r.facts.get(subject{kind: kindAvatar, node: node})).With("body", r.lifted[node])
		if asked := r.copies[node]; asked != nil {
			object = object.With("order", asked.record()).With("controlled", value.Bool(r.controllers[node] != nil))
		}
		objects = append(objects, object)
	}
	for _, asked := range r.respawns {
		if asked.controller == nil && (asked.call == nil || !asked.call.Recurs()) {
			respawns = append(respawns, asked.record())
		}
	}
	return value.Table(value.Named("objects", value.List(objects...)), value.Named("respawns", value.List(respawns...))).With("game", r.facts.get(subject{kind: kindGame}))
}

func (o *order) record() value.Value {
	return value.Table(
		value.Named("template", value.String(o.template)), value.Named("position", value.Vector(o.position)),
		value.Named("delay", value.Number(o.delay.Seconds())), value.Named("controllable", value.Bool(o.controllable)),
	).With("yaw", o.yaw).With("killHeight", o.killHeight).With("variables", o.variables)
}

// orderFrom undoes record. It returns nil for what no order could have given.
func orderFrom(record value.Value) *order {
	if record.Get("template").Text() == "" || packet.CheckData(record.With("variables", value.Value{}), maxStateDepth, maxStateBytes) != nil {
		return nil
	}
	return &order{
		template: record.Get("template").Text(), position: record.Get("position").Vector(),
		delay: time.Duration(record.Get("delay").Number() * float64(time.Second)), controllable: record.Get("controllable").Bool(),
		yaw: record.Get("yaw"), killHeight: record.Get("killHeight"), variables: record.Get("variables"),
	}
}

// Resume implements [scripts.Referee]. The players who are there join the restored world afresh.
func (r *Referee) Resume(record value.Value) {
	clear(r.introduced)
	r.respawns, r.throws = nil, nil
	r.arsenal.EndScene()
	for _, row := range slices.Sorted(maps.Keys(r.known)) {
		node := r.known[row]
		delete(r.copies, node)
		r.set(subject{kind: kindTemplate, node: node}, value.Value{})
		r.forget(node)
	}
	for node := range r.game.World().Subtree(world.Node{}) {
		r.admit(node)
	}
	if about, state := (subject{kind: kindGame}), record.Get("game"); state.IsNil() || r.checkState(about, state) == nil {
		r.set(about, state)
	}
	for _, object := range record.Get("objects").Items() {
		if node := r.object(object.Get("id")); !node.IsZero() {
			r.resumeObject(node, object)
		}
	}
	for _, waiting := range record.Get("respawns").Items() {
		if asked := orderFrom(waiting); asked != nil {
			asked.due = r.elapsed + asked.delay
			r.respawns = append(r.respawns, asked)
		}
	}
}

func (r *Referee) resumeObject(node world.Node, object value.Value) {
	if object.Get("controlled").Bool() {
		r.game.World().Destroy(node)
		return
	}
	r.known[node.Index] = node
	if state := object.Get("state"); r.checkState(subject{kind: kindAvatar, node: node}, state) == nil {
		r.keepAvatar(node, state)
	}
	if asked := orderFrom(object.Get("order")); asked != nil {
		r.copies[node] = asked
		r.set(subject{kind: kindTemplate, node: node}, value.String(asked.template))
	}
	if body, err := r.game.Catalog().Check(bodyComponent, object.Get("body")); err == nil && !object.Get("body").IsNil() {
		r.lifted[node] = body.Given()
		r.putDown(throw{prop: node})
	}
}
