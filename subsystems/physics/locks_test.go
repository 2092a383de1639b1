package physics

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestPlanarBodiesStayInTheirPlanes(t *testing.T) {
	b, _ := withFloor(t)
	random := rand.New(rand.NewPCG(5, 0))
	planes := map[*Body]float64{}
	for index := range 30 {
		definition := solid(Dynamic, randomShape(random))
		definition.LockMove, definition.LockTurn = AxisZ, AxisX|AxisY
		body := b.add(definition, Pose{Position: randomVector(random, 0.2).Add(geom.Vec3{Y: 1 + 1.2*float64(index)})})
		b.must(body.Kick(randomVector(random, 1), randomVector(random, 0.1)))
		planes[body] = body.Center().Z
	}
	b.run(400)
	for body, plane := range planes {
		b.near("z", body.Center().Z, plane, 0)
		b.near("the turned z axis", body.Pose().Rotation.Rotate(geom.Vec3{Z: 1}).Z, 1, 1e-12)
		if body.Center().Y < 0.15 {
			t.Errorf("a body sank to %v", body.Center())
		}
	}
}

func TestABodyOnOneAxleHasItsInertiaAboutThatAxle(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	definition := solid(Dynamic, Box(geom.V(3, 0.3, 0.3)))
	definition.LockMove, definition.LockTurn = AllAxes, AxisX|AxisZ
	bar := b.add(definition, Pose{Rotation: geom.AxisAngle(geom.Vec3{Z: 1}, math.Pi/4)})
	b.must(bar.Kick(geom.V(1, 1, 1), geom.V(1, 1, 1)))
	b.run(30)
	along, across := 0.18/3, 9.09/3
	b.near("error in the spin", bar.Spin().Distance(geom.Vec3{Y: 2 / (along + across)}), 0, 1e-9)
	b.near("way", bar.Center().Length(), 0, 0)
}

func TestABodyLockedAtAHeightBearsAnother(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	definition := crate()
	definition.LockMove, definition.LockTurn = AxisY, AllAxes
	shelf, load := b.add(definition, Pose{}), b.add(crate(), at(0, 3, 0))
	b.run(180)
	b.near("the shelf's height", shelf.Center().Y, 0, 0)
	b.near("the load's height", load.Center().Y, 1, 0.01)
	if !b.Idle() {
		t.Error("they are still awake")
	}
}
