package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Mode says what moves a body.
type Mode uint8

const (
	// Dynamic bodies are moved by gravity, forces and contacts.
	Dynamic Mode = iota
	// Kinematic bodies go where they are told, and push dynamic ones aside.
	Kinematic
	// Static bodies stay where they are put.
	Static
)

// Pose is a position and a rotation. A zero Rotation is read as no rotation.
type Pose struct {
	Position geom.Vec3
	Rotation geom.Quat
}

// Definition is what a body is, apart from where it is and how it moves.
type Definition struct {
	Mode           Mode
	Parts          []Part  // at least one
	LinearDamping  float64 // per second
	AngularDamping float64 // per second
	Weightless     bool    // gravity does not pull it
	NeverSleeps    bool
	// Upright bodies stand along their Up. Contacts and torques do not turn them,
	// and of a rotation that they are given, only the heading counts.
	// One that is dynamic, and whose one part is a solid capsule along its Y, is a character.
	Upright bool
	// SlopeLimit is the steepest slope that counts as ground, in radians. Zero stands for 60°.
	SlopeLimit float64
	// A dynamic body does not move along the world's axes in LockMove, or turn about those in LockTurn.
	LockMove, LockTurn Axes
}

// Part is one solid piece of a body.
type Part struct {
	Shape       Shape
	Pose        Pose    // in the body's space
	Mass        float64 // kg, spread evenly
	Friction    float64 // a pair's is the geometric mean
	Restitution float64 // from 0 to 1; a pair's is the larger
	Layer       uint8   // below MaxLayers
	Trigger     bool    // it notices what enters it, and blocks nothing
}

func (p *Pose) check() error {
	if q := p.Rotation; q != (geom.Quat{}) && !q.Sane() {
		return fmt.Errorf("rotation is (%v, %v, %v, %v): it must be a quaternion of length 1", q.X, q.Y, q.Z, q.W)
	}
	return sane("position", p.Position)
}

func (p *Part) check() error {
	return cmp.Or(
		p.Shape.check(),
		p.Pose.check(),
		within("the distance from the body's origin", p.Pose.Position.Length(), 0, MaxSize),
		within("mass", p.Mass, MinMass, MaxMass),
		within("friction", p.Friction, 0, MaxCoefficient),
		within("restitution", p.Restitution, 0, 1))
}

func (d *Definition) check() error {
	if len(d.Parts) == 0 {
		return errors.New("the body has no parts: it needs at least one")
	}
	for index := range d.Parts {
		if err := d.Parts[index].check(); err != nil {
			return fmt.Errorf("part %d: %w", index, err)
		}
	}
	return cmp.Or(
		within("mode", float64(d.Mode), 0, float64(Static)),
		within("the slope limit", d.SlopeLimit, 0, MaxSlopeLimit),
		within("the set of locked axes", float64(d.LockMove|d.LockTurn), 0, float64(AllAxes)),
		within("linear damping", d.LinearDamping, 0, MaxCoefficient),
		within("angular damping", d.AngularDamping, 0, MaxCoefficient))
}
