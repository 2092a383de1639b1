package adapter

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

// plinth is an obstacle whose top is 2 m up.
func plinth(id uint64, x float64) item.Obstacle {
	return item.Obstacle{ID: id, Position: geom.V(x, 1, 0), Rotation: geom.NoRotation(), HalfExtents: geom.V(1, 1, 1)}
}

func TestBodySleepsOnAnObstacleUntilThatOneGoes(t *testing.T) {
	s := newStage(t)
	publish := func(solids ...item.Obstacle) {
		s.plugin.ItemChanged("scatter", "rocks", &item.Obstacles{Solids: solids})
	}
	publish(plinth(1, 9), plinth(2, 0))
	crate := s.add(`{}`, geom.V(0, 3, 0))
	s.run(120)
	s.near("height", crate.transform.Position.Y, 2.5, 0.02)
	if publish(plinth(2, 0)); !s.plugin.world.Idle() || len(s.plugin.obstacles.byBody) != 1 {
		t.Error("taking another obstacle away woke the crate, or left a body")
	}
	s.plugin.ItemChanged("scatter", "rocks", nil)
	s.run(120)
	s.near("height", crate.transform.Position.Y, 0.5, 0.02)
	if o := &s.plugin.obstacles; len(o.byBody)+len(o.sets)+len(o.carriers) > 0 {
		t.Errorf("something is left: %+v", o)
	}
}

func TestRaysOfOtherPluginsMeetOnlyTheStaticBodiesOfNodes(t *testing.T) {
	s := newStage(t)
	s.plugin.ItemChanged("scatter", "rocks", &item.Obstacles{Solids: []item.Obstacle{plinth(1, 0)}})
	s.add(`{}`, geom.V(0, 4, 0))
	s.add(`{"mode": "kinematic"}`, geom.V(0, 6, 0))
	s.add(`{"mode": "static", "trigger": true}`, geom.V(0, 8, 0))
	down, floor := geom.V(0, -1, 0), s.nodes[0].handle
	rays := []sdk.Ray{
		{Origin: geom.V(0, 10, 0), Direction: down, Reach: 20},
		{Origin: geom.V(0, -1, 0), Direction: down, Reach: 20},
		{Origin: geom.V(0, 10, 0), Direction: down, Reach: 9},
	}
	hits := make([]sdk.Hit, len(rays))
	s.plugin.CastRays(rays, hits)
	for index, want := range []sdk.Hit{{Node: floor, Distance: 10, Normal: down.Neg()}, {Node: floor, Normal: down.Neg()}, {}} {
		if hits[index] != want {
			t.Errorf("ray %d: got %v, want %v", index, hits[index], want)
		}
	}
}
