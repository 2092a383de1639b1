package physics

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// yard builds 12 blocks of crates that touch only the floor. One kinematic slab lies under
// the second and the last but one, a joint ties the third to the last, and balls bounce on all.
func (b *bench) yard() (slab *Body) {
	const blocks, side = 12, 7
	b.floor(geom.Vec3{})
	corner := func(block int) float64 { return float64(8*block - 47) }
	carrier := Definition{Mode: Kinematic}
	var tops []*Body
	for block := range blocks {
		base := 0.5
		if block == 1 || block == blocks-2 {
			base++
			carrier.Parts = append(carrier.Parts, Part{Shape: Box(geom.V(3.6, 0.5, 3.6)), Pose: at(corner(block)+3, 0.5, 3), Mass: 1, Friction: 1})
		}
		for cell := range side * side * side {
			b.add(crate(), at(corner(block)+float64(cell%side), base+float64(cell/side/side), float64(cell/side%side)))
		}
		ball := solid(Dynamic, Sphere(0.5))
		ball.Parts[0].Restitution = 0.8
		tops = append(tops, b.add(ball, at(corner(block)+2, base+side+0.2, 2)))
	}
	_, err := b.Join(tops[2], tops[blocks-1], JointDefinition{Kind: SpringJoint, Travel: Freedom{Stiffness: 0.1}})
	b.must(err)
	return b.add(carrier, Pose{})
}

// One thread solves this many contacts in several batches, and eight take them all at once.
func TestSolvingIslandsInBatchesChangesNoBit(t *testing.T) {
	const contactsPerBatch = 4096
	divided, whole := newBench(t, Options{Threads: 1}), newBench(t, Options{Threads: 8})
	for _, world := range []*bench{divided, whole} {
		world.must(world.yard().SetVelocity(geom.V(0, 0.2, 0.3), geom.Vec3{}))
		world.run(25)
	}
	for index, body := range divided.bodies {
		if stateBits(body) != stateBits(whole.bodies[index]) {
			t.Fatalf("a body is at %v in batches, and else at %v", body.center, whole.bodies[index].center)
		}
	}
	touching := 0
	for _, active := range divided.narrowphase.active {
		touching += int(active.touching)
	}
	if touching < 2*contactsPerBatch || touching > 8*contactsPerBatch {
		t.Errorf("%d contacts are not the right number to be divided by only one of the worlds", touching)
	}
}
