package physics

// MaxLayers is how many layers there are.
const MaxLayers = 32

// A filter holds the exceptions to the rule that everything meets everything.
type filter struct {
	// apart has, for each layer, a bit for each layer that it passes through.
	apart   [MaxLayers]uint32
	ignored map[*Body]map[*Body]struct{}
}

// SetLayersCollide says whether parts on two layers meet, as they all do at
// first. Those that do not pass through each other, and fire no trigger.
func (w *World) SetLayersCollide(a, b uint8, collide bool) error {
	if err := within("layer", float64(max(a, b)), 0, MaxLayers-1); err != nil {
		return err
	}
	apart := &w.filter.apart
	if collide == (apart[a]&(1<<b) == 0) {
		return nil
	}
	apart[a] ^= 1 << b
	if a != b {
		apart[b] ^= 1 << a
	}
	for _, body := range w.bodies {
		if body.mode != Static {
			w.refilter(body)
		}
	}
	return nil
}

// Ignore has two bodies pass through each other, or stop doing so. It outlasts
// Redefine, and ends when either is removed.
func (b *Body) Ignore(other *Body, ignore bool) {
	f := &b.world.filter
	if _, ignored := f.ignored[b][other]; ignored == ignore || b == other {
		return
	}
	f.set(b, other, ignore)
	f.set(other, b, ignore)
	if b.mode == Static {
		b = other // which has the fewer contacts to go through
	}
	b.world.refilter(b)
}

func (f *filter) set(body, other *Body, ignore bool) {
	if !ignore {
		if delete(f.ignored[body], other); len(f.ignored[body]) == 0 {
			delete(f.ignored, body)
		}
		return
	}
	if f.ignored == nil {
		f.ignored = map[*Body]map[*Body]struct{}{}
	}
	if f.ignored[body] == nil {
		f.ignored[body] = map[*Body]struct{}{}
	}
	f.ignored[body][other] = struct{}{}
}

func (f *filter) forget(body *Body) {
	for other := range f.ignored[body] {
		f.set(other, body, false)
	}
	delete(f.ignored, body)
}

// mayMeet reports whether layers, ignored pairs and joints let two colliders
// take notice of each other, whatever moves them and whether or not they are triggers.
func mayMeet(a, b *Collider) bool {
	f := &a.body.world.filter
	if a.body == b.body || !a.body.frame.Shares(b.body.frame) || f.apart[a.layer]&(1<<b.layer) != 0 {
		return false
	}
	_, ignored := f.ignored[a.body][b.body]
	return !ignored && !joined(a.body, b.body)
}

// mayCollide decides which pairs get a contact. Solids need one that can be
// pushed; a trigger only needs one that can move.
func mayCollide(a, b *Collider) bool {
	if a.trigger || b.trigger {
		return (a.body.mode != Static || b.body.mode != Static) && mayMeet(a, b)
	}
	return (a.body.mode == Dynamic || b.body.mode == Dynamic) && mayMeet(a, b)
}

// refilter has a body's pairs decided afresh, after a change to what it may
// collide with. A dynamic body that loses a touch by it wakes.
func (w *World) refilter(body *Body) {
	for index := len(body.contacts) - 1; index >= 0; index-- {
		old := body.contacts[index]
		if mayCollide(old.a, old.b) {
			continue
		}
		ends, touched := [2]*Body{old.bodyA, old.bodyB}, old.touching > 0
		w.destroyContact(old)
		for _, end := range ends {
			if touched && end.mode == Dynamic {
				w.wake(end)
			}
		}
	}
	for _, collider := range body.colliders {
		w.broadphase.noteMoved(collider)
	}
}
