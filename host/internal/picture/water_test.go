package picture

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func TestWaterAndBodiesRideTheirNodeAsItIsShown(t *testing.T) {
	e := newEasel(t)
	planet := e.create(world.Node{}, geom.Vec3{X: 1e8})
	e.publish("sea", &item.Water{Node: planet, Radius: 5, Visibility: 9})
	e.publish("air", &item.Celestial{Node: planet, Radius: 5})
	e.world.BeginFrame()
	e.world.BeginTick()
	e.world.ApplyPlacements([]wire.Placement{{Node: planet, Position: geom.Vec3{X: 1e8 + 8}, Rotation: geom.NoRotation()}})
	e.world.SetBlend(0.25)
	frame := e.paint()
	shown := geom.Vec3{X: 1e8 + 2}
	if len(frame.Waters) != 1 || len(frame.Bodies) != 1 || frame.Waters[0].Position != shown || frame.Bodies[0].Position != shown || frame.Ticks != 0.25 {
		t.Errorf("at tick %v the waters are %v and the bodies %v", frame.Ticks, frame.Waters, frame.Bodies)
	}
	e.publish("sea", nil)
	if frame = e.paint(); len(frame.Waters) != 0 || len(frame.Bodies) != 1 {
		t.Errorf("with the sea withdrawn the waters are %v and the bodies %v", frame.Waters, frame.Bodies)
	}
}
