package mirror

import (
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// overlay is the writes of one pass, kept in the form that the host is sent.
// There is one entry for each thing written, however often it is.
type overlay struct {
	inTick  bool
	poses   []protocol.PoseWrite
	vectors []protocol.VectorWrite
	// posePlace and vectorPlace hold, for each row, a position in poses or vectors plus one.
	posePlace   []uint32
	vectorPlace [][protocol.PropertyAsleep + 1]uint32
}

func (o *overlay) reset(rows, hidden int, inTick bool) {
	// A worker has cleared the places of the poses that it has hidden.
	for index := hidden; index < len(o.poses); index++ {
		o.posePlace[o.poses[index].Node.Index] = 0
	}
	for index := range o.vectors {
		clear(o.vectorPlace[o.vectors[index].Node.Index][:])
	}
	o.grow(rows)
	o.inTick = inTick
	o.poses = o.poses[:0]
	o.vectors = o.vectors[:0]
}

func (o *overlay) grow(rows int) {
	if missing := rows - len(o.posePlace); missing > 0 {
		o.posePlace = append(o.posePlace, make([]uint32, missing)...)
		o.vectorPlace = append(o.vectorPlace, make([][protocol.PropertyAsleep + 1]uint32, missing)...)
	}
}

// Writes returns what the pass has written. The slices are valid until the next Begin.
func (m *Mirror) Writes() ([]protocol.PoseWrite, []protocol.VectorWrite) {
	return m.poses, m.vectors
}

func (m *Mirror) written(node value.Node, part protocol.PoseParts) *protocol.PoseWrite {
	if place := m.posePlace[node.Index]; place != 0 && m.poses[place-1].Parts&part != 0 {
		return &m.poses[place-1]
	}
	return nil
}

func (m *Mirror) poseWrite(node value.Node) *protocol.PoseWrite {
	if m.posePlace[node.Index] == 0 {
		m.poses = append(m.poses, protocol.PoseWrite{Node: node})
		m.posePlace[node.Index] = uint32(len(m.poses))
	}
	return &m.poses[m.posePlace[node.Index]-1]
}

// interpolated reports whether the node reads as it is drawn, between two ticks.
func (m *Mirror) interpolated(node value.Node) bool {
	return !m.inTick && (m.IsBody(node) || m.world.Frames.Count > 0 && m.world.Seats[node.Index].Frame != 0)
}

// Position returns the node's place in its parent's space.
func (m *Mirror) Position(node value.Node) geom.Vec3 {
	if write := m.written(node, protocol.PartPosition); write != nil {
		return write.Position
	}
	if m.interpolated(node) {
		return m.world.Shown(node.Index).Position
	}
	return m.world.Local[node.Index].Position
}

// TickPosition is Position as of the last tick, wherever the frame lies.
func (m *Mirror) TickPosition(node value.Node) geom.Vec3 {
	if write := m.written(node, protocol.PartPosition); write != nil {
		return write.Position
	}
	return m.tickPosition(node)
}

// tickPosition leaves a carried node in its frame as that is shown, which is how the host takes a position.
func (m *Mirror) tickPosition(node value.Node) geom.Vec3 {
	if m.inTick || m.world.Frames.Count == 0 {
		return m.world.Local[node.Index].Position
	}
	return m.world.Local[node.Index].Position.Sub(m.world.LocalLag(node.Index))
}

// TickAngles is Angles as of the last tick, wherever the frame lies.
func (m *Mirror) TickAngles(node value.Node) geom.Angles {
	if write := m.written(node, protocol.PartAngles); write != nil {
		return write.Angles.Canonical()
	}
	return m.tickAngles(node)
}

// EditPosition returns the position for the caller to change at once. It starts
// from the last tick's, so that setting one axis does not wind the others back.
func (m *Mirror) EditPosition(node value.Node) *geom.Vec3 {
	write := m.poseWrite(node)
	if write.Parts&protocol.PartPosition == 0 {
		write.Parts |= protocol.PartPosition
		write.Position = m.tickPosition(node)
	}
	return &write.Position
}

// Angles returns the node's rotation in its parent's space, in canonical angles.
func (m *Mirror) Angles(node value.Node) geom.Angles {
	if write := m.written(node, protocol.PartAngles); write != nil {
		return write.Angles.Canonical()
	}
	if m.interpolated(node) {
		if shown := m.world.Shown(node.Index).Rotation; shown != m.world.Local[node.Index].Rotation {
			return shown.Angles()
		}
	}
	return m.tickAngles(node)
}

// StoredAngles returns Angles in place, to be read only, or nil where they would have to be worked out.
func (m *Mirror) StoredAngles(node value.Node) *geom.Angles {
	if m.posePlace[node.Index] != 0 || m.world.Identity[node.Index].Flags&(table.FlagAngles|table.FlagBody) != table.FlagAngles {
		return nil
	}
	return &m.world.Angles[node.Index]
}

func (m *Mirror) tickAngles(node value.Node) geom.Angles {
	if m.shared(node, table.FlagAngles) {
		return m.world.Angles[node.Index]
	}
	return m.world.Local[node.Index].Rotation.Angles()
}

// EditAngles is to Angles what EditPosition is to Position.
func (m *Mirror) EditAngles(node value.Node) *geom.Angles {
	write := m.poseWrite(node)
	switch {
	case write.Parts&protocol.PartAngles != 0:
		write.Angles = write.Angles.Canonical()
	case m.shared(node, table.FlagAngles):
		write.Angles = m.world.Angles[node.Index]
	default:
		write.Angles = m.tickAngles(node)
	}
	write.Parts |= protocol.PartAngles
	return &write.Angles
}

// Rotation returns the node's rotation in its parent's space.
func (m *Mirror) Rotation(node value.Node) geom.Quat {
	if write := m.written(node, protocol.PartAngles); write != nil {
		return write.Angles.Quat()
	}
	if m.interpolated(node) {
		return m.world.Shown(node.Index).Rotation
	}
	return m.world.Local[node.Index].Rotation
}

// World returns the node's pose in world space.
func (m *Mirror) World(node value.Node) geom.Transform {
	local := geom.Transform{Position: m.Position(node), Rotation: m.Rotation(node), Scale: m.Vector(node, protocol.PropertyScale)}
	if parent := m.Parent(node); !parent.IsZero() {
		return m.World(parent).Compose(local)
	}
	return local
}

// Space returns the pose in the world of the space that the node's own pose is in.
func (m *Mirror) Space(node value.Node) geom.Transform {
	if parent := m.Parent(node); !parent.IsZero() {
		return m.World(parent)
	}
	return geom.Identity()
}

// Motion returns a body's state as the last tick left it, without this pass's writes.
func (m *Mirror) Motion(node value.Node) *wire.Motion {
	return &m.world.Motion[node.Index]
}

// Vector returns one of the node's properties.
func (m *Mirror) Vector(node value.Node, property protocol.Property) geom.Vec3 {
	if place := m.vectorPlace[node.Index][property]; place != 0 {
		return m.vectors[place-1].Vector
	}
	switch property {
	case protocol.PropertyScale:
		return m.world.Local[node.Index].Scale
	case protocol.PropertyVelocity:
		return m.Motion(node).Velocity
	case protocol.PropertyAngularVelocity:
		return m.Motion(node).AngularVelocity
	case protocol.PropertyAsleep:
		if m.Motion(node).Flags&wire.BodyAsleep != 0 {
			return geom.Vec3{X: 1}
		}
	}
	return geom.Vec3{}
}

// EditVector returns one of the node's properties for the caller to change at once.
func (m *Mirror) EditVector(node value.Node, property protocol.Property) *geom.Vec3 {
	place := &m.vectorPlace[node.Index][property]
	if *place == 0 {
		m.vectors = append(m.vectors, protocol.VectorWrite{Node: node, Property: property, Vector: m.Vector(node, property)})
		*place = uint32(len(m.vectors))
	}
	return &m.vectors[*place-1].Vector
}
