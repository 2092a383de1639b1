package physics

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// MaxRehearsedSteps bounds one [Machine.Rehearse].
const MaxRehearsedSteps = 600

// Machine is a set of dynamic bodies that are joined to each other, such as a
// vehicle, and all of their joints.
type Machine struct {
	Bodies []*Body
	Joints []*Joint
}

// BodyState is where a body is and how it moves.
type BodyState struct {
	Pose           Pose
	Velocity, Spin geom.Vec3
}

// Machine returns the machine that a dynamic body belongs to, with that body
// first. It is out of date once a joint of it is made or removed.
func (b *Body) Machine() Machine {
	if b.mode != Dynamic {
		return Machine{}
	}
	machine, reached := Machine{Bodies: []*Body{b}}, map[*Body]int{b: 0}
	for next := 0; next < len(machine.Bodies); next++ {
		body := machine.Bodies[next]
		for _, joint := range body.joints {
			other := joint.other(body)
			place, known := reached[other]
			if known && place < next {
				continue
			}
			machine.Joints = append(machine.Joints, joint)
			if !known && other != nil && other.mode == Dynamic {
				reached[other] = len(machine.Bodies)
				machine.Bodies = append(machine.Bodies, other)
			}
		}
	}
	return machine
}

// States returns the state of each body.
func (m Machine) States() []BodyState {
	states := make([]BodyState, len(m.Bodies))
	for index, body := range m.Bodies {
		states[index] = BodyState{body.Pose(), body.Velocity(), body.Spin()}
	}
	return states
}

// Rehearse returns where some steps would take the machine from the given states.
// Everything else is taken to keep its present course, and cannot be pushed. Nothing
// in the world changes, so a client can replay its inputs.
//
// Before each step, control may redefine the joints and push the bodies of a copy
// of the machine, which has them in the same order. It may be nil. Joints and
// contacts start without a load, so one call of many steps is truer than many of one.
func (m Machine) Rehearse(states []BodyState, dt float64, steps int, control func(step int, double Machine)) ([]BodyState, error) {
	if err := cmp.Or(m.check(states), within("the number of steps", float64(steps), 0, MaxRehearsedSteps)); err != nil {
		return nil, err
	}
	trial := newTrial(m, states)
	defer trial.stage.Close()
	for _, joint := range m.Joints {
		copied, err := trial.stage.Join(trial.doubleOf(joint.body), trial.doubleOf(joint.base), joint.definition)
		if err != nil {
			return nil, err
		}
		trial.double.Joints = append(trial.double.Joints, copied)
	}
	for step := range steps {
		if control != nil {
			control(step, trial.double)
		}
		if err := trial.step(dt); err != nil {
			return nil, err
		}
	}
	return trial.double.States(), nil
}

func (m Machine) check(states []BodyState) error {
	if len(m.Bodies) == 0 || len(states) != len(m.Bodies) {
		return fmt.Errorf("there are %d states for %d bodies: a machine needs a dynamic body, and a state for each", len(states), len(m.Bodies))
	}
	if slices.ContainsFunc(m.Bodies, func(body *Body) bool { return body.world == nil || body.mode != Dynamic }) ||
		slices.ContainsFunc(m.Joints, func(joint *Joint) bool { return joint.body == nil }) {
		return errors.New("the machine is out of date: ask one of its bodies for it again")
	}
	for index := range states {
		state := &states[index]
		if err := cmp.Or(state.Pose.check(), sane("velocity", state.Velocity), sane("spin", state.Spin)); err != nil {
			return fmt.Errorf("state %d: %w", index, err)
		}
	}
	return nil
}

// A trial is a world that holds a copy of a machine, and of what it has come near.
type trial struct {
	source, stage    *World
	original, double Machine
	doubles          map[*Body]*Body
	elapsed          float64
}

func newTrial(original Machine, states []BodyState) *trial {
	t := &trial{source: original.Bodies[0].world, original: original, doubles: map[*Body]*Body{}}
	t.stage, _ = NewWorld(Options{Threads: 1}) // It can refuse only the number of threads.
	t.stage.filter.apart = t.source.filter.apart
	for index, body := range original.Bodies {
		double := t.copyBody(body, Dynamic)
		double.upright, double.lockTurn, double.angularDamping = body.upright, body.lockTurn, body.angularDamping
		double.place(states[index].Pose)
		double.setVelocities(states[index].Velocity, states[index].Spin)
		t.stage.refit(double)
		t.double.Bodies = append(t.double.Bodies, double)
	}
	return t
}

func (t *trial) copyBody(body *Body, mode Mode) *Body {
	double := t.stage.standIn(body, mode, body.colliders)
	t.doubles[body] = double
	for index, member := range t.double.Bodies {
		if _, ignored := t.source.filter.ignored[body][t.original.Bodies[index]]; ignored {
			double.Ignore(member, true)
		}
	}
	return double
}

// doubleOf returns the copy of a body. One that is new is put where its course has taken it by now.
func (t *trial) doubleOf(body *Body) *Body {
	if double := t.doubles[body]; double != nil || body == nil {
		return double
	}
	if body.mode == Static {
		return t.copyBody(body, Static)
	}
	double := t.copyBody(body, Kinematic)
	velocity, spin := body.travelling()
	double.center = double.center.Add(velocity.Scale(t.elapsed))
	double.placeColliders()
	double.setVelocities(velocity, spin)
	t.stage.refit(double)
	return double
}

func (t *trial) step(dt float64) error {
	var near []*Collider
	visit := func(other *Collider) bool {
		if !other.trigger && t.doubles[other.body] == nil {
			near = append(near, other)
		}
		return true
	}
	for index, double := range t.double.Bodies {
		gravity := t.original.Bodies[index].gravityAt(double.center)
		if err := double.Pull(gravity); err != nil {
			return err
		}
		reach := double.reach + (double.velocity.Length()+gravity.Length()*dt)*dt + maxLookahead
		box := geom.AABB{Min: double.center, Max: double.center}.Expand(reach)
		t.original.Bodies[index].frame.static.Overlapping(box, visit)
		t.original.Bodies[index].frame.mobile.Overlapping(box, visit)
	}
	slices.SortFunc(near, func(a, b *Collider) int { return cmp.Compare(a.serial, b.serial) })
	for _, collider := range near {
		t.doubleOf(collider.body)
	}
	t.elapsed += dt
	return t.stage.Step(dt)
}
