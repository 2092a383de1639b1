package physics

import "github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"

// A stance is what a character keeps when it is redefined. It is zero for other bodies.
type stance struct {
	walker  walker
	capsule shape.Shape
}

func (b *Body) stance() stance {
	if b.walker == nil {
		return stance{}
	}
	return stance{*b.walker, b.colliders[0].shape}
}

// resume has a character carry on as it was. One that stands keeps its old height
// for now, and resize takes it to the new one.
func (b *Body) resume(before stance) {
	if b.walker == nil || before.capsule.Kind != shape.Capsule {
		return
	}
	before.walker.tallest = b.walker.tallest
	*b.walker = before.walker
	if capsule := &b.colliders[0].shape; capsule.Radius == before.capsule.Radius && (b.walker.standing || capsule.HalfSegment > before.capsule.HalfSegment) && b.walker.stepped {
		capsule.HalfSegment = before.capsule.HalfSegment
	}
}

// resize takes the character toward its height, as far as there is room. Its feet
// stay where they are, unless it is in the air with room below.
func (b *Body) resize() {
	k, capsule := b.walker, &b.colliders[0].shape
	k.stepped = true
	wanted := 2 * (k.tallest - capsule.HalfSegment)
	if wanted == 0 {
		return
	}
	above, below := wanted, 0.0
	if wanted > 0 {
		if !k.standing {
			below = b.room(-1, wanted/2)
		}
		above = b.room(1, wanted-below)
		b.restTime = 0 // What is in its way may go without touching it.
	}
	if above == wanted-below {
		capsule.HalfSegment = k.tallest
	} else if above+below > headroom {
		capsule.HalfSegment += (above + below) / 2
	} else {
		return
	}
	b.weigh()
	b.shift(b.up.Scale((above - below) / 2))
}

// room returns how much of a length the character can grow by, up (1) or down (-1).
func (b *Body) room(side, length float64) float64 {
	if hit := b.probe(b.up.Scale(side), length+headroom); hit.Collider != nil {
		return max(min(hit.Distance-headroom, length), 0)
	}
	return length
}
