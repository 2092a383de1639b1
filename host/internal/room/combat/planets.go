package combat

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// planetOf returns the celestial body's frame that a node rides, or nil if it rides none that pulls it.
func planetOf(shared *table.Table, node world.Node) *wire.Frame {
	if frame := &shared.Frames.List[shared.Carrier(node.Index)]; frame.Mu > 0 {
		return frame
	}
	return nil
}

// Height returns how far a node is above the radius of its planet, or with none its Y in the world.
func Height(shared *table.Table, node world.Node) float64 {
	position := shared.World(node.Index).Position
	if planet := planetOf(shared, node); planet != nil {
		return position.Distance(planet.Center) - planet.Radius
	}
	return position.Y
}

// muzzle returns where an offset from a shooter is, when it stands upright and has turned toward its aim.
func muzzle(shared *table.Table, aim *Aim, offset geom.Vec3) geom.Vec3 {
	position := shared.World(aim.Shooter.Index).Position
	planet := planetOf(shared, aim.Shooter)
	if planet == nil || position == planet.Center {
		return position.Add(facing(aim.Yaw, 0).Rotate(offset))
	}
	upright := geom.Between(geom.V(0, 1, 0), position.Sub(planet.Center).Normalized())
	heading := upright.Inverse().Rotate(aim.direction())
	return position.Add(upright.Mul(facing(geom.Atan2(heading.X, heading.Z), 0)).Rotate(offset))
}

// facing returns the rotation of a node that looks along an aim. A node faces its -Z, so it has half a turn more of yaw.
func facing(yaw, pitch float64) geom.Quat {
	return geom.Angles{Yaw: yaw + math.Pi, Pitch: pitch}.Quat()
}

func (a *Aim) direction() geom.Vec3 {
	return facing(a.Yaw, a.Pitch).Rotate(geom.V(0, 0, -1))
}

// gravityAt returns the pull on what rides a frame, or with none the scene's gravity.
func gravityAt(shared *table.Table, carrier table.FrameID, point geom.Vec3) geom.Vec3 {
	if carrier == 0 {
		return shared.Gravity
	}
	frame := &shared.Frames.List[carrier]
	toward := frame.Center.Sub(point)
	distance := max(toward.Length(), frame.Radius)
	if pull := toward.Scale(frame.Mu / (distance * distance * distance)); pull.Sane() {
		return pull
	}
	return geom.Vec3{}
}
