package adapter

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/subsystems/navigation"
)

// published is a field of ground or a set of obstacles, and where its node was last seen.
type published struct {
	slot, key string
	node      sdk.Node
	field     *item.Field
	solids    []item.Obstacle
	// bounds is in the node's space.
	bounds  geom.AABB
	layer   int
	pose    pose
	present bool
}

// A pose is a node's transform without its scale, as an item rides it.
type pose struct {
	position geom.Vec3
	rotation geom.Quat
}

func (p *pose) apply(point geom.Vec3) geom.Vec3 {
	return p.position.Add(p.rotation.Rotate(point))
}

func (p *pose) toWorld(box geom.AABB) geom.AABB {
	return box.Placed(p.position, p.rotation)
}

var _ sdk.Subscriber = (*Plugin)(nil)

// ItemChanged implements sdk.Subscriber.
func (p *Plugin) ItemChanged(slot, key string, latest item.Item) {
	s, added := &p.scenery, &published{slot: slot, key: key}
	switch latest := latest.(type) {
	case *item.Field:
		// The surface's triangles may lie a little outside the rock.
		added.node, added.field, added.bounds = latest.Node, latest, latest.Bounds.Expand(2*latest.Voxel)
		added.layer = max(layerIndex(p.engine.Layers(), latest.Layer), 0)
	case *item.Obstacles:
		added.node, added.solids = latest.Node, latest.Solids
		for index := range added.solids {
			if index == 0 {
				added.bounds = boundsOf(&added.solids[0])
			}
			added.bounds = added.bounds.Union(boundsOf(&added.solids[index]))
		}
	}
	place, known := slices.BinarySearchFunc(s.published, added, func(a, b *published) int { return cmp.Or(cmp.Compare(a.slot, b.slot), cmp.Compare(a.key, b.key)) })
	if known {
		s.replace(s.published[place], added)
		s.published = slices.Delete(s.published, place, place+1)
	}
	if added.field != nil || len(added.solids) > 0 {
		s.published = slices.Insert(s.published, place, added)
	}
}

func boundsOf(solid *item.Obstacle) geom.AABB {
	return geom.AABB{Min: solid.HalfExtents.Neg(), Max: solid.HalfExtents}.Placed(solid.Position, solid.Rotation).Expand(solid.Radius)
}

// replace drops the tiles in which two versions of an item differ. If it cannot tell, it leaves the later one to be found as new.
func (s *scenery) replace(earlier, later *published) {
	if !earlier.present {
		return
	}
	changed, known := differences(earlier, later)
	if !known {
		s.invalidate(earlier.pose.toWorld(earlier.bounds))
		return
	}
	later.pose, later.present = earlier.pose, true
	for _, box := range changed {
		s.invalidate(earlier.pose.toWorld(box))
	}
}

func differences(earlier, later *published) (boxes []geom.AABB, known bool) {
	if earlier.node != later.node || earlier.layer != later.layer || (earlier.field == nil) != (later.field == nil) {
		return nil, false
	}
	if later.field != nil {
		edits, known := later.field.Since(earlier.field)
		for _, edit := range edits {
			boxes = append(boxes, edit.Expand(2*later.field.Voxel))
		}
		return boxes, known
	}
	counts := map[item.Obstacle]int{}
	both := slices.Concat(earlier.solids, later.solids)
	for _, solid := range both {
		counts[solid]++
	}
	for index := range both {
		if counts[both[index]] == 1 {
			boxes = append(boxes, boundsOf(&both[index]))
		}
	}
	return boxes, true
}

// follow reads the pose of an item's node, since one with no body is never reported.
func (s *scenery) follow(each *published) {
	now, present := pose{rotation: geom.NoRotation()}, true
	if nodes := s.engine.World(); !each.node.IsZero() {
		transform := nodes.Transform(each.node)
		now, present = pose{transform.Position, transform.Rotation}, nodes.Enabled(each.node)
	}
	if present == each.present && (now == each.pose || !present) {
		return
	}
	if each.present {
		s.invalidate(each.pose.toWorld(each.bounds))
	}
	if each.pose, each.present = now, present; present {
		s.invalidate(now.toWorld(each.bounds))
	}
}

func (p *published) gatherObstacles(box geom.AABB, into *navigation.Raster) {
	for index := range p.solids {
		solid := &p.solids[index]
		center, reach := p.pose.apply(solid.Position), solid.HalfExtents.Length()+solid.Radius
		if !box.Expand(reach).Contains(geom.AABB{Min: center, Max: center}) {
			continue
		}
		if turn := p.pose.rotation.Mul(solid.Rotation); solid.Radius == 0 {
			into.Box(center, turn, solid.HalfExtents)
		} else {
			into.Round(center, turn, solid.Radius, solid.HalfExtents.Y)
		}
	}
}
