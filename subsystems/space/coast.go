package space

import "math"

// maxStrides bounds the work of one Coast. More lets a craft that grazes a boundary keep up a higher warp.
const maxStrides = 2048

// Craft is something that falls freely among the members of a system.
type Craft struct {
	// State is measured from the member that it is Around.
	State
	Around int
	// Floor is the height above a member's radius down to which it may coast. It never coasts in an atmosphere.
	Floor float64
	// StopsAtBoundary ends a coast when the craft enters another sphere of influence.
	StopsAtBoundary bool
}

// Leg is how a coast went.
type Leg struct {
	Craft Craft
	// Seconds is how long it lasted. That is less than was asked if it Stopped, or took too much work.
	Seconds float64
	// Stopped says that the craft came down to its floor, or to a boundary that it stops at.
	Stopped bool
}

// Aloft reports whether a craft is above its floor.
func (s *System) Aloft(craft *Craft) bool {
	return craft.Position.Length() > s.floor(craft)
}

func (s *System) floor(craft *Craft) float64 {
	member := &s.Members[craft.Around]
	return member.Radius + max(member.Atmosphere, craft.Floor)
}

// Coast follows a craft along its patched conics, from a time and for some seconds. No stride is
// longer than the craft needs to reach a boundary or its floor, nor shorter than grain. So it
// misses no moon, however far that moves, unless it would be in and out again within grain.
func (s *System) Coast(craft Craft, from, seconds, grain float64) Leg {
	leg := Leg{Craft: craft}
	moving := &leg.Craft
	for strides := 0; strides < maxStrides && leg.Seconds < seconds && !leg.Stopped; strides++ {
		toFloor, toBoundary := s.leeway(moving, from+leg.Seconds)
		if toFloor < grain && moving.Position.Dot(moving.Velocity) <= 0 {
			leg.Stopped = true
			break
		}
		stride, left := max(min(toFloor, toBoundary), grain), seconds-leg.Seconds
		s.fall(moving, min(stride, left))
		if leg.Seconds += stride; stride >= left {
			leg.Seconds = seconds
		}
		leg.Stopped = s.patch(moving, from+leg.Seconds)
	}
	return leg
}

func (s *System) fall(craft *Craft, seconds float64) {
	if mu := s.Members[craft.Around].Mu; mu > 0 {
		craft.State = Propagate(craft.State, mu, seconds)
	} else {
		craft.Position = craft.Position.Add(craft.Velocity.Scale(seconds))
	}
}

// leeway returns the least times in which a craft could reach its floor, and another sphere of influence.
func (s *System) leeway(craft *Craft, time float64) (toFloor, toBoundary float64) {
	member, radius, floor := &s.Members[craft.Around], craft.Position.Length(), s.floor(craft)
	if radius <= floor {
		return 0, 0
	}
	conic, fastest := Conic{Apoapsis: math.Inf(1)}, craft.Velocity.Length()
	if member.Mu > 0 {
		conic = ConicOf(craft.State, member.Mu)
		fastest = math.Sqrt(fastest*fastest + 2*member.Mu*max(1/max(conic.Periapsis, floor)-1/radius, 0))
	}
	toFloor, toBoundary = math.Inf(1), math.Inf(1)
	if conic.Periapsis <= floor {
		toFloor = (radius - floor) / fastest
	}
	if conic.Apoapsis >= member.Influence {
		toBoundary = max(member.Influence-radius, math.SmallestNonzeroFloat64) / fastest
	}
	for _, place := range member.children {
		moon := &s.Members[place]
		nearest, farthest := moon.rail.periapsis.Position.Length(), math.Inf(1)
		if moon.Orbit.Axis >= 0 {
			farthest = moon.Orbit.Axis * (1 + moon.Orbit.Eccentricity)
		}
		if moon.Influence > 0 && conic.Apoapsis >= nearest-moon.Influence && conic.Periapsis <= farthest+moon.Influence {
			gap := max(craft.Position.Distance(moon.rail.at(time).Position)-moon.Influence, math.SmallestNonzeroFloat64)
			toBoundary = min(toBoundary, gap/(fastest+moon.rail.periapsis.Velocity.Length()))
		}
	}
	return toFloor, toBoundary
}

// patch hands a craft to the member whose sphere of influence it has come into, and reports whether that stops it.
func (s *System) patch(craft *Craft, time float64) bool {
	member := &s.Members[craft.Around]
	if craft.Position.Length() >= member.Influence {
		if member.Above == None {
			return true
		}
		craft.State, craft.Around = craft.Add(member.rail.at(time)), member.Above
		return craft.StopsAtBoundary
	}
	for _, place := range member.children {
		if moon := &s.Members[place]; moon.Influence > 0 && moon.Influence < member.Influence {
			if relative := craft.Sub(moon.rail.at(time)); relative.Position.Length() < moon.Influence {
				craft.State, craft.Around = relative, place
				return craft.StopsAtBoundary
			}
		}
	}
	return false
}
