package particles

import (
	"math"
	"math/rand/v2"

	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// particle is one that is alive, in its emitter's space.
type particle struct {
	position, velocity geom.Vec3
	age, lifetime      float64
	scale, angle, spin float32
	tint               [3]float32
}

// emitter is the particles of one node.
type emitter struct {
	node world.Node
	// given is the component that settings was read from. It is nil before there is one and after it has gone.
	given value.Value
	settings
	texture *model.Entry
	layer   string
	source  rand.PCG
	alive   []particle
	// owed is the part of a particle that the rate has yet to give.
	owed   float64
	bursts []burst
	// space places the particles in the world. It is the node in local space, and otherwise the centre of its carrier, if it has one.
	space   geom.Transform
	carrier table.FrameID
	// nozzle is the node in that space, as it last was. It counts once placed is set.
	nozzle        geom.Transform
	placed, shown bool
	// orphaned says that the node or its component has gone.
	orphaned bool
	sprites  []view.Sprite
}

// burst is particles that a script has asked for. at and direction are in the world, or nil.
type burst struct {
	count         int
	at, direction value.Value
	// place is where the script saw the node. It counts only if the node has gone by the end of the frame.
	place value.Value
	tint  geom.Vec3
}

// jet is where and how particles are born, in their emitter's space.
type jet struct {
	centre, heading, carried, tint geom.Vec3
	// turn gives the axes of a box.
	turn geom.Quat
}

// flight is what a span of time does to any particle. It is exact, so that paths do not depend on the frame rate.
type flight struct {
	seconds, kept, travel float64
	gain, drop            geom.Vec3
}

// newFlight solves v' = gravity - drag × v.
func newFlight(seconds, drag float64, gravity geom.Vec3) flight {
	kept, travel, fallen := 1-drag*seconds, seconds, seconds*seconds/2
	if drag*seconds > 1e-6 {
		kept = geom.Exp(-drag * seconds)
		travel = (1 - kept) / drag
		fallen = (seconds - travel) / drag
	}
	return flight{seconds, kept, travel, gravity.Scale(travel), gravity.Scale(fallen)}
}

func (f *flight) carry(each *particle) {
	each.position = each.position.Add(each.velocity.Scale(f.travel)).Add(f.drop)
	each.velocity = each.velocity.Scale(f.kept).Add(f.gain)
	each.age += f.seconds
}

func (e *emitter) flight(seconds float64) flight {
	return newFlight(seconds, e.drag, e.space.Rotation.Inverse().Rotate(e.gravity))
}

// age moves the particles on, and keeps those that outlive it in the order of their birth.
func (e *emitter) age(seconds float64) {
	step, kept := e.flight(seconds), 0
	for index := range e.alive {
		if each := &e.alive[index]; each.age+seconds < each.lifetime {
			step.carry(each)
			e.alive[kept] = *each
			kept++
		}
	}
	e.alive = e.alive[:kept]
}

func (e *emitter) jetAt(nozzle geom.Transform) jet {
	return jet{centre: nozzle.Position.Add(nozzle.Rotation.Rotate(e.offset)), heading: nozzle.Rotation.Rotate(e.direction), turn: nozzle.Rotation, tint: geom.V(1, 1, 1)}
}

// stream gives birth at the rate, each at its own moment of the frame and so at its own place
// on the way from where the nozzle was. It returns how many there was no room for.
func (e *emitter) stream(seconds float64, before geom.Transform, room int) (dropped int) {
	e.owed += e.rate * seconds
	due := math.Floor(e.owed + 1e-9)
	e.owed -= due
	from, source := e.jetAt(before).centre, e.jetAt(e.nozzle)
	to := source.centre
	source.carried = to.Sub(from).Scale(e.inherit / seconds)
	born := min(int(due), room)
	for index := range born {
		age := max(e.owed+due*float64(born-1-index)/float64(born), 0) / e.rate
		source.centre = to.Lerp(from, min(age/seconds, 1))
		if each := e.bear(&source); age < each.lifetime {
			step := e.flight(age)
			step.carry(&each)
			e.alive = append(e.alive, each)
		}
	}
	return int(due) - born
}

// fire returns how many of a burst there was no room for.
func (e *emitter) fire(asked *burst, velocity geom.Vec3, room int) (dropped int) {
	nozzle := e.nozzle
	if e.orphaned && !asked.place.IsNil() {
		nozzle.Position = e.space.Unapply(asked.place.Vector())
	}
	source := e.jetAt(nozzle)
	source.tint, source.carried = asked.tint, velocity.Scale(e.inherit)
	if !asked.at.IsNil() {
		source.centre = e.space.Unapply(asked.at.Vector())
	}
	if heading := asked.direction.Vector().Normalized(); heading != (geom.Vec3{}) {
		source.heading = e.space.Rotation.Inverse().Rotate(heading)
	}
	born := min(asked.count, room)
	for range born {
		e.alive = append(e.alive, e.bear(&source))
	}
	return asked.count - born
}

func (e *emitter) bear(source *jet) particle {
	aim := geom.Between(geom.Vec3{Y: 1}, source.heading)
	born := particle{
		position: source.centre.Add(e.birthplace(source.turn, aim)),
		velocity: source.carried.Add(aim.Rotate(e.inCone(e.leastCosine)).Scale(e.speed * e.varied())),
		lifetime: e.lifetime * e.varied(),
		scale:    float32(e.varied()),
		tint:     item.PointOf(source.tint),
	}
	if e.spin > 0 {
		born.angle, born.spin = float32(math.Pi*e.signed()), float32(e.spin*e.signed())
	}
	return born
}

func (e *emitter) birthplace(turn, aim geom.Quat) geom.Vec3 {
	switch e.shape {
	case "sphere":
		return e.inCone(-1).Scale(e.radius * math.Cbrt(e.chance()))
	case "disc":
		sin, cos := geom.Sincos(math.Pi * e.signed())
		return aim.Rotate(geom.V(cos, 0, sin)).Scale(e.radius * math.Sqrt(e.chance()))
	case "box":
		return turn.Rotate(e.extents.Mul(geom.V(e.signed(), e.signed(), e.signed())))
	default:
		return geom.Vec3{}
	}
}

// inCone returns a direction about Y. A band of a sphere has an area in proportion to its height, so they are spread evenly.
func (e *emitter) inCone(leastCosine float64) geom.Vec3 {
	height := 1 - (1-leastCosine)*e.chance()
	across := math.Sqrt(max(1-height*height, 0))
	sin, cos := geom.Sincos(math.Pi * e.signed())
	return geom.V(across*cos, height, across*sin)
}

// chance is from 0 up to 1.
func (e *emitter) chance() float64 {
	return float64(e.source.Uint64()>>11) / (1 << 53)
}

func (e *emitter) signed() float64 {
	return 2*e.chance() - 1
}

func (e *emitter) varied() float64 {
	return 1 - e.variation*e.chance()
}
