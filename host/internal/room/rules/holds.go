package rules

import (
	"errors"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	bodyComponent = "RigidBody"
	notFinite     = "a number is not finite or is out of range"
)

// throw is a prop that has been let go.
type throw struct {
	prop     world.Node
	velocity geom.Vec3
}

// vectorAt reads three arguments, of which any that is nil counts as 0.
func vectorAt(call *scripts.RoomCall, place int) (geom.Vec3, error) {
	vector := geom.V(call.Argument(place).Number(), call.Argument(place+1).Number(), call.Argument(place+2).Number())
	if !vector.Sane() {
		return geom.Vec3{}, errors.New(notFinite)
	}
	return vector, nil
}

// holding returns the live node that holds a prop, or zero, and where in its frame.
func (s *side) holding(prop world.Node) (holder world.Node, offset geom.Vec3) {
	if fact := s.facts.get(subject{kind: kindHeld, node: prop}).Items(); len(fact) == 2 {
		return s.object(fact[0]), fact[1].Vector()
	}
	return world.Node{}, geom.Vec3{}
}

// placeHeld puts a prop at an offset from its holder's pose.
func (s *side) placeHeld(prop world.Node, holder geom.Transform, offset geom.Vec3) {
	if nodes := s.game.World(); nodes.SetWorldPosition(prop, holder.Position.Add(holder.Rotation.Rotate(offset))) == nil {
		nodes.SetWorldRotation(prop, holder.Rotation)
	}
}

func (r *Referee) hold(call *scripts.RoomCall) ([]value.Value, error) {
	prop, holder := r.object(call.Argument(0)), r.object(call.Argument(1))
	offset, err := vectorAt(call, 2)
	switch present, _ := r.holding(prop); {
	case err != nil:
		return nil, err
	case prop.IsZero() || holder.IsZero():
		return outcome(reasonUnknownObject)
	case !r.controllable(holder):
		return outcome(reasonNotControllable)
	case !r.isProp(prop, holder):
		return outcome(reasonNotProp)
	case !present.IsZero() && present != holder:
		return outcome(reasonHeld)
	}
	r.known[prop.Index] = prop
	r.throws = slices.DeleteFunc(r.throws, func(thrown throw) bool { return thrown.prop == prop })
	r.set(subject{kind: kindHeld, node: prop}, value.List(idOf(holder), value.Vector(offset)))
	return outcome("")
}

// isProp reports whether a holder could carry a node: one of authority's, which is not above the holder.
func (r *Referee) isProp(node, holder world.Node) bool {
	nodes := r.game.World()
	for above := holder; !above.IsZero(); above = nodes.Parent(above) {
		if above == node {
			return false
		}
	}
	return protocol.PlacementOf(node, nodes.Record(node)) == protocol.PlacedAuthority && !r.settingsOf(node).Get("spawnTemplate").Bool()
}

func (r *Referee) release(call *scripts.RoomCall) ([]value.Value, error) {
	prop := r.object(call.Argument(0))
	velocity, err := vectorAt(call, 1)
	switch holder, _ := r.holding(prop); {
	case err != nil:
		return nil, err
	case prop.IsZero():
		return outcome(reasonUnknownObject)
	case holder.IsZero():
		return outcome(reasonNotHeld)
	}
	r.letGo(prop, velocity)
	return outcome("")
}

func (r *Referee) letGo(prop world.Node, velocity geom.Vec3) {
	r.set(subject{kind: kindHeld, node: prop}, value.Value{})
	r.throws = append(r.throws, throw{prop, velocity})
}

func (r *Referee) dropAllOf(holder world.Node) {
	for _, about := range r.facts.subjects(kindHeld) {
		if present, _ := r.holding(about.node); present == holder {
			r.letGo(about.node, geom.Vec3{})
		}
	}
}

// carry makes the world agree with the holds. It comes between passes, since it changes what scripts are reading.
func (r *Referee) carry() {
	nodes := r.game.World()
	for _, about := range r.facts.subjects(kindHeld) {
		holder, offset := r.holding(about.node)
		if holder.IsZero() {
			r.letGo(about.node, geom.Vec3{})
			continue
		}
		r.lift(about.node)
		r.placeHeld(about.node, nodes.Table().World(holder.Index), offset)
	}
	for _, thrown := range r.throws {
		if nodes.Alive(thrown.prop) {
			r.putDown(thrown)
		}
	}
	r.throws = nil
}

// lift makes a prop's body one that neither falls nor pushes its holder.
func (r *Referee) lift(prop world.Node) {
	body, found := r.game.World().Record(prop).Component(bodyComponent)
	if _, already := r.lifted[prop]; found && !already &&
		r.game.World().SetComponent(prop, bodyComponent, body.With("mode", value.String("kinematic")).With("trigger", value.Bool(true))) == nil {
		r.lifted[prop] = body
	}
}

func (r *Referee) putDown(thrown throw) {
	nodes := r.game.World()
	if before, found := r.lifted[thrown.prop]; found {
		delete(r.lifted, thrown.prop)
		body, _ := nodes.Record(thrown.prop).Component(bodyComponent)
		// The record is about as large as when it was lifted.
		_ = nodes.SetComponent(thrown.prop, bodyComponent, body.With("mode", before.Get("mode")).With("trigger", before.Get("trigger")))
	}
	nodes.SetVelocity(thrown.prop, thrown.velocity)
	nodes.SetAngularVelocity(thrown.prop, geom.Vec3{})
	nodes.SetAsleep(thrown.prop, false)
}
