package animation_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/model/modeltest"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func TestEachInterpolationPassesThroughItsKeysInItsOwnWay(t *testing.T) {
	r := newRig(t)
	for _, seconds := range []float64{0, 0.25, 0.5, 0.9, 1} {
		at := func(clip string) {
			r.call("playAnimation", fmt.Sprintf(`%q, {"time": %v, "fade": 0, "loop": false}`, clip, seconds))
		}
		at("slide")
		r.wantBone("Flag", -2, 2*seconds)
		at("hop")
		r.wantBone("Flag", -2, 2*math.Floor(seconds+0.5))
		at("ease")
		r.wantBone("Flag", -2, 4*seconds-2*seconds*seconds)
		at("bend")
		r.wantBone("Hand", math.Sin(seconds*math.Pi/2), 1+math.Cos(seconds*math.Pi/2))
		r.wantBone("Flag", -2, 0)
	}
}

func TestAClipThatDoesNotLoopFinishesOnceOnTimeAndHoldsItsPose(t *testing.T) {
	r := newRig(t)
	for speed, end := range map[int]float64{2: 2, -2: 0} {
		r.call("playAnimation", fmt.Sprintf(`"slide", {"loop": false, "speed": %d, "fade": 0}`, speed))
		r.play(29)
		r.wantFinished()
		r.play(1)
		r.wantFinished("slide")
		r.play(60)
		r.wantFinished()
		r.wantBone("Flag", -2, end)
		if r.wantClip("slide"); r.call("isAnimationPlaying", "").Bool() {
			t.Error("a finished clip is playing")
		}
	}
}

func TestALoopWrapsAndGoesOnWhenItIsAskedForAgain(t *testing.T) {
	r := newRig(t)
	for range 75 {
		r.call("playAnimation", `"slide"`)
		r.play(1)
	}
	r.wantTime(0.25)
	r.call("setAnimationSpeed", "-1")
	r.play(30)
	r.wantTime(0.75)
	r.wantFinished()
}

func TestAPausedOrDisabledNodeHoldsStill(t *testing.T) {
	r := newRig(t)
	r.call("playAnimation", `"slide"`)
	r.call("pauseAnimation", "")
	r.play(10)
	r.call("resumeAnimation", "")
	r.play(15)
	r.World.SetFlag(r.arm, table.FlagEnabled, false)
	r.play(10)
	r.wantTime(0.25)
}

func TestAFadeBlendsClipsThatBothGoOn(t *testing.T) {
	r := newRig(t)
	r.call("playAnimation", `"slide", {"loop": false, "time": 0.5}`)
	r.call("playAnimation", `"bend", {"fade": 1}`)
	r.wantBone("Flag", -2, 1)
	r.play(15)
	r.wantBone("Flag", -2, 1.5*0.75)
	r.wantBone("Hand", math.Sin(math.Pi/32), 1+math.Cos(math.Pi/32))

	// A third clip starts from the blend, with no jump.
	r.call("playAnimation", `"Idle", {"fade": 0.5}`)
	r.wantBone("Flag", -2, 1.5*0.75)
	r.play(31)
	r.wantBone("Flag", -2, 0)
	r.wantFinished()
}

func TestStoppingFadesToTheModelAtRest(t *testing.T) {
	r := newRig(t)
	r.call("playAnimation", `"slide", {"time": 1, "loop": false}`)
	r.call("stopAnimation", "0.5")
	r.play(15)
	r.wantBone("Flag", -2, 1)
	if r.play(16); r.stance() != nil {
		t.Error("a model at rest is still posed")
	}
}

func TestAScriptsMorphWinsOverTheClipsUntilItIsGivenBack(t *testing.T) {
	r := newRig(t)
	r.call("playAnimation", `"unfurl", {"time": 0.25}`)
	for _, step := range []struct {
		arguments string
		want      float32
	}{{`"wide", 1`, 1}, {`"wide"`, 0.25}} {
		r.call("setMorph", step.arguments)
		if _, weights := r.stance().Strike(); weights[0][0] != step.want {
			t.Errorf("after setMorph(%s) the weights are %v", step.arguments, weights)
		}
	}
}

func TestAnUnknownNameIsRefusedWithTheKnownOnes(t *testing.T) {
	r := newRig(t)
	for method, want := range map[string]string{"playAnimation": "bend, slide", "getBonePose": "Elbow, Hand", "setMorph": "it has wide"} {
		if _, err := r.try(r.arm, method, value.String("nothing")); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), armPath) {
			t.Errorf("%s: %v", method, err)
		}
	}
}

func TestAnAnimatorIsObeyedWhenItChangesAndItsFaultIsLoggedOnce(t *testing.T) {
	r := newRig(t)
	r.set(r.arm, component.AnimatorName, `"time": 0.25`)
	r.play(15)
	r.wantClip("bend")
	r.set(r.arm, component.AnimatorName, `"time": 0.25, "speed": 0.5`)
	r.play(30)
	r.wantTime(0.75)

	r.call("playAnimation", `"slide"`)
	r.set(r.arm, component.MeshName, `"model": "arm.glb", "castShadow": false`)
	r.play(1)
	r.wantClip("slide")

	for _, node := range []world.Node{r.arm, r.addArm(world.Node{})} {
		r.set(node, component.AnimatorName, `"clip": "slid"`)
	}
	if r.play(2); len(r.faults) != 1 || !strings.Contains(r.faults[0], "did you mean") {
		t.Errorf("the faults are %q", r.faults)
	}
}

func TestANewNodeInAnOldRowStartsAtRest(t *testing.T) {
	r := newRig(t)
	r.call("playAnimation", `"slide", {"loop": false}`)
	r.World.Destroy(r.arm)
	r.World.BeginFrame()
	r.arm = r.addArm(world.Node{})
	if r.stance() != nil {
		t.Error("it has a pose")
	}
	r.play(61)
	r.wantClip("")
	r.wantFinished()
}

func TestClipsGoOnByNameInASavedModel(t *testing.T) {
	r := newRig(t)
	r.check(r.Models.Watch())
	r.call("playAnimation", `"bend"`)
	r.call("playAnimation", `"slide", {"time": 0.5, "fade": 0.01, "speed": 0}`)
	r.Models.Settle(true)
	entry := r.Models.Request(armPath)
	first, edited := entry.Model(), modeltest.Arm()
	edited.Animations = edited.Animations[3:4]
	edited.Animations[0].Name = "slide"
	for r.save(edited); entry.Model() == first; time.Sleep(5 * time.Millisecond) {
		r.Models.Settle(true)
	}
	r.play(1)
	r.wantBone("Flag", -2, 1.5)
}

// posed returns where each vertex is drawn, as the vertex shader works it out.
func posed(instance *view.Instance) (places []geom.Vec3) {
	bones, weights := instance.Stance.Strike()
	for _, part := range instance.Model.Parts {
		vertices, rigging := part.Geometry.Vertices, part.Geometry.Rigging
		for index, vertex := range vertices {
			from, to := vertex.Position, [3]float64{}
			for target := range len(rigging.Shifts) / len(vertices) {
				for axis := range from {
					from[axis] += weights[rigging.FirstWeight+target][0] * rigging.Shifts[target*len(vertices)+index][0][axis]
				}
			}
			for slot, weight := range rigging.Bindings[index].Weights {
				for axis := range to {
					row := bones[3*int(rigging.Bindings[index].Bones[slot])+axis]
					to[axis] += float64(weight * (row[0]*from[0] + row[1]*from[1] + row[2]*from[2] + row[3]))
				}
			}
			places = append(places, geom.V(to[0], to[1], to[2]))
		}
	}
	return places
}

func TestNoRunOfCallsTakesAVertexPastTheModelsReach(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(1, 2))
	clips, poses := r.call("getAnimations", "").Items(), 0
	for range 1500 {
		speed, flag := 6*random.Float64()-3, random.IntN(2) == 0
		calls := [][2]string{
			{"playAnimation", fmt.Sprintf(`%s, {"speed": %v, "loop": %v, "fade": %v}`, clips[random.IntN(6)], speed, flag, random.IntN(3))},
			{"setAnimationSpeed", fmt.Sprint(speed)}, {"setAnimationLoop", fmt.Sprint(flag)}, {"setAnimationTime", fmt.Sprint(speed + 3)},
			{"setMorph", fmt.Sprint(`"wide", `, speed/3)}, {"setMorph", `"wide"`}, {"stopAnimation", "0.5"},
			{"pauseAnimation"}, {"resumeAnimation"}, {"enableAutoAnimation"}, {"disableAutoAnimation"},
			{"updateAutoAnimation", fmt.Sprintf(`{"velocity": [%v, %v, 0], "grounded": %v}`, 3*speed, speed, flag)},
		}
		call := calls[max(random.IntN(len(calls)+4)-4, 0)]
		r.call(call[0], call[1])
		r.play(random.IntN(12))
		var instance view.Instance
		if r.Dress(r.arm.Index, &instance); instance.Stance == nil {
			continue
		}
		poses++
		if places := posed(&instance); slices.ContainsFunc(places, func(at geom.Vec3) bool { return !(at.Length() <= instance.Stance.Reach+1e-5) }) {
			t.Fatalf("after %q the vertices are %v, and the reach is %v", call, places, instance.Stance.Reach)
		}
	}
	if poses < 1000 {
		t.Errorf("only %d poses were tried", poses)
	}
}

func TestPlayingAndPosingAllocateNothing(t *testing.T) {
	r := newRig(t)
	r.call("playAnimation", `"slide"`)
	r.call("playAnimation", `"bend", {"fade": 100}`)
	stance := r.stance()
	if count := testing.AllocsPerRun(20, func() { r.Advance(0.01); stance.Strike() }); count > 0 {
		t.Errorf("a frame allocates %v times", count)
	}
}
