// Package layout holds the records that the solver's kernels read and write.
// The assembly has their offsets built in: run go generate after any change.
package layout

const (
	// Width is the number of contacts that a kernel works on at once.
	Width = 8
	// MaxPoints is the number of points in a contact.
	MaxPoints = 4
)

type (
	// Quad is the unit in which kernels move data to and from rows: a vector
	// and one more number, or one number for each point of a contact.
	Quad = [4]float32
	// Lanes is one number for each contact of a bundle.
	Lanes = [Width]float32
	// Vector is one vector for each contact of a bundle.
	Vector = [3]Lanes
	// Rows is one row number for each contact of a bundle. Row 0 of every table
	// stays zero, and fills the lanes that hold no contact.
	Rows = [Width]uint32
)

// State is how a body moves during a step. It fills one cache line.
type State struct {
	Linear  Quad
	Angular Quad
	Shift   Quad // how far the centre of mass has moved since the step began
	Turn    Quad // the rotation since the step began, as axis times angle
}

// Mass is a body's inverse mass and its inverse inertia along the world's axes.
// It is zero for a body that contacts do not move.
type Mass struct {
	Upper Quad // xx, xy, xz, inverse mass
	Lower Quad // yy, yz, zz
}

// Contact is one manifold. Anchors run from a body's centre of mass, along the
// world's axes, so no number here grows with the distance from the origin.
type Contact struct {
	Separation Quad // by point; negative when overlapping; a step brings it up to date
	Normal     Quad // from A to B; friction
	Impulse    Quad // by point, in the last sub-step
	Total      Quad // by point, over the last step
	Friction   Quad // the impulse along the surface; the impulse about the normal
	CenterA    Quad // where friction acts; restitution
	CenterB    Quad
	Points     [MaxPoints]Anchors
}

// Anchors places one point of a contact. It is zero for an unused point.
type Anchors struct {
	A Quad // the anchor on A; 1
	B Quad // the anchor on B; the distance from the contact's centre
}

// Bundle is Width contacts that share no moving body, made ready to solve.
// Fields are grouped by the passes that read them.
type Bundle struct {
	BodyA, BodyB, Contact      Rows
	InverseMassA, InverseMassB Lanes
	Normal                     Vector
	Softness                   Softness
	Points                     [MaxPoints]Point

	Tangents                  [2]Tangent
	TwistSpinA, TwistSpinB    Vector
	TwistImpulse              Lanes
	TwistMass                 Lanes
	TangentMass               [3]Lanes // the symmetric 2×2 matrix: 11, 12, 22
	Friction                  Lanes
	Lever, Total, BounceSpeed [MaxPoints]Lanes
}

// Axis is the angular part of a constraint along a direction d at anchors r.
type Axis struct {
	ArmA, ArmB   Vector // r × d
	SpinA, SpinB Vector // the angular velocity that a unit impulse gives
}

// Point keeps two bodies apart at one place.
type Point struct {
	Axis       Axis
	Impulse    Lanes
	Separation Lanes
	Mass       Lanes
}

// Tangent is one of the two directions of friction.
type Tangent struct {
	Direction Vector
	Axis      Axis
	Impulse   Lanes
}

// Softness makes a constraint act as a damped spring.
type Softness struct {
	BiasRate, MassScale, ImpulseScale Lanes
}

// Tables is all that kernels read outside their bundle.
type Tables struct {
	InverseSubstep  Lanes
	MaxPushSpeed    Lanes
	BounceThreshold Lanes
	Soft, Firm      Softness // between two moving bodies; against an immovable one
	States          []State
	Masses          []Mass
	Contacts        []Contact
}
