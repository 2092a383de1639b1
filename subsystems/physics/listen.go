package physics

// MeetingID names two colliders for as long as both last.
type MeetingID [2]uint64

// Meeting is news of two colliders, of which at least one's body listens.
type Meeting struct {
	ID MeetingID
	// Ended says that they no longer touch, or that neither listens. Touch is then zero.
	Ended bool
	// Old says that they already touched when one of them began to listen, just before this step.
	Old bool
	// Speed is how fast they were closing as the step began, in m/s. It is zero in a trigger.
	Speed float64
	// Touch is the patch that presses hardest or lies deepest, with the impulse of them all.
	Touch
}

// An audience follows the touches of the bodies that listen.
type audience struct {
	listeners int
	// due holds the contacts to look at when the step ends, besides the active ones.
	due []*contact
	// pending is the news since the last step, and meetings what that step handed over.
	pending, meetings []Meeting
	built             []*Body
	touches           []Touch
	dashes            dashes
}

// hearing is a body's place in the audience.
type hearing struct {
	listens, fresh, dashes bool
}

// hearsay is a contact's.
type hearsay struct {
	told, due, old bool
	closing        float32
}

// Listen says whether the body's touches are of interest; see [World.Meetings].
// Each call has the next step tell of all of them again.
func (b *Body) Listen(listens bool) {
	a := &b.world.audience
	if listens && !b.listens {
		a.listeners++
	} else if b.listens && !listens {
		a.listeners--
	}
	b.listens = listens
	for _, near := range b.contacts {
		a.notice(near)
		if listens {
			_, near.old = b.world.strongest(near)
		}
	}
}

// Built returns the bodies that were added or redefined since the last step, for
// the caller to say which listen. Some may have been removed since.
func (w *World) Built() []*Body {
	return w.audience.built
}

// Meetings returns the touches with a listener that began, went on or ended in the
// last step or just before it. Those between sleepers go on without being listed.
// The list lasts until the next step.
func (w *World) Meetings() []Meeting {
	return w.audience.meetings
}

func (c *contact) heard() bool {
	return c.bodyA.listens || c.bodyB.listens
}

func (a *audience) noteBuilt(body *Body) {
	if !body.fresh {
		body.fresh = true
		a.built = append(a.built, body)
	}
}

// notice has a contact looked at when the step ends, even if it is no longer active.
func (a *audience) notice(c *contact) {
	if !c.due && (c.told || a.listeners > 0 && c.heard()) {
		c.due = true
		a.due = append(a.due, c)
	}
}

func (a *audience) part(c *contact) {
	if c.told {
		c.told = false
		a.pending = append(a.pending, Meeting{ID: MeetingID(c.key()), Ended: true})
	}
}

// expectMeetings comes before the solver, which takes away the speed of an impact.
func (w *World) expectMeetings() {
	a := &w.audience
	if a.listeners == 0 {
		return
	}
	for _, active := range w.narrowphase.active {
		if a.notice(active); !active.due {
			continue
		}
		for _, patch := range active.patches[:active.touching] {
			row := w.solver.Contact(patch.row)
			onA := active.bodyA.velocity.Add(active.bodyA.spin.Cross(widen(&row.CenterA)))
			onB := active.bodyB.velocity.Add(active.bodyB.spin.Cross(widen(&row.CenterB)))
			active.closing = max(active.closing, float32(onA.Sub(onB).Dot(widen(&row.Normal))))
		}
	}
	w.noteDashes()
}

// gatherMeetings must come before bodies are put to sleep, while their contacts still have their impulses.
func (w *World) gatherMeetings() {
	a := &w.audience
	a.dashes.endCrossings(&a.pending)
	for _, c := range a.due {
		// One that was destroyed since has been zeroed, and may be here again as another.
		if !c.due {
			continue
		}
		if touch, touches := w.strongest(c); touches && c.heard() {
			c.told = true
			a.pending = append(a.pending, Meeting{ID: MeetingID(c.key()), Old: c.old, Speed: float64(c.closing), Touch: touch})
		} else {
			a.part(c)
		}
		c.hearsay = hearsay{told: c.told}
	}
	w.crossTriggers()
	for _, body := range a.built {
		body.fresh = false
	}
	clear(a.built)
	clear(a.meetings)
	a.due, a.built = a.due[:0], a.built[:0]
	a.meetings, a.pending = a.pending, a.meetings[:0]
}

// strongest sums a contact up in one touch. A pair that was told of holds on until
// it is speculativeDistance apart, so that a tremor does not end it.
func (w *World) strongest(c *contact) (best Touch, touches bool) {
	a := &w.audience
	a.touches = a.touches[:0]
	if c.sensor {
		a.touches = w.overlapOf(a.touches, c)
	}
	for index := range c.patches[:c.touching] {
		a.touches = append(a.touches, w.touchOf(c, &c.patches[index]))
	}
	gap, impulse := touchDistance, 0.0
	if c.told {
		gap = speculativeDistance
	}
	for _, touch := range a.touches {
		if touch.Impulse == 0 && touch.Separation >= gap {
			continue
		}
		if !touches || touch.Impulse > best.Impulse || touch.Impulse == best.Impulse && touch.Separation < best.Separation {
			best, touches = touch, true
		}
		impulse += touch.Impulse
	}
	best.Impulse = impulse
	return best, touches
}
