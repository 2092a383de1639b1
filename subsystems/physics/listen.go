package physics

// An audience follows the touches of the bodies that listen. It keeps no record
// of who touched whom: it only says whose touches are worth reading again.
type audience struct {
	listeners int
	// due collects the bodies that the next or present step will hand over as stirred.
	due, stirred []*Body
}

// hearing is a body's place in the audience.
type hearing struct {
	listens, due bool
}

// Listen says whether the body's touches are of interest; see [World.Stirred].
func (b *Body) Listen(listens bool) {
	if b.listens == listens {
		return
	}
	a := &b.world.audience
	b.listens = listens
	if listens {
		a.listeners++
		a.stir(b)
	} else {
		a.listeners--
	}
}

// Stirred returns, once each, enough bodies to cover every touch with a listener
// that began, ended or changed in the last step or just before it: at least one
// body of each such pair. Some may have been removed. Sleepers that were left
// alone are not among them. The list lasts until the next step.
func (w *World) Stirred() []*Body {
	return w.audience.stirred
}

// Heard is [Body.Touches] for only the touches in which either body listens. A
// removed body has none.
func (b *Body) Heard(touches []Touch) []Touch {
	for _, touched := range b.contacts {
		if touched.heard() {
			touches = b.world.touchesOf(touches, touched, b)
		}
	}
	return touches
}

func (c *contact) heard() bool {
	return c.bodyA.listens || c.bodyB.listens
}

func (a *audience) stir(body *Body) {
	if !body.due {
		body.due = true
		a.due = append(a.due, body)
	}
}

// notice stirs the livelier body of a pair, so that one ball on a listening
// floor does not bring up all else that lies on it.
func (a *audience) notice(c *contact) {
	switch {
	case a.listeners == 0 || !c.heard():
	case c.bodyA.mode == Static || c.bodyB.awake && !c.bodyA.awake:
		a.stir(c.bodyB)
	default:
		a.stir(c.bodyA)
	}
}

// gatherStirred must come before bodies are put to sleep, while their contacts are still active.
func (w *World) gatherStirred() {
	a := &w.audience
	if a.listeners > 0 {
		for _, active := range w.narrowphase.active {
			a.notice(active)
		}
	}
	clear(a.stirred)
	a.stirred, a.due = a.due, a.stirred[:0]
	for _, body := range a.stirred {
		body.due = false
	}
}
