package solver

import "math"

// stalledSpeed, in m/s or rad/s, is the speed under which a motor counts as held.
const stalledSpeed = 1e-3

// A freeRow is the row of a Freedom, with the impulse of each thing that acts on it.
type freeRow struct {
	row
	active          bool
	mobility        float64 // the speed that a unit impulse gives
	position, start float64 // now; when the sub-step began
	speed           float64

	spring, motor, lower, upper float64
}

// enable reports whether anything acts on the row, and drops the impulses of what no longer does.
func (r *freeRow) enable(f *Freedom) bool {
	sprung := f.Stiffness > 0 || f.Damping > 0
	if !sprung {
		r.spring = 0
	}
	if !f.Limited {
		r.lower, r.upper = 0, 0
	}
	if f.MotorForce == 0 {
		r.motor = 0
	}
	r.active = sprung || f.Limited || f.MotorForce > 0
	return r.active
}

func (r *freeRow) set(along row, position float64, held *locks) {
	r.row, r.position = along, position
	if r.mobility = held.release(&r.row); r.mobility == 0 {
		*r = freeRow{}
	}
}

func (r *freeRow) total() float64 {
	return r.spring + r.motor + r.lower - r.upper
}

func (r *freeRow) driving(f *Freedom) bool {
	return r.active && f.MotorForce > 0 && f.MotorSpeed != 0 &&
		r.speed*math.Copysign(1, f.MotorSpeed) > min(stalledSpeed, math.Abs(f.MotorSpeed)/2)
}

// solve gives the limits the last word.
func (r *freeRow) solve(f *Freedom, bodies *velocities, soft *give, substep float64) {
	if !r.active {
		return
	}
	before := r.total()
	r.speed = bodies.along(&r.row)
	if f.Stiffness > 0 || f.Damping > 0 {
		r.solveSpring(f, substep)
	}
	if f.MotorForce > 0 {
		r.solveMotor(f, substep)
	}
	if f.Limited {
		r.solveLimit(&r.lower, 1, r.position-f.Lower, soft, substep)
		r.solveLimit(&r.upper, -1, f.Upper-r.position, soft, substep)
	}
	bodies.apply(&r.row, r.total()-before)
}

// solveSpring takes the spring's force from where the sub-step began, which loses
// no energy. The stiffer the spring, the more it takes it from where the sub-step
// will end, which is stable at any stiffness.
func (r *freeRow) solveSpring(f *Freedom, substep float64) {
	implicit := min(1, f.Stiffness*substep*substep*r.mobility)
	drag := substep * (f.Damping + implicit*f.Stiffness*substep)
	pull := substep * f.Stiffness * (r.start - f.Rest)
	change := -(r.spring + pull + drag*r.speed) / (1 + drag*r.mobility)
	r.spring += change
	r.speed += change * r.mobility
}

// solveMotor stops short at a limit. Were the two left to fight, their impulses
// would grow together, and take as long to unwind when the motor is reversed.
func (r *freeRow) solveMotor(f *Freedom, substep float64) {
	wanted, most := f.MotorSpeed, f.MotorForce*substep
	if f.Limited {
		wanted = min(max(wanted, min(f.Lower-r.position, 0)/substep), max(f.Upper-r.position, 0)/substep)
	}
	impulse := min(max(r.motor+(wanted-r.speed)/r.mobility, -most), most)
	r.speed += (impulse - r.motor) * r.mobility
	r.motor = impulse
}

// solveLimit acts as a contact does: a gap may close in one sub-step and no faster.
func (r *freeRow) solveLimit(impulse *float64, sign, gap float64, soft *give, substep float64) {
	wanted := *impulse - (sign*r.speed+gap/substep)/r.mobility
	if gap <= 0 {
		excess := sign*r.speed*soft.massScale + max(gap, -maxJointError)*soft.biasRate
		wanted = *impulse*(1-soft.impulseScale) - excess/r.mobility
	}
	wanted = max(wanted, 0)
	r.speed += sign * (wanted - *impulse) * r.mobility
	*impulse = wanted
}
