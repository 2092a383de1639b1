package combat

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// history is where the bodies of the targets were after each of the last ticks.
type history struct {
	world   *world.World
	targets map[world.Node]*target
	// living and dead hold the targets in the order that they became so.
	living, dead []world.Node
	// frames is a ring, by tick.
	frames [][]sighting
}

type target struct {
	alive bool
	// since is the last tick before it was. No shot reaches it in an earlier life.
	since uint64
}

// sighting is the pose of one body of a target, from the planet that carries it if one does.
type sighting struct {
	target, body world.Node
	carrier      table.FrameID
	position     geom.Vec3
	rotation     geom.Quat
}

func (h *history) isDead(node world.Node) bool {
	known := h.targets[node]
	return known != nil && !known.alive
}

func (h *history) track(node world.Node, alive bool, tick uint64) {
	if known := h.targets[node]; known != nil && known.alive == alive {
		return
	}
	h.forget(node)
	h.targets[node] = &target{alive: alive, since: tick}
	if alive {
		h.living = append(h.living, node)
	} else {
		h.dead = append(h.dead, node)
	}
}

func (h *history) forget(node world.Node) {
	if h.targets[node] == nil {
		return
	}
	delete(h.targets, node)
	same := func(other world.Node) bool { return other == node }
	h.living, h.dead = slices.DeleteFunc(h.living, same), slices.DeleteFunc(h.dead, same)
}

func (h *history) record(tick uint64) {
	frame := &h.frames[tick%uint64(len(h.frames))]
	*frame = (*frame)[:0]
	for _, node := range h.living {
		if h.world.Alive(node) {
			*frame = h.sight(*frame, node, node)
		}
	}
}

// sight adds the bodies of a subtree, but for those of another target within it.
func (h *history) sight(frame []sighting, owner, node world.Node) []sighting {
	shared := h.world.Table()
	if shared.Identity[node.Index].Flags&table.FlagBody != 0 {
		frame = append(frame, h.present(owner, node))
	}
	for row := shared.Identity[node.Index].FirstChild; row != 0; row = shared.Identity[row].NextSibling {
		if child := shared.Node(row); h.targets[child] == nil {
			frame = h.sight(frame, owner, child)
		}
	}
	return frame
}

func (h *history) present(owner, body world.Node) sighting {
	shared := h.world.Table()
	pose, carrier := shared.World(body.Index), shared.Carrier(body.Index)
	return sighting{owner, body, carrier, pose.Position.Sub(shared.Frames.List[carrier].Center), pose.Rotation}
}

// posesAt returns raycast's `poses` for the bodies that have moved since a tick, or since the earliest that is kept.
func (h *history) posesAt(view, now uint64) value.Value {
	if view == 0 || view >= now {
		return value.List()
	}
	kept := uint64(len(h.frames))
	view = now - min(now-view, kept-1)
	var poses []value.Value
	for _, seen := range h.frames[view%kept] {
		known := h.targets[seen.target]
		if known == nil || !known.alive || known.since >= view || !h.world.Alive(seen.target) || !h.world.Alive(seen.body) || seen == h.present(seen.target, seen.body) {
			continue
		}
		angles := seen.rotation.Angles()
		poses = append(poses, value.Table(
			value.Named("node", value.NodeRef(seen.body)),
			value.Named("position", value.Vector(seen.position.Add(h.world.Table().Frames.List[seen.carrier].Center))),
			value.Named("rotation", value.Vector(geom.V(angles.Yaw, angles.Pitch, angles.Roll)))))
	}
	return value.List(poses...)
}
