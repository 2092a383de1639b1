package adapter

import (
	"errors"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/water"
)

// nudge, in m/s², is too slight to move anything. But it is a push, and so it wakes a
// sleeper whose lift has gone, which no push at all would not.
const nudge = 1e-12

// floating is what the Forces phase keeps. A restart may lose all of it.
type floating struct {
	floater water.Floater
	census  sdk.Census
	regions []sdk.Region
	// stirred says that the water has changed since the last tick, so that sleepers must be
	// weighed again, and vacated holds where it was before.
	stirred bool
	vacated []bed
	// memories is from the last tick, and fresh is for the next.
	memories, fresh map[sdk.Node]water.Memory
	refused         bool
}

// A bed is a ball around where a water was.
type bed struct {
	berth
	reach float64
}

// stir notes that a water is about to change.
func (f *floating) stir(changing *body) {
	f.vacated, f.stirred = append(f.vacated, bed{changing.berth, changing.Bounds().Max.Length()}), true
}

// Forces implements sdk.ForcesPhase.
func (p *Plugin) Forces(step *sdk.ForcesStep) {
	p.tickSeconds = step.Seconds
	p.show()
	f, volumes := &p.floating, p.volumes()
	p.takeCensus(volumes)
	busy := false
	for index := range f.census.Bodies {
		body := &f.census.Bodies[index]
		push := f.floater.Float(volumes, &f.census, water.Swimmer{Dynamic: body, Density: p.densities[body.Node], Memory: f.memories[body.Node]}, step.Seconds)
		if asleep := body.Flags&sdk.BodyAsleep != 0; asleep && !f.stirred && !push.Rocked {
			continue
		} else if asleep {
			push.Force.Y += nudge * body.Mass
		}
		if push.Force != (geom.Vec3{}) || push.Torque != (geom.Vec3{}) {
			step.Push(sdk.Force{Node: body.Node, Force: push.Force, Torque: push.Torque})
			f.fresh[body.Node], busy = push.Memory, true
		}
	}
	clear(f.memories)
	f.memories, f.fresh, f.stirred, f.vacated = f.fresh, f.memories, false, f.vacated[:0]
	if !busy && len(volumes) == 0 {
		step.RestUntilNeeded()
	} else if !busy {
		step.Rest()
	}
}

// takeCensus places the volumes for this tick, and finds what is in them.
func (p *Plugin) takeCensus(volumes []*water.Volume) {
	f, world := &p.floating, p.engine.World()
	f.regions = f.regions[:0]
	for _, left := range f.vacated {
		carrier := world.ShownFrame(left.carrier)
		middle := carrier.Origin().Add(left.position)
		f.regions = append(f.regions, sdk.Region{Box: geom.AABB{Min: middle, Max: middle}.Expand(left.reach), Sleepers: 1})
	}
	for _, volume := range volumes {
		pose := world.Transform(volume.Node)
		volume.Place(pose.Position, pose.Rotation, float64(world.Tick()))
		region := sdk.Region{Node: volume.Node, Box: volume.Bounds()}
		if f.stirred || volume.Wavy() {
			region.Sleepers = 1
		}
		if f.stirred || !volume.Frozen {
			f.regions = append(f.regions, region)
		}
	}
	if f.census.Clear(); len(f.regions) == 0 {
		return
	}
	err := p.engine.Census(physicsSlot, f.regions, &f.census)
	if err != nil && !errors.Is(err, sdk.ErrNoPlugin) && !f.refused {
		f.refused = true
		p.engine.Log().Warn("nothing will float: " + err.Error())
	}
}
