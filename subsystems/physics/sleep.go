package physics

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

// An island is a set of dynamic bodies joined by touch or by joints. They sleep and wake
// together, and are awake while a kinematic body that one of them touches moves.
// They are searched for rather than kept.
type islands struct {
	members  []*Body
	waking   []*Body
	searches uint64
}

// Asleep reports whether steps pass the body over. A static body is always
// asleep, and a kinematic one whenever it is still.
func (b *Body) Asleep() bool {
	return !b.awake
}

// Wake wakes the body and its island.
func (b *Body) Wake() {
	b.world.wake(b)
}

// Sleep stops a dynamic body and its island where they are. It does nothing if
// one of them never sleeps, or touches a moving kinematic body.
func (b *Body) Sleep() {
	if !b.awake || b.mode != Dynamic {
		return
	}
	b.world.sleepIsland(b, 0, b.world.islands.searches)
	for _, member := range b.world.islands.members {
		member.announce()
	}
}

// noteRest keeps count of how long the body has been as good as still.
func (b *Body) noteRest(moved *movement, dt float64) {
	speed := moved.velocity.Length() + moved.spin.Length()*b.reach
	// Being pushed out of an overlap moves a body without giving it speed.
	creep := (moved.shift.Length() + moved.turn.Length()*b.reach) / (2 * dt)
	gathering := b.constraints == 0 && b.acceleration().LengthSquared() > restingAcceleration*restingAcceleration
	b.restTime += dt
	if b.mode == Kinematic && speed > 0 || b.mode == Dynamic && (b.neverSleeps || gathering || max(speed, creep) > sleepSpeed) {
		b.restTime = 0
	}
}

// sleep puts to sleep the kinematic bodies that are still, and now and then the
// islands that have been at rest for long enough.
func (w *World) sleep() {
	search, earlier := w.steps%sleepInterval == 0, w.islands.searches
	for _, body := range w.moved {
		switch {
		case body.restTime == 0 || !body.awake:
		case body.mode == Kinematic:
			w.putToSleep(body)
		case search && body.restTime >= sleepDelay && body.visit <= earlier:
			w.sleepIsland(body, sleepDelay, earlier)
		}
	}
}

// sleepIsland puts a body's island to sleep if all of it has rested for delay.
// A body that a search after earlier reached, and left awake, is part of a
// restless island. Stopping there keeps all of a step's searches linear.
func (w *World) sleepIsland(seed *Body, delay float64, earlier uint64) {
	s := &w.islands
	s.searches++
	seed.visit = s.searches
	s.members = append(s.members[:0], seed)
	for next := 0; next < len(s.members); next++ {
		body := s.members[next]
		if body.mode == Kinematic || body.neverSleeps || body.restTime < delay {
			return
		}
		for _, touched := range body.contacts {
			if touched.touching > 0 && !s.admit(touched.other(body), earlier) {
				return
			}
		}
		for _, joint := range body.joints {
			if other := joint.other(body); other != nil && !s.admit(other, earlier) {
				return
			}
		}
	}
	for _, body := range s.members {
		w.putToSleep(body)
	}
}

// admit adds an awake body to the island in hand. It returns false for one that is
// known to be part of a restless island.
func (s *islands) admit(body *Body, earlier uint64) bool {
	if !body.awake || body.visit == s.searches {
		return true
	}
	if body.visit > earlier {
		return false
	}
	body.visit = s.searches
	s.members = append(s.members, body)
	return true
}

func (w *World) putToSleep(body *Body) {
	body.awake = false
	body.walker.halt()
	body.velocity, body.spin, body.load = geom.Vec3{}, geom.Vec3{}, load{}
	removeAt(&w.awake, body.awakeIndex).awakeIndex = body.awakeIndex
	w.solver.Freeze(body.row)
	for _, touched := range body.contacts {
		w.enlist(touched)
	}
}

// wake wakes a body that can move, and every dynamic body joined to it by touch or by joints.
func (w *World) wake(seed *Body) {
	seed.restTime = 0
	if seed.awake || seed.mode == Static {
		return
	}
	s := &w.islands
	s.waking = s.waking[:0]
	w.rouse(seed)
	for next := 0; next < len(s.waking); next++ {
		body := s.waking[next]
		for _, touched := range body.contacts {
			if other := touched.other(body); touched.touching > 0 && other.mode == Dynamic && !other.awake {
				w.rouse(other)
			}
			w.enlist(touched)
		}
		for _, joint := range body.joints {
			if other := joint.other(body); other != nil && other.mode == Dynamic && !other.awake {
				w.rouse(other)
			}
		}
	}
}

func (w *World) rouse(body *Body) {
	body.awake, body.restTime, body.awakeIndex = true, 0, int32(len(w.awake))
	w.awake = append(w.awake, body)
	w.islands.waking = append(w.islands.waking, body)
}
