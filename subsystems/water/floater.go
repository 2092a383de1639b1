package water

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Floater works out what water does to bodies. It holds only scratch memory, and the zero value is ready.
type Floater struct {
	cutter cutter
	body   *sdk.Dynamic
	// near is the volumes that reach the body, and ups the way out of each.
	near   []*Volume
	ups    []geom.Vec3
	pieces []piece
	planes []plane
	local  []plane
	// bulk scales the solids' volumes.
	bulk float64
	step step
}

// A piece is one of the body's solids. Places are measured from the body's centre of mass.
type piece struct {
	form     form
	offset   geom.Vec3
	rotation geom.Quat
	// bounds holds, for each volume that is near, its planes.
	bounds [maxNested][]plane
	rising [maxNested]float64
}

// Swimmer is a body, and what the water has learnt of it.
type Swimmer struct {
	*sdk.Dynamic
	// Density, if it is not zero, is what the body floats as, whatever the size of its solids.
	Density float64
	// Memory is the last tick's [Push.Memory], or zero.
	Memory Memory
}

// Push is what the water does to a body in one tick.
type Push struct {
	// Force acts at the centre of mass.
	Force, Torque geom.Vec3
	// Rocked says that waves can reach the body, so its push will change though it keeps still.
	Rocked bool
	Memory Memory
}

// Float returns the push on a body of a census over a tick of some seconds. The volumes must be
// in order of size, from the smallest. Once the memory has grown, it allocates nothing.
func (f *Floater) Float(volumes []*Volume, census *sdk.Census, swimmer Swimmer, seconds float64) Push {
	rocked := f.gather(volumes, census, swimmer, seconds)
	if len(f.near) == 0 {
		return Push{}
	}
	f.step.begin(swimmer, census.Lead, seconds)
	f.gatherDrags()
	push := f.solve()
	push.Rocked = rocked
	return push
}

// gather finds the water near the body, and its bounds as each solid meets them.
func (f *Floater) gather(volumes []*Volume, census *sdk.Census, swimmer Swimmer, seconds float64) (rocked bool) {
	body := swimmer.Dynamic
	solids := census.Solids[body.Solids.From:body.Solids.To]
	f.body, f.near, f.ups, f.pieces, f.planes = body, f.near[:0], f.ups[:0], f.pieces[:0], f.planes[:0]
	var reach, volume float64
	for index := range solids {
		reach = max(reach, solids[index].Offset.Length()+solids[index].HalfExtents.Length())
	}
	reach += (body.Velocity.Length() + body.Gravity.Length()*seconds) * seconds
	for _, each := range volumes {
		if water, waves := each.reaches(body.Center, reach); water && len(f.near) < maxNested {
			_, up := each.Calm(each.local(body.Center))
			f.near, f.ups, rocked = append(f.near, each), append(f.ups, each.rotation.Rotate(up)), rocked || waves
		}
	}
	if len(f.near) == 0 {
		return false
	}
	for index := range solids {
		solid := &solids[index]
		made := piece{form: formOf(solid, census.Triangles), offset: solid.Offset, rotation: solid.Rotation}
		for place, each := range f.near {
			from := len(f.planes)
			f.planes, made.rising[place] = each.appendPlanes(f.planes, body.Center, solid.Offset, made.form.reach)
			made.bounds[place] = f.planes[from:]
		}
		volume += made.form.whole.volume
		f.pieces = append(f.pieces, made)
	}
	if f.bulk = 1; swimmer.Density > 0 && volume > 0 {
		f.bulk = body.Mass / swimmer.Density / volume
	}
	return rocked
}

// wet returns how much of a piece, at a pose, is in one of the near volumes and in none
// that is smaller. The moment is about the piece's middle, along the world's axes.
func (f *Floater) wet(of *piece, place int, offset geom.Vec3, rotation geom.Quat) immersion {
	if f.near[place].Frozen {
		return immersion{}
	}
	f.local = f.local[:0]
	kept := f.exclusive(of, place, offset, rotation.Inverse())
	if kept.volume <= 0 {
		return immersion{}
	}
	// A sea's surface counts as flat, which must not make it hold more than it does.
	share := f.bulk * min(f.near[place].Volume()/kept.volume, 1)
	return immersion{kept.volume * share, rotation.Rotate(kept.moment).Scale(share)}
}

// exclusive is wet in the piece's own space, within the planes that are in f.local already.
func (f *Floater) exclusive(of *piece, place int, offset geom.Vec3, unturn geom.Quat) immersion {
	outer := len(f.local)
	for _, each := range of.bounds[place] {
		f.local = append(f.local, plane{unturn.Rotate(each.normal), -each.height(offset)})
	}
	kept := f.cutter.immerse(&of.form, f.local)
	for inner := 0; inner < place && kept.volume > 0; inner++ {
		kept = kept.less(f.exclusive(of, inner, offset, unturn))
	}
	f.local = f.local[:outer]
	return kept
}

// lift returns Archimedes' force and its torque once the body has shifted and turned.
func (f *Floater) lift(moved screw) (sum screw) {
	gravity := f.body.Gravity.Length()
	if gravity == 0 {
		return sum
	}
	turn := geom.NoRotation()
	if angle := moved.angular.Length(); angle > 0 {
		turn = geom.AxisAngle(moved.angular.Scale(1/angle), min(angle, math.Pi))
	}
	for index := range f.pieces {
		each := &f.pieces[index]
		arm, rotation := turn.Rotate(each.offset), turn.Mul(each.rotation)
		for place, volume := range f.near {
			wet, up := f.wet(each, place, arm.Add(moved.linear), rotation), f.ups[place].Scale(volume.Density*gravity)
			sum = sum.plus(screw{up.Scale(wet.volume), wet.moment.Add(arm.Scale(wet.volume)).Cross(up)}, 1)
		}
	}
	return sum
}
