package adapter

import (
	"errors"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/navigation"
)

// maxMeshes is how many sizes of agent have their tiles kept, unless more than that are walking.
const maxMeshes = 8

// scenery is the static world, and the meshes that are made of it.
type scenery struct {
	engine *sdk.Engine
	// meshes has the one that was last asked for at its end.
	meshes []*sizedMesh
	// footprints holds the nodes with static bodies. Those suspected may have changed since physics was asked.
	footprints map[sdk.Node]sdk.Footprint
	suspected  map[sdk.Node]bool
	// published is in order of slot and key.
	published []*published

	statics   sdk.Statics
	suspects  []sdk.Node
	answers   []sdk.Footprint
	sampler   sampler
	complaint string
}

// A sizedMesh is the mesh for one size of agent, and its source.
type sizedMesh struct {
	*navigation.Mesh
	scenery  *scenery
	measures measures
	// walkers counts the orders that use it.
	walkers int
}

var _ sdk.Watcher = (*Plugin)(nil)

// NodeChanged implements sdk.Watcher.
func (p *Plugin) NodeChanged(node sdk.Node, change sdk.Change) {
	const reshaping = sdk.Added | sdk.RecordChanged | sdk.Reparented | sdk.Scaled
	if _, static := p.scenery.footprints[node]; change&reshaping != 0 || static && change&(sdk.Moved|sdk.Turned) != 0 {
		p.scenery.suspected[node] = true
	}
	if known := p.orders.byNode[node]; known != nil && change&reshaping != 0 {
		known.measured = false
	}
}

// NodeRemoved implements sdk.Watcher.
func (p *Plugin) NodeRemoved(node sdk.Node) {
	s := &p.scenery
	s.place(node, sdk.Footprint{})
	delete(s.suspected, node)
	if known := p.orders.byNode[node]; known != nil {
		known.measured = false
	}
}

func (s *scenery) place(node sdk.Node, now sdk.Footprint) {
	before := s.footprints[node]
	if before == now {
		return
	}
	if delete(s.footprints, node); before.Stamp != 0 {
		s.invalidate(before.Bounds)
	}
	if now.Stamp != 0 && now.Bounds.Min.Sane() && now.Bounds.Max.Sane() {
		s.footprints[node] = now
		s.invalidate(now.Bounds)
	}
}

func (s *scenery) invalidate(box geom.AABB) {
	for _, mesh := range s.meshes {
		mesh.Invalidate(box)
	}
}

// refresh drops the tiles under all that has changed. It comes before any use of a mesh.
func (s *scenery) refresh() {
	for _, each := range s.published {
		s.follow(each)
	}
	if len(s.suspected) == 0 {
		return
	}
	// The same tiles are dropped in any order.
	s.suspects = slices.AppendSeq(s.suspects[:0], maps.Keys(s.suspected))
	s.answers = slices.Grow(s.answers[:0], len(s.suspects))[:len(s.suspects)]
	if !s.check(s.engine.Footprints(physicsSlot, s.suspects, s.answers)) {
		clear(s.answers)
	}
	for index, node := range s.suspects {
		s.place(node, s.answers[index])
	}
	clear(s.suspected)
}

// check reports whether a question was answered. An empty slot is no fault: a project may do without physics.
func (s *scenery) check(err error) bool {
	if err != nil && !errors.Is(err, sdk.ErrNoPlugin) && err.Error() != s.complaint {
		s.complaint = err.Error()
		s.engine.Log().Error("part of the world is missing from the navigation mesh: " + s.complaint)
	}
	return err == nil
}

func (s *scenery) meshFor(wanted measures) *sizedMesh {
	var found *sizedMesh
	if place := slices.IndexFunc(s.meshes, func(each *sizedMesh) bool { return each.measures == wanted }); place >= 0 {
		found = s.meshes[place]
		s.meshes = slices.Delete(s.meshes, place, place+1)
	} else {
		found = &sizedMesh{scenery: s, measures: wanted}
		found.Mesh = navigation.NewMesh(wanted.agent(), found)
	}
	s.meshes = append(s.meshes, found)
	if len(s.meshes) > maxMeshes {
		if spare := slices.IndexFunc(s.meshes, func(each *sizedMesh) bool { return each.walkers == 0 }); spare < len(s.meshes)-1 && spare >= 0 {
			s.meshes = slices.Delete(s.meshes, spare, spare+1)
		}
	}
	return found
}

// Gather implements navigation.Source.
func (m *sizedMesh) Gather(box geom.AABB, into *navigation.Raster) {
	s, passes := m.scenery, uint64(m.measures.Passes)
	s.check(s.engine.Statics(physicsSlot, sdk.StaticQuery{Box: box, Passes: passes}, &s.statics))
	for _, solid := range s.statics.Solids {
		switch half := solid.HalfExtents; solid.Kind {
		case sdk.SolidBox:
			into.Box(solid.Offset, solid.Rotation, half)
		case sdk.SolidSphere, sdk.SolidCapsule:
			into.Round(solid.Offset, solid.Rotation, half.X, max(half.Y-half.X, 0))
		case sdk.SolidHull:
			navigation.Hull(into, solid.Offset, solid.Rotation, s.statics.Triangles[solid.Triangles.From:solid.Triangles.To])
		}
	}
	for _, triangle := range s.statics.Sheets {
		into.Sheet(triangle)
	}
	for _, each := range s.published {
		switch {
		case !each.present || passes&(1<<each.layer) != 0 || !each.pose.toWorld(each.bounds).Overlaps(box):
		case each.field != nil:
			s.check(s.sampler.gather(s.engine, each, box, into))
		default:
			each.gatherObstacles(box, into)
		}
	}
}
