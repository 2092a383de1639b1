package adapter

import (
	"iter"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// A carried node that is within this many metres of where it was, and this share of its
// frame's distance from the world's origin, has only been rounded.
const roundedBy, roundedShare = 1e-7, 1e-14

// frames keeps one of the solver's frames for each of the world's that has been ridden.
type frames struct {
	// source is nil in a world that can have none.
	source frameSource
	world  solver.Framed
	known  map[frameKey]*frame
	list   []*frame
}

// frameSource is the part of sdk.World that tells of frames.
type frameSource interface {
	Carrier(sdk.Node) sdk.Frame
	FrameAt(geom.Vec3) sdk.Frame
	ShownFrames() iter.Seq[sdk.Frame]
	ShownTransform(sdk.Node) geom.Transform
}

type frameKey struct {
	node    sdk.Node
	carries bool
}

type frame struct {
	solver.AddedFrame
	key  frameKey
	seen bool
}

func keyOf(given *sdk.Frame) frameKey {
	return frameKey{given.Node, given.Carries()}
}

// locate returns the frame that a node rides, and the node's pose in that frame's coordinates.
func (p *Plugin) locate(node sdk.Node) (solver.Frame, geom.Transform) {
	s, pose := &p.frames, p.nodes.Transform(node)
	if s.source == nil {
		return p.world.Frame(), pose
	}
	carrier := s.source.Carrier(node)
	if carrier.Node.IsZero() {
		return p.world.Frame(), pose
	}
	known := s.known[keyOf(&carrier)]
	if known == nil {
		known = &frame{AddedFrame: s.world.AddFrame(carrier.Carries()), key: keyOf(&carrier)}
		s.known[known.key], s.list = known, append(s.list, known)
		p.followFrames()
	}
	pose.Position = pose.Position.Sub(carrier.Origin())
	return known.Frame(), pose
}

// placed returns a node's pose in the coordinates of its frame.
func (p *Plugin) placed(node sdk.Node) geom.Transform {
	_, pose := p.locate(node)
	return pose
}

// followFrames puts the frames where scripts see them, which during a tick is where the tick has them.
func (p *Plugin) followFrames() {
	s := &p.frames
	if len(s.list) == 0 {
		return
	}
	for _, each := range s.list {
		each.seen = false
	}
	for shown := range s.source.ShownFrames() {
		if known := s.known[keyOf(&shown)]; known != nil {
			known.seen = true
			p.check(shown.Node, known.SetOrigin(shown.Origin()))
			p.check(shown.Node, known.SetWell(physics.Well{Center: shown.Center.Sub(shown.Origin()), Mu: shown.Mu, Radius: shown.Radius}))
		}
	}
}

// dropFrames forgets those that have ended. All their riders must have left.
func (p *Plugin) dropFrames() {
	s := &p.frames
	s.list = slices.DeleteFunc(s.list, func(each *frame) bool {
		if !each.seen {
			each.Remove()
			delete(s.known, each.key)
		}
		return !each.seen
	})
}

// followFrame moves a node's body to the frame that the node now rides, and reports whether that is another.
func (p *Plugin) followFrame(node sdk.Node, known *mirror) bool {
	ridden, pose := p.locate(node)
	if ridden == known.body.Frame() {
		return false
	}
	p.check(node, known.body.Enter(ridden, known.pose(pose)))
	p.rejoin(node, known)
	return true
}

// formerOrigin returns where the coordinates of a node's frame started as the tick began.
func (p *Plugin) formerOrigin(node sdk.Node) geom.Vec3 {
	if p.frames.source == nil {
		return geom.Vec3{}
	}
	carrier := p.frames.source.Carrier(node)
	carrier.Center = carrier.From
	return carrier.Origin()
}

// worldPoint takes a point out of a body's coordinates.
func worldPoint(body solver.Body, point geom.Vec3) geom.Vec3 {
	return point.Add(body.Frame().Origin())
}

func worldPose(body solver.Body) physics.Pose {
	pose := body.Pose()
	pose.Position = worldPoint(body, pose.Position)
	return pose
}

// keepsFrame holds a jointed body back at a boundary until its whole machine is across, and for good if that is fixed to something.
func (p *Plugin) keepsFrame(body solver.Body) bool {
	s := &p.frames
	if len(s.list) == 0 || !s.world.Jointed(body) {
		return false
	}
	lies := func(member solver.Body) sdk.Node {
		return s.source.FrameAt(worldPoint(member, member.Pose().Position)).Node
	}
	reached := lies(body)
	if body.Mode() != physics.Dynamic || reached == s.source.Carrier(nodeOf(body)).Node {
		return true
	}
	members, pinned := s.world.Machine(body)
	return pinned || slices.ContainsFunc(members, func(member solver.Body) bool { return lies(member) != reached })
}

// A stance is where something that rides a node is.
type stance struct {
	frame solver.Frame
	physics.Pose
}

func (s *stance) resembles(other *stance) bool {
	if s.frame != other.frame || s.Rotation != other.Rotation {
		return false
	}
	distance := s.frame.Origin().Length()
	return s.Position == other.Position || distance > 0 && s.Position.Distance(other.Position) <= roundedBy+roundedShare*distance
}

// shownPose returns a node's pose in the world as other plugins' queries take it.
func (p *Plugin) shownPose(node sdk.Node) physics.Pose {
	if node.IsZero() {
		return physics.Pose{Rotation: geom.NoRotation()}
	}
	shown := p.nodes.Transform(node)
	if p.frames.source != nil {
		shown = p.frames.source.ShownTransform(node)
	}
	return physics.Pose{Position: shown.Position, Rotation: shown.Rotation}
}
