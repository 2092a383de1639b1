package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/combat"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// fireAction is the name under which the scene script hears of a refused shot.
const fireAction = "fire"

func (r *Referee) fire(call *scripts.RoomCall) ([]value.Value, error) {
	weapon, err := r.weaponWithID(call.Argument(0))
	if err != nil {
		return nil, err
	}
	if !r.game.World().Alive(call.Caller) || !r.controllable(call.Caller) {
		return nil, errors.New("only an object that can be controlled fires")
	}
	facing := r.game.World().Table().World(call.Caller.Index).Rotation.Rotate(geom.V(0, 0, -1))
	aim := combat.Aim{Weapon: weapon, Shooter: call.Caller, Yaw: geom.Atan2(facing.X, facing.Z), Pitch: geom.Asin(min(max(facing.Y, -1), 1))}
	player := r.controllers[call.Caller]
	if player != nil {
		aim.Player = player.ID
	}
	if player != nil && player.Steer.Flags&protocol.SteerCommanded != 0 {
		aim.Yaw, aim.Pitch, aim.View = player.Steer.AimYaw, player.Steer.AimPitch, player.View
	}
	reason, err := r.arsenal.Fire(aim)
	if err != nil {
		return nil, err
	}
	if reason != "" && player != nil {
		r.refuseAction(player, fireAction, reason)
	}
	return outcome(reason)
}

func (r *Referee) weaponWithID(id value.Value) (int, error) {
	if place := slices.IndexFunc(r.settings.Weapons, func(weapon project.Weapon) bool { return weapon.ID == id.Text() }); place >= 0 {
		return place, nil
	}
	var ids []string
	for _, weapon := range r.settings.Weapons {
		ids = append(ids, weapon.ID)
	}
	return 0, fmt.Errorf("there is no weapon %s%s; declare it as a [[multiplayer.weapon]] in %s", id, decl.DidYouMean(id.Text(), ids), project.ConfigName)
}

// report deals a shot's damage, and tells the scripts of every side.
func (r *Referee) report(shot *combat.Shot) {
	if shot.Landed {
		r.wound(shot)
	}
	r.callShotHooks(shot)
	r.outbox.add("", &packet.Message{Topic: packet.TopicShot, Data: shot.Pack()})
}

// wound drains the shield and then the health of what was hit, or of the nearest node above it that has health.
// It leaves in the shot how much they lost.
func (r *Referee) wound(shot *combat.Shot) {
	nodes, damage := r.game.World(), shot.Damage
	shot.Damage = 0
	for node := shot.Target; nodes.Alive(node); node = nodes.Parent(node) {
		state := r.facts.get(subject{kind: kindAvatar, node: node})
		if state.Get("health").Kind() != value.KindNumber {
			continue
		}
		health, shield := state.Get("health").Number(), state.Get("shield").Number()
		absorbed := min(max(shield, 0), damage)
		lost := min(max(health, 0), damage-absorbed)
		if absorbed > 0 {
			state = state.With("shield", value.Number(shield-absorbed))
		}
		r.keepAvatar(node, state.With("health", value.Number(health-lost)))
		shot.Target, shot.Damage, shot.Killed = node, absorbed+lost, health > 0 && lost == health
		shot.Victim, _ = r.facts.controllerOf(node)
		return
	}
}
