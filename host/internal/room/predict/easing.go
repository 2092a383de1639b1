package predict

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

const (
	// easeRate, in 1/s, is how fast an error is taken back: a tenth is left after 0.4 s. Faster looks more like a jump.
	easeRate = 10
	// negligible is an error, in metres or radians, that is no longer shown.
	negligible = 1e-4
)

// easing is how far from its corrected pose a node is still shown. The shift dies away as a critically
// damped spring's does, so a correction changes neither the place nor the speed that the player sees.
type easing struct {
	shift, speed geom.Vec3
	turn         geom.Quat
}

func noEasing() easing {
	return easing{turn: geom.NoRotation()}
}

// absorb hides a change of pose.
func (e *easing) absorb(from, to *geom.Transform) {
	e.shift = e.shift.Add(from.Position.Sub(to.Position))
	e.turn = e.turn.Mul(from.Rotation).Mul(to.Rotation.Inverse()).Normalized()
}

// advance reports whether anything is left to show.
func (e *easing) advance(seconds float64) bool {
	if e.shift.Length()+e.speed.Length()/easeRate+angleBetween(e.turn, geom.NoRotation()) < negligible {
		*e = noEasing()
		return false
	}
	decay := geom.Exp(-easeRate * seconds)
	drive := e.speed.Add(e.shift.Scale(easeRate)).Scale(seconds)
	e.shift, e.speed = e.shift.Add(drive).Scale(decay), e.speed.Sub(drive.Scale(easeRate)).Scale(decay)
	e.turn = geom.NoRotation().Lerp(e.turn, decay)
	return true
}
