// Package combat is a room's weapons, as the server resolves them: their rate of fire, shots that
// are aimed into the past, and projectiles. What a hit does to its target is the caller's business.
package combat

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// The reasons for which a shot is not fired.
const (
	ReasonRate    = "rate_limited"
	reasonDead    = "dead"
	ReasonTooMany = "too_many"
)

// Setup is what weapons are fired in.
type Setup struct {
	World    *world.World
	Plugins  *slots.Set
	Stage    *stage.Stage
	Settings *project.Multiplayer
	TickRate int
	// Report hears of each shot and each hit. For a hit, it is to deal the Damage and fill in what came of it.
	Report func(shot *Shot)
	// Remove destroys what a projectile was drawn as.
	Remove func(node world.Node)
}

// Arsenal is the weapons of one room.
type Arsenal struct {
	Setup
	// tick is the last that has ended, and serial counts the shots.
	tick, serial uint64
	// ready holds the tick from which a weapon that is cooling down may fire.
	ready       map[trigger]uint64
	history     history
	projectiles []projectile
}

type trigger struct {
	shooter world.Node
	weapon  int
}

// Aim is one pull of a trigger.
type Aim struct {
	// Weapon is a place in the project's list.
	Weapon  int
	Shooter world.Node
	// Player is empty if nobody controls the shooter.
	Player string
	// Yaw is from +Z toward +X, and Pitch is upward.
	Yaw, Pitch float64
	// View is the tick at which the player saw the others, or 0 for the present.
	View uint64
}

// New returns an arsenal, or an error if a weapon's prefab does not load.
func New(setup Setup) (*Arsenal, error) {
	for _, weapon := range setup.Settings.Weapons {
		if weapon.Prefab == "" {
			continue
		}
		if _, err := setup.Stage.Prefab(weapon.Prefab); err != nil {
			return nil, fmt.Errorf("the prefab of the weapon %s: %w", value.String(weapon.ID), err)
		}
	}
	made := &Arsenal{Setup: setup, ready: map[trigger]uint64{}}
	made.history = history{world: setup.World, frames: make([][]sighting, made.ticks(setup.Settings.MaxRewind)+1), targets: map[world.Node]*target{}}
	return made, nil
}

// ticks returns how many it takes for a time to pass.
func (a *Arsenal) ticks(seconds float64) uint64 {
	const rounding = 1e-6
	return uint64(math.Ceil(max(seconds*float64(a.TickRate)-rounding, 0)))
}

// Fire shoots, unless there is a reason why not. A hitscan shot has been reported when it returns.
func (a *Arsenal) Fire(aim Aim) (reason string, err error) {
	weapon, pulled := &a.Settings.Weapons[aim.Weapon], trigger{aim.Shooter, aim.Weapon}
	switch {
	case a.history.isDead(aim.Shooter):
		return reasonDead, nil
	case a.tick < a.ready[pulled]:
		return ReasonRate, nil
	case weapon.Projectile && len(a.projectiles) >= maxProjectiles:
		return ReasonTooMany, nil
	}
	a.ready[pulled] = a.tick + max(a.ticks(weapon.Cooldown), 1)
	a.serial++
	shared := a.World.Table()
	from, direction, carrier := muzzle(shared, &aim, weapon.Offset), aim.direction(), shared.Carrier(aim.Shooter.Index)
	shot := Shot{
		Serial: a.serial, Weapon: aim.Weapon, Shooter: aim.Shooter, Player: aim.Player, Fired: true,
		From: from, To: from.Add(direction.Scale(weapon.Range)), Carrier: carrier, centre: shared.Frames.List[carrier].Center,
	}
	if weapon.Projectile {
		a.projectiles = append(a.projectiles, projectile{shot: shot, position: from, velocity: direction.Scale(weapon.Speed)})
	} else {
		options := a.passing(aim.Shooter).With("poses", a.history.posesAt(aim.View, a.tick))
		hit, err := a.cast("raycast", value.Vector(from), value.Vector(direction), value.Number(weapon.Range), options)
		if err != nil {
			return "", err
		}
		shot.land(hit, weapon)
	}
	a.Report(&shot)
	return "", nil
}

// passing returns the options of a cast that goes through a shooter and the dead.
func (a *Arsenal) passing(shooter world.Node) value.Value {
	var ignored []value.Value
	for _, node := range append(slices.Clip(a.history.dead), shooter) {
		if a.World.Alive(node) {
			ignored = append(ignored, value.NodeRef(node))
		}
	}
	return value.Table(value.Named("ignore", value.List(ignored...)), value.Named("ignoreChildren", value.Bool(true)))
}

// cast returns what a query of physics hits, or nil.
func (a *Arsenal) cast(function string, arguments ...value.Value) (value.Value, error) {
	results, err := a.Plugins.Call(&wire.Call{Function: function, Arguments: arguments}).Unpack()
	if err != nil || len(results) == 0 {
		return value.Value{}, err
	}
	return results[0], nil
}

// Track makes a node one that shots meet where their shooter saw it, or pass through while it is not alive.
func (a *Arsenal) Track(node world.Node, alive bool) {
	a.history.track(node, alive, a.tick)
}

// Forget undoes Track.
func (a *Arsenal) Forget(node world.Node) {
	a.history.forget(node)
}

// EndTick flies the projectiles over the tick that physics has just solved, and notes where the targets are.
func (a *Arsenal) EndTick(tick uint64) {
	a.tick = tick
	if len(a.Settings.Weapons) == 0 {
		return
	}
	maps.DeleteFunc(a.ready, func(_ trigger, from uint64) bool { return from <= tick })
	a.history.record(tick)
	a.flyProjectiles()
}
