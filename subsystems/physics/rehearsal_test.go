package physics

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestABodyThatStepsAloneGoesWhereItWouldHaveAndMovesNoOther(t *testing.T) {
	for name, definition := range map[string]Definition{"a character": person(2), "a crate": solid(Dynamic, Box(geom.V(1, 1, 1)))} {
		t.Run(name, func(t *testing.T) {
			var worlds [2]*bench
			var movers, others [2]*Body
			for index := range worlds {
				b, _ := withFloor(t)
				b.add(solid(Static, Box(geom.V(1, 20, 20))), at(4, 0, 0))
				worlds[index], movers[index], others[index] = b, b.add(definition, at(0, 2, 0)), b.add(definition, at(-9, 9, 0))
			}
			b, aloof := worlds[0], others[0].Pose()
			var footing Footing
			for range 120 {
				for _, mover := range movers {
					b.must(mover.SetVelocity(geom.V(3, mover.Velocity().Y, 1), geom.Vec3{}))
				}
				var err error
				footing, err = movers[0].StepAlone(tick)
				b.must(err)
				worlds[1].run(1)
			}
			b.near("the distance between the twins", movers[0].Center().Distance(movers[1].Center()), 0, 0.05)
			if footing.Ground.Y < 0.99 || others[0].Pose() != aloof || movers[0].Center().X > 4 {
				t.Errorf("it stands on %v at %v, and the other is at %v", footing.Ground, movers[0].Center(), others[0].Center())
			}
		})
	}
}
