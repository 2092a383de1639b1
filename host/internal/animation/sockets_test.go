package animation_test

import (
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func (r *rig) wantNode(node world.Node, want geom.Vec3) {
	r.t.Helper()
	r.wantNear("the node", r.World.Table().ShownWorld(node.Index).Position, want)
}

func TestASocketFollowsItsBoneWhateverItsParentAndKeepsItsScale(t *testing.T) {
	r := newRig(t)
	parent := r.add(world.Node{})
	torch := r.add(parent)
	r.World.SetPosition(parent, geom.V(7, 8, 9))
	r.World.SetAngles(parent, geom.Angles{Pitch: 1})
	r.World.SetPosition(r.arm, geom.Vec3{X: 10})
	r.World.SetAngles(r.arm, geom.Angles{Yaw: math.Pi / 2})
	r.World.SetScale(r.arm, geom.V(2, 2, 2))
	r.check(r.attachToHand(torch, r.arm, `"offset": [0, 0.5, 0]`))
	r.play(1)
	r.wantNode(torch, geom.V(10, 4.5, 0))

	r.call("playAnimation", `"bend", {"loop": false}`)
	r.play(60)
	r.wantNode(torch, geom.V(10, 2, -2.5))
	shown := r.World.Table().ShownWorld(torch.Index)
	r.wantNear("its up", shown.Rotation.Rotate(geom.Vec3{Y: 1}), geom.Vec3{Z: -1})
	r.wantNear("its scale", shown.Scale, geom.V(1, 1, 1))

	_, err := r.try(torch, "detachFromBone")
	r.check(err)
	r.call("stopAnimation", "")
	r.play(1)
	r.wantNode(torch, geom.V(10, 2, -2.5))
}

func TestAChainOfSocketsIsPlacedInOneFrameAndARingIsRefused(t *testing.T) {
	r := newRig(t)
	second, third := r.addArm(world.Node{}), r.addArm(world.Node{})
	r.check(r.attachToHand(third, second, ""))
	r.check(r.attachToHand(second, r.arm, ""))
	r.play(1)
	r.wantNode(third, geom.Vec3{Y: 4})
	for _, owner := range []world.Node{r.arm, third, r.addArm(r.arm)} {
		if r.attachToHand(r.arm, owner, "") == nil {
			t.Errorf("the arm may follow %v", owner)
		}
	}
	r.World.Destroy(second)
	if r.play(1); r.Holding() {
		t.Error("a socket outlives its node or its owner")
	}
	r.wantNode(third, geom.Vec3{Y: 4})
}
