package player

import (
	"fmt"
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	// steepest is a little short of straight up, where yaw would be lost.
	steepest = 1.57
	// boomPitch, in radians, is how a boom looks down unless it is told otherwise.
	boomPitch = -0.3
	// boomRadius, in metres, keeps the near plane out of a wall.
	boomRadius = 0.25
	// boomRecovery is how fast a shortened boom grows back, as a share of what is missing each second. It shortens at once.
	boomRecovery = 6
)

// rig is one CameraRig, and where the player has turned it.
type rig struct {
	node                          world.Node
	mode, targetName              string
	offset                        geom.Vec3
	distance                      float64
	restPitch, minPitch, maxPitch float64
	collide                       bool

	target world.Node
	// searched says that no node has had the target's name since one was last looked for.
	searched, warned bool
	// followed is whom it followed in the last frame, and baseYaw the yaw that look was added to.
	followed world.Node
	baseYaw  float64
	// turn and tilt are all the look so far, in radians.
	turn, tilt float64
	// lacking is by how much the boom is shortened.
	lacking float64
}

func (r *rig) read(fields decl.Values) {
	if name := fields.Get("target").Text(); name != r.targetName {
		r.targetName, r.target, r.searched, r.warned = name, world.Node{}, false, false
	}
	r.mode, r.offset, r.collide = fields.Get("mode").Text(), fields.Get("offset").Vector(), fields.Get("collide").Bool()
	r.distance, r.restPitch = fields.Get("distance").Number(), fields.Get("pitch").Number()
	r.minPitch, r.maxPitch = fields.Get("minPitch").Number(), fields.Get("maxPitch").Number()
	if r.mode == thirdPerson && !fields.Has("pitch") {
		r.restPitch = boomPitch
	}
}

// MoveCameras puts each rig where its target is drawn. Only the active camera takes the look that Read found.
func (p *Player) MoveCameras(seconds float64) {
	p.catchUp()
	for _, follower := range p.ordered {
		if !p.active(follower.node) || !p.findTarget(follower) {
			continue
		}
		if follower.node == p.World.Table().Camera {
			p.look(follower)
		}
		p.place(follower, seconds)
	}
}

func (p *Player) findTarget(r *rig) (found bool) {
	switch {
	case r.targetName == "":
		r.target = p.World.Parent(r.node)
	case !r.target.IsZero() && !p.World.Alive(r.target), r.target.IsZero() && !r.searched:
		r.target, r.searched = world.Node{}, true
		for node := range p.World.Subtree(world.Node{}) {
			if node != r.node && p.World.Record(node).Name == r.targetName {
				r.target = node
				break
			}
		}
	}
	if p.Primary != nil {
		return p.preferPrimary(r)
	}
	if r.target.IsZero() && r.followed.IsZero() && !r.warned {
		r.warned = true
		p.Warn(fmt.Sprintf("the CameraRig of %s has nothing to follow: its `target` is %s; name a node, or put the camera under one",
			value.String(p.World.Record(r.node).Name), value.String(r.targetName)))
	}
	return !r.target.IsZero()
}

// preferPrimary has a rig in a room follow the player's own object, unless its target is one that no player can control.
func (p *Player) preferPrimary(r *rig) (found bool) {
	if !r.target.IsZero() {
		record := p.World.Record(r.target)
		settings, _ := record.Component(protocol.MultiplayerComponent)
		if protocol.PlacementOf(r.target, record) != protocol.PlacedControl && !settings.Get("spawnTemplate").Bool() {
			return true
		}
	}
	if primary := p.Primary(); p.World.Alive(primary) {
		r.target, r.searched = primary, false
	}
	return !r.target.IsZero()
}

func (p *Player) look(r *rig) {
	right, down := p.bus.LookDeltaX, p.bus.LookDeltaY
	if r.mode == thirdPerson {
		// Held look is for the target's script to turn it by, and the boom follows that.
		right, down = p.pointer.deltaX, p.pointer.deltaY
	}
	r.turn = geom.WrapAngle(r.turn - right*lookUnit)
	r.tilt -= down * lookUnit
}

func (p *Player) place(r *rig, seconds float64) {
	shared := p.World.Table()
	body := shared.ShownWorld(r.target.Index)
	heading := body.Rotation.Angles().Yaw
	if r.mode == firstPersonAbsolute && r.followed != r.target && !r.followed.IsZero() {
		// A new body, as after a respawn, looks the way that it faces.
		r.turn, r.tilt = 0, 0
	}
	if r.mode != firstPersonAbsolute || r.followed != r.target {
		r.baseYaw, r.followed = heading, r.target
	}
	r.tilt = min(max(r.restPitch+r.tilt, r.minPitch), r.maxPitch) - r.restPitch
	pose := geom.Identity()
	pose.Rotation = geom.Angles{Yaw: r.baseYaw + r.turn, Pitch: r.restPitch + r.tilt}.Quat()
	pose.Position = body.Position.Add(geom.Angles{Yaw: heading}.Quat().Rotate(r.offset))
	if r.mode == thirdPerson {
		back := pose.Rotation.Rotate(geom.V(0, 0, 1))
		pose.Position = pose.Position.Add(back.Scale(p.boomLength(r, pose.Position, back, seconds)))
	}
	if parent := p.World.Parent(r.node); !parent.IsZero() {
		pose = shared.ShownWorld(parent.Index).Relative(pose)
	}
	if pose.Sane() {
		p.World.SetPosition(r.node, pose.Position)
		p.World.SetAngles(r.node, pose.Rotation.Angles())
	}
}

func (p *Player) boomLength(r *rig, pivot, back geom.Vec3, seconds float64) float64 {
	if !r.collide || r.distance == 0 {
		return r.distance
	}
	blocked := r.distance - p.Sweep(pivot, back, boomRadius, r.distance, r.target)
	r.lacking = math.Max(blocked, min(r.lacking, r.distance)*geom.Exp(-boomRecovery*seconds))
	return r.distance - r.lacking
}
