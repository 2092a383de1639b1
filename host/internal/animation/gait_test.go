package animation_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/host/internal/model/modeltest"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// move takes a frame in which the arm is said to have a velocity.
func (r *rig) move(along, up float64, grounded bool) {
	r.call("updateAutoAnimation", fmt.Sprintf(`{"velocity": [%v, %v, 0], "grounded": %v}`, along, up, grounded))
	r.play(1)
}

func TestMovementPicksAClipAndDoesNotFlickerAtAThreshold(t *testing.T) {
	r := newRig(t)
	r.call("enableAutoAnimation", "")
	for _, step := range []struct {
		along, up float64
		grounded  bool
		want      string
	}{
		{0, 0, true, "Idle"}, {2, 0, true, "Walk"}, {4.2, 0, true, "Walk"}, {4.5, 0, true, "Run"}, {3.8, 0, true, "Run"}, {3.5, 0, true, "Walk"},
		{2, -0.5, false, "Walk"}, {2, 5, false, "Jump"}, {2, 0.1, false, "Jump"}, {2, -0.1, false, "Fall"}, {0, 0, true, "Idle"},
	} {
		r.move(step.along, step.up, step.grounded)
		r.wantClip(step.want)
	}
	for range 70 {
		r.move(0, 5, false)
	}
	r.wantTime(1)
	r.wantFinished()
}

func TestStepsKeepPaceWithTheGroundAndTheirFootAcrossClips(t *testing.T) {
	r := newRig(t)
	r.call("enableAutoAnimation", "")
	for range 20 {
		r.move(3, 0, true)
	}
	r.wantTime(0.5)
	r.move(6, 0, true)
	r.wantTime(0.25 + 1.0/60)
}

func TestAChosenClipPlaysToItsEndBeforeMovementPicksAgain(t *testing.T) {
	r := newRig(t)
	r.call("enableAutoAnimation", "")
	r.call("playAnimation", `"bend", {"loop": false}`)
	r.play(60)
	r.wantFinished("bend")
	r.play(1)
	r.wantClip("Idle")
}

func TestANodeWithNoBodyGoesByItsChangeOfPlaceButNotByALeap(t *testing.T) {
	r := newRig(t)
	r.call("enableAutoAnimation", "")
	r.play(1)
	r.World.SetPosition(r.arm, geom.Vec3{Z: 50})
	r.play(1)
	r.wantClip("Idle")
	for frame := range 30 {
		r.World.SetPosition(r.arm, geom.V(0.1*float64(frame), 0, 50))
		r.play(1)
	}
	r.wantClip("Run")
	r.play(30)
	r.wantClip("Idle")
}

func TestAMissingClipHasAStandInAndAModelWithNoneIsRefused(t *testing.T) {
	without := func(names ...string) *rig {
		r, document := newRig(t), modeltest.Arm()
		document.Animations = slices.DeleteFunc(document.Animations, func(clip *gltf.Animation) bool { return slices.Contains(names, clip.Name) })
		r.save(document)
		return r
	}
	r := without("Walk", "WalkBack", "Fall")
	r.call("enableAutoAnimation", `{"idle": "bend"}`)
	r.wantClip("bend")
	r.move(2, 0, true)
	r.wantClip("Run")
	r.move(2, -5, false)
	r.wantClip("Jump")

	r = without("Idle", "Walk", "WalkBack", "Run", "Jump", "Fall")
	if _, err := r.try(r.arm, "enableAutoAnimation"); err == nil || !strings.Contains(err.Error(), "say which") {
		t.Errorf("got %v", err)
	}
}
