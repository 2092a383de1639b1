package e2e_test

import "testing"

func TestThePlaygroundsWalkerWalksJumpsAndCrouches(t *testing.T) {
	p := newPilot(t, "walker", 1, "return machine.vx, machine.vz, machine.y, machine.forward.x, machine.asleep and 1 or 0")
	var right, back, y, facing, asleep float64
	play := func(frames int, keys ...string) {
		p.hold(frames, keys...)
		p.measure(&right, &back, &y, &facing, &asleep)
	}
	play(90, "w")
	p.near("the sleep of a walker that is not active", asleep, 1, 0)
	p.hold(1, "1")
	play(60, "w")
	p.near("the speed forward", -back, 5, 0.001)
	play(60, "d", "shift")
	p.near("the sprint to the right", right, 8.5, 0.001)
	p.near("the way it faces", facing, 1, 0.01)
	play(33, "space")
	// A solver that takes one Euler step a tick, as Bullet does, falls short by half a tick at the launch speed.
	p.near("the top of a jump", y, 0.9+5.5*5.5/2/9.81, 5.5/60/2+0.005)
	play(90)
	play(10, "c")
	p.near("the centre in a crouch", y, 0.55, 0.01)
	play(60)
	p.near("the centre once it has stood up", y, 0.9, 0.01)
	p.near("its sleep", asleep, 1, 0)
}

func TestThePlaygroundsLiftRisesAndReturns(t *testing.T) {
	p := newPilot(t, "lift", 1, "return machine.y")
	var y float64
	for _, want := range []float64{7, 1} {
		p.hold(390)
		p.measure(&y)
		p.near("the height", y, want, 1e-6)
	}
}
