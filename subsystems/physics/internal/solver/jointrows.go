package solver

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// A row is one way in which a joint's bodies can move against each other. Its
// speed is direction·(vB − vA) + armB·ωB − armA·ωA.
type row struct {
	direction, armA, armB geom.Vec3
	spinA, spinB          geom.Vec3 // the angular velocity that a unit impulse gives
}

// velocities are those of a joint's two bodies, while it has them in hand.
type velocities struct {
	linearA, angularA, linearB, angularB geom.Vec3
	ends                                 *[2]jointBody
}

func (v *velocities) along(r *row) float64 {
	return v.linearB.Sub(v.linearA).Dot(r.direction) + v.angularB.Dot(r.armB) - v.angularA.Dot(r.armA)
}

func (v *velocities) apply(r *row, impulse float64) {
	push := r.direction.Scale(impulse)
	v.linearA = v.linearA.Sub(push.Mul(v.ends[0].inverseMass))
	v.linearB = v.linearB.Add(push.Mul(v.ends[1].inverseMass))
	v.angularA = v.angularA.Sub(r.spinA.Scale(impulse))
	v.angularB = v.angularB.Add(r.spinB.Scale(impulse))
}

// coupling is the speed along r that a unit impulse along other gives.
func (r *row) coupling(other *row, inverseMass geom.Vec3) float64 {
	return r.direction.Mul(inverseMass).Dot(other.direction) + r.armA.Dot(other.spinA) + r.armB.Dot(other.spinB)
}

func (r *row) subtract(other *row, factor float64) {
	r.direction = r.direction.Sub(other.direction.Scale(factor))
	r.armA, r.armB = r.armA.Sub(other.armA.Scale(factor)), r.armB.Sub(other.armB.Scale(factor))
	r.spinA, r.spinB = r.spinA.Sub(other.spinA.Scale(factor)), r.spinB.Sub(other.spinB.Scale(factor))
}

// sliding returns the row of the anchors' parting along a direction.
func (j *Joint) sliding(direction, armA geom.Vec3) row {
	a, b := armA.Cross(direction), j.ends[1].arm.Cross(direction)
	return row{direction, a, b, j.ends[0].inverseInertia.Apply(a), j.ends[1].inverseInertia.Apply(b)}
}

// turning returns the row of B's rotation against A about an axis.
func (j *Joint) turning(axis geom.Vec3) row {
	return row{armA: axis, armB: axis, spinA: j.ends[0].inverseInertia.Apply(axis), spinB: j.ends[1].inverseInertia.Apply(axis)}
}

// buildRows is where the kinds of joint differ.
func (j *Joint) buildRows(gap, armA, armB geom.Vec3, frameA, frameB geom.Quat) {
	j.ends[0].arm, j.ends[1].arm = armA, armB
	axes, axisB := linear.Rotation(frameA), frameB.Rotate(geom.Vec3{X: 1})
	j.locks.count = 0
	switch j.Kind {
	case Fixed:
		j.lockPoint(gap)
		j.lockRotation(frameA, frameB)
	case Ball:
		j.lockPoint(gap)
	case Hinge:
		j.lockPoint(gap)
		j.lockAxis(&axes, axisB)
	case Slider:
		j.lockLine(gap, axes[1], axes[2])
		j.lockRotation(frameA, frameB)
	case Wheel:
		j.lockLine(gap, axes[0], axes[2])
		j.lockAxis(&axes, axisB)
	case Spring:
	}
	j.locks.factor(j.ends[0].inverseMass.Add(j.ends[1].inverseMass))

	if j.angle.enable(&j.Angle) {
		// Twist is measured about the bisector of the two axes, which for a hinge are one.
		bisector := axes[0].Add(axisB).Scale(1 / max(1+axes[0].Dot(axisB), 0.1))
		j.angle.set(j.turning(bisector), j.Angle.Unwrap(Twist(frameA, frameB)), &j.locks)
	}
	if j.travel.enable(&j.Travel) {
		direction := TravelDirection(j.Kind, &axes, gap)
		j.travel.set(j.sliding(direction, armA.Add(gap)), gap.Dot(direction), &j.locks)
	}
	if j.swing.enable(&j.Swing) {
		across := axes[0].Cross(axisB)
		j.swing.set(j.turning(across.Normalized()), geom.Atan2(across.Length(), axes[0].Dot(axisB)), &j.locks)
	}
}

// lockPoint holds the anchors together. Its rows lie along the world's axes, so
// that a steady load is still right for a warm start when the bodies have turned.
func (j *Joint) lockPoint(gap geom.Vec3) {
	gap = shortened(gap)
	for _, axis := range linear.Diagonal(geom.V(1, 1, 1)) {
		j.locks.add(j.sliding(axis, j.ends[0].arm), gap.Dot(axis))
	}
}

// lockLine keeps B's anchor on the line of A's that is square to two directions.
func (j *Joint) lockLine(gap, first, second geom.Vec3) {
	arm, off := j.ends[0].arm.Add(gap), shortened(geom.V(gap.Dot(first), gap.Dot(second), 0))
	j.locks.add(j.sliding(first, arm), off.X)
	j.locks.add(j.sliding(second, arm), off.Y)
}

func (j *Joint) lockRotation(frameA, frameB geom.Quat) {
	change := frameB.Mul(frameA.Inverse())
	bend := shortened(geom.V(change.X, change.Y, change.Z).Scale(math.Copysign(2, change.W)))
	for _, axis := range linear.Diagonal(geom.V(1, 1, 1)) {
		j.locks.add(j.turning(axis), bend.Dot(axis))
	}
}

// lockAxis keeps B's axis along A's.
func (j *Joint) lockAxis(axes *linear.Matrix, axisB geom.Vec3) {
	bend := axes[0].Cross(axisB)
	if axes[0].Dot(axisB) < 0 {
		// The sine falls again past a quarter turn, and would let B settle back to front.
		if bend = bend.Normalized(); bend == (geom.Vec3{}) {
			bend = axes[1]
		}
	}
	bend = shortened(bend)
	j.locks.add(j.turning(axes[1]), bend.Dot(axes[1]))
	j.locks.add(j.turning(axes[2]), bend.Dot(axes[2]))
}

func shortened(fault geom.Vec3) geom.Vec3 {
	if fault.LengthSquared() <= maxJointError*maxJointError {
		return fault
	}
	return fault.Scale(maxJointError / fault.Length())
}

// Twist returns how far frame B is turned about the X of frame A, within ±π.
func Twist(frameA, frameB geom.Quat) float64 {
	change := frameA.Inverse().Mul(frameB)
	if change.W < 0 {
		return 2 * geom.Atan2(-change.X, -change.W)
	}
	return 2 * geom.Atan2(change.X, change.W)
}

// TravelDirection returns the way along which a joint's travel is measured, given
// the axes of frame A and the gap between the anchors.
func TravelDirection(kind JointKind, axes *linear.Matrix, gap geom.Vec3) geom.Vec3 {
	switch {
	case kind == Wheel:
		return axes[1]
	case kind == Spring && gap.LengthSquared() > 1e-18:
		return gap.Normalized()
	default:
		return axes[0]
	}
}

// Unwrap returns the name for an angle that is nearest to the middle of the limits,
// or else to the spring's rest, so that neither is approached the long way round.
func (f *Freedom) Unwrap(angle float64) float64 {
	middle := f.Rest
	if f.Limited {
		middle = (f.Lower + f.Upper) / 2
	}
	return middle + geom.WrapAngle(angle-middle)
}
