package combat

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	// maxProjectiles bounds the queries of physics in a tick.
	maxProjectiles = 1024
	// longestFlight, in seconds, ends a projectile that is too slow to reach its range.
	longestFlight = 30
)

// projectile rides the carrier of its shot.
type projectile struct {
	shot               Shot
	position, velocity geom.Vec3
	// flown is in metres, and age in seconds.
	flown, age float64
	// looks is the node that it is drawn as, or zero.
	looks world.Node
}

// EndScene forgets the projectiles, whose looks have gone with the scene.
func (a *Arsenal) EndScene() {
	a.projectiles = nil
}

func (a *Arsenal) flyProjectiles() {
	flying := a.projectiles[:0]
	for index := range a.projectiles {
		if flight := &a.projectiles[index]; a.fly(flight) {
			flying = append(flying, *flight)
		} else if a.World.Alive(flight.looks) {
			a.Remove(flight.looks)
		}
	}
	a.projectiles = slices.Delete(a.projectiles, len(flying), len(a.projectiles))
}

// fly sweeps a projectile over one tick, and reports whether it goes on.
func (a *Arsenal) fly(flight *projectile) bool {
	weapon, seconds := &a.Settings.Weapons[flight.shot.Weapon], 1/float64(a.TickRate)
	shared, carrier := a.World.Table(), flight.shot.Carrier
	flight.position = flight.position.Add(flight.shot.Follow(shared.Frames.List[carrier].Center))
	flight.velocity = flight.velocity.Add(gravityAt(shared, carrier, flight.position).Scale(weapon.Gravity * seconds))
	length := min(flight.velocity.Length()*seconds, weapon.Range-flight.flown)
	if length > 0 {
		direction := flight.velocity.Normalized()
		hit, err := a.cast("spherecast", value.Vector(flight.position), value.Vector(direction), value.Number(weapon.Radius), value.Number(length), a.passing(flight.shot.Shooter))
		if err != nil {
			return false // The plugin's failure has been logged.
		}
		if flight.shot.land(hit, weapon); flight.shot.Landed {
			flight.shot.Fired = false
			a.Report(&flight.shot)
			return false
		}
		flight.position = flight.position.Add(direction.Scale(length))
	}
	first := flight.age == 0
	flight.flown += length
	flight.age += seconds
	if flight.flown >= weapon.Range || flight.age >= longestFlight {
		return false
	}
	a.show(flight, weapon, first)
	return true
}

// show moves what a projectile is drawn as. If that cannot be made, it flies unseen.
func (a *Arsenal) show(flight *projectile, weapon *project.Weapon, first bool) {
	if first && weapon.Prefab != "" {
		if prefab, err := a.Stage.Prefab(weapon.Prefab); err == nil {
			flight.looks, _ = a.Stage.Spawn(prefab, world.Node{}, value.Vector(flight.position))
		}
	}
	if a.World.Alive(flight.looks) && a.World.SetWorldPosition(flight.looks, flight.position) == nil && flight.velocity != (geom.Vec3{}) {
		a.World.SetWorldRotation(flight.looks, geom.Between(geom.V(0, 0, -1), flight.velocity.Normalized()))
	}
}
