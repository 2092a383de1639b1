package animation

import (
	"errors"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// socket holds a node to a bone of another's model.
type socket struct {
	node, owner world.Node
	bone        string
	offset      geom.Transform
	// round is the last in which it was placed.
	round uint64
}

// sockets is every socket, in the order attached.
type sockets struct {
	list   []*socket
	byNode map[world.Node]*socket
	round  uint64
}

// leader returns the node whose pose gives another's.
func (s *System) leader(node world.Node) world.Node {
	if held := s.sockets.byNode[node]; held != nil && s.World.Alive(held.owner) {
		return held.owner
	}
	return s.World.Parent(node)
}

func (s *System) attach(wanted socket) error {
	for above, depth := wanted.owner, 0; !above.IsZero(); above, depth = s.leader(above), depth+1 {
		if above == wanted.node || depth > 2*world.MaxDepth {
			return errors.New("a node cannot follow a bone of its own, or of a node that follows it")
		}
	}
	held := s.sockets.byNode[wanted.node]
	if held == nil {
		held = &socket{}
		s.sockets.list, s.sockets.byNode[wanted.node] = append(s.sockets.list, held), held
	}
	*held = wanted
	return nil
}

func (s *System) detach(node world.Node) {
	if held := s.sockets.byNode[node]; held != nil {
		held.owner = world.Node{}
	}
}

// Holding reports whether any node is attached to a bone.
func (s *System) Holding() bool {
	return len(s.sockets.list) > 0
}

// PlaceSockets moves each attached node to its bone, as the owner is now shown.
func (s *System) PlaceSockets() {
	s.sockets.list = slices.DeleteFunc(s.sockets.list, func(held *socket) bool {
		over := !s.World.Alive(held.node) || !s.World.Alive(held.owner)
		if over {
			delete(s.sockets.byNode, held.node)
		}
		return over
	})
	s.sockets.round++
	for _, held := range s.sockets.list {
		s.place(held)
	}
}

// placeAbove places the sockets at and above a node.
func (s *System) placeAbove(node world.Node) {
	for ; !node.IsZero(); node = s.World.Parent(node) {
		if held := s.sockets.byNode[node]; held != nil {
			s.place(held)
		}
	}
}

func (s *System) place(held *socket) {
	if held.round == s.sockets.round {
		return
	}
	held.round = s.sockets.round
	parent := s.World.Parent(held.node)
	s.placeAbove(held.owner)
	s.placeAbove(parent)
	owner, err := s.animate(held.owner, modelPath(s.World.Record(held.owner)))
	if err != nil {
		held.owner = world.Node{}
		return
	}
	bone, err := owner.findBone(held.bone)
	if err != nil {
		return // The owner's model has changed, and may change back.
	}
	shared := s.World.Table()
	placed := shared.ShownWorld(held.owner.Index).Compose(s.bench.bone(owner, bone))
	placed.Scale = geom.V(1, 1, 1)
	if placed = placed.Compose(held.offset); !parent.IsZero() {
		placed = shared.ShownWorld(parent.Index).Relative(placed)
	}
	if placed.Position.Sane() && placed.Rotation.Sane() {
		s.World.SetPosition(held.node, placed.Position)
		s.World.SetAngles(held.node, placed.Rotation.Angles())
	}
}
