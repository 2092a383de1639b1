package adapter

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// theWorld is how a Joint's base names the world.
const theWorld = ""

var errOwnBase = errors.New("a body cannot be its own base")

// A tie is a joint's far end. What the component leaves out of it is measured from
// where the bodies lie when the joint is made.
type tie struct {
	base sdk.Node // zero for the world
	// anchor and angles are in the base's space. The angles are those of the joint's node at rest.
	anchor, angles geom.Vec3
	length         float64
}

// tieFields are a tie's fields as a component gives them. Each may be nil.
type tieFields struct {
	base, anchor, angles, length value.Value
}

func (t *tie) fields() value.Value {
	base := value.String(theWorld)
	if !t.base.IsZero() {
		base = value.NodeRef(t.base)
	}
	return value.Table(
		value.Named("base", base),
		value.Named("baseAnchor", value.Vector(t.anchor)),
		value.Named("baseRotation", value.Vector(t.angles)),
		value.Named("restTravel", value.Number(t.length)),
	)
}

func (t *tie) rotation() geom.Quat {
	return geom.Angles{Yaw: t.angles.X, Pitch: t.angles.Y, Roll: t.angles.Z}.Quat()
}

// fasten brings a joint's tie up to date. It leaves the joint untied if there is
// something to measure and its base is gone.
func (p *Plugin) fasten(j *joint, fields decl.Values, names *directory) error {
	given := tieFields{fields.Get("base"), fields.Get("baseAnchor"), fields.Get("baseRotation"), fields.Get("restTravel")}
	fresh := j.tie
	if !j.tied || !given.base.Equal(j.given.base) {
		base, err := p.findBase(j, given.base, names)
		if err != nil {
			return err
		}
		fresh.base = base
	}
	if fresh.base == j.holder {
		return errOwnBase
	}
	// With a new base, what was said of the old one no longer holds.
	rebased := j.tied && fresh.base != j.tie.base
	read := func(now, before value.Value) bool { return !now.IsNil() && (!j.tied || !now.Equal(before)) }
	measure := !j.tied || rebased
	if measure && !fresh.base.IsZero() && !p.nodes.Alive(fresh.base) {
		j.tied = false
		return nil
	}
	own, theirs := p.standing(j.node), p.standing(fresh.base)
	anchor, isSpring := own.Apply(fields.Get("anchor").Vector()), fields.Get("kind").Text() == "spring"
	switch {
	case read(given.anchor, j.given.anchor):
		fresh.anchor = given.anchor.Vector()
	case measure && isSpring && !fresh.base.IsZero():
		fresh.anchor = geom.Vec3{}
	case measure:
		fresh.anchor = theirs.Unapply(anchor)
	}
	if read(given.angles, j.given.angles) {
		fresh.angles = given.angles.Vector()
	} else if measure {
		angles := theirs.Rotation.Inverse().Mul(own.Rotation).Angles()
		fresh.angles = geom.V(angles.Yaw, angles.Pitch, angles.Roll)
	}
	if read(given.length, j.given.length) {
		fresh.length = given.length.Number()
	} else if measure && isSpring {
		fresh.length = anchor.Distance(theirs.Apply(fresh.anchor))
	}
	if !fresh.anchor.Sane() || fresh.length > maxTravel {
		return errors.New("its base is too far away, or is scaled to nothing")
	}
	if measure {
		p.joints.unstored = append(p.joints.unstored, j)
	}
	p.joints.setEnds(j, j.holder, fresh)
	j.given, j.tied = given, true
	return nil
}

// standing returns a node's pose in its frame as physics has it, which for an
// upright body is not the one that scripts have turned it to. Zero is that frame itself.
func (p *Plugin) standing(node sdk.Node) geom.Transform {
	if node.IsZero() {
		return geom.Identity()
	}
	body := p.bodyOf(p.solidAtOrAbove(node))
	if body == nil || !body.Upright() {
		return p.placed(node)
	}
	frame := geom.Transform{Position: p.placed(nodeOf(body)).Position, Rotation: body.Pose().Rotation, Scale: geom.V(1, 1, 1)}
	return frame.Compose(p.placeOn(body, node))
}

func (p *Plugin) findBase(j *joint, given value.Value, names *directory) (sdk.Node, error) {
	switch {
	case given.IsNil():
		return p.solidAtOrAbove(p.nodes.Parent(j.holder)), nil
	case given.Kind() == value.KindNode:
		return given.Node(), nil
	case given.Text() == theWorld:
		return sdk.Node{}, nil
	}
	for scope := j.holder; !scope.IsZero(); {
		scope = p.nodes.Parent(scope)
		for _, found := range names.under(p, scope)[given.Text()] {
			if found != j.holder {
				return found, nil
			}
		}
	}
	return sdk.Node{}, fmt.Errorf("its base is %s, but no other node of that name has a RigidBody", given)
}

// A directory lists the solid nodes in a branch by name, and the zero node's branch is the whole world.
// It lasts for one batch, so that a chain of any length reads its names once.
type directory map[sdk.Node]map[string][]sdk.Node

func (d *directory) under(p *Plugin, scope sdk.Node) map[string][]sdk.Node {
	if known := (*d)[scope]; known != nil {
		return known
	}
	if *d == nil {
		*d = directory{}
	}
	named := map[string][]sdk.Node{}
	(*d)[scope] = named
	var list func(sdk.Node)
	list = func(node sdk.Node) {
		if _, solid := p.nodes.Component(node, rigidBodyName); solid {
			named[p.nodes.Name(node)] = append(named[p.nodes.Name(node)], node)
		}
		for child := range p.nodes.Children(node) {
			list(child)
		}
	}
	if !scope.IsZero() {
		list(scope)
		return named
	}
	for _, top := range p.topNodes() {
		list(top)
	}
	return named
}

// topNodes returns, by id, the nodes without a parent that have a body at or under them.
func (p *Plugin) topNodes() []sdk.Node {
	tops := make([]sdk.Node, 0, len(p.mirrors))
	for node := range p.mirrors {
		for !p.nodes.Parent(node).IsZero() {
			node = p.nodes.Parent(node)
		}
		tops = append(tops, node)
	}
	slices.SortFunc(tops, func(a, b sdk.Node) int { return cmp.Compare(a.Index, b.Index) })
	return slices.Compact(tops)
}
