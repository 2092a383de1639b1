package bind_test

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

func TestVectorArithmetic(t *testing.T) {
	for _, fast := range []bool{false, true} {
		play(t, protocol.Config{FastVectors: fast}, `
			local a, b = vec3(1, 2, 3), vec3(2)
			log(a + b, a - b, -a, a * 2, 2 * a, a * b, a / 2)
			log(a == vec3(a), a == b, a == node, vec3({ x = 1, y = 2 }), vec3(node))
			log(vec3(3, 3, 3):flatten(vec3(1, 1, 1)), a:rotatedAround(vec3(), 1), a:towards(b, -9), vec3():angleTo(-a), vec3():normalized())`,
		).Expect(
			"vec3(3, 4, 5) vec3(-1, 0, 1) vec3(-1, -2, -3) vec3(2, 4, 6) vec3(2, 4, 6) vec3(2, 4, 6) vec3(0.5, 1, 1.5)",
			"true false false vec3(1, 2, 0) vec3(0, 0, 0)",
			"vec3(0, 0, 0) vec3(1, 2, 3) vec3(2, 2, 2) 0 vec3(0, 0, 0)")
	}
}

func TestOnlyAnExactVectorCanBeAssignedTo(t *testing.T) {
	const source = `local v = node.pos log(type(v)) v.y = 4 log(v, node.y)`
	play(t, protocol.Config{}, source).Expect("table", "vec3(0, 4, 0) 0")
	play(t, protocol.Config{FastVectors: true}, source).Expect("vector", "s.lua:1: `y` of a fast vec3 cannot be assigned; write v = v:withY(4)")
}

func TestWrongUsesOfAVectorAreRefused(t *testing.T) {
	expectRefusals(t, protocol.Config{}, map[string]string{
		`vec3(1, 2)`:       "got 2 arguments",
		`vec3(1, nil, 3)`:  "`y = nil` is not accepted",
		`log(vec3() + 1)`:  "cannot compute vec3(0, 0, 0) + 1",
		`vec3():dot(1)`:    "vec3:dot: `other = 1` is not accepted",
		`vec3():lengt()`:   "did you mean `length`?",
		`vec3().dot(node)`: "method of a vec3",
	})
}

func TestAFastVectorIsAFloat32Value(t *testing.T) {
	const source = `
		local seen = { [vec3(1, 2, 3)] = true }
		log(seen[vec3(1, 2, 3)], vec3(0.1).x == 0.1, vec3(0.1, 0, -0.3), vec3(1, 2, 3):normalized():flatten(vec3(1, 2, 3)))`
	play(t, protocol.Config{FastVectors: true}, source).Expect("true false vec3(0.1, 0, -0.3) vec3(0, 0, 0)")
	play(t, protocol.Config{}, source).Expect("nil true vec3(0.1, 0, -0.3) vec3(0, 0, 0)")
}

func TestEachScriptIsWarnedOnceOfAFarFastVector(t *testing.T) {
	const far = `function update() local v = vec3(-131072, 0, 0) * 2 end`
	for fast, want := range map[bool]int{false: 0, true: 2} {
		game := rig.New(t, protocol.Config{FastVectors: fast})
		game.Scripted("near", `function update() local v, w = vec3(131072), vec3(math.huge) end`)
		game.Scripted("first", far)
		game.Scripted("second", far)
		game.Add("again", "second.lua")
		game.Frames(3)
		for index, line := range game.Logs {
			if line.Level != protocol.LevelWarn || line.Origin.Script != uint32(index+2) || !strings.Contains(line.Message, `script_vec3 = "exact"`) {
				t.Errorf("got %+v", line)
			}
		}
		if len(game.Logs) != want {
			t.Errorf("fast=%v gives %d warnings", fast, len(game.Logs))
		}
	}
}

func TestAVec2StandsForAVec3WithNoDepth(t *testing.T) {
	play(t, protocol.Config{}, `
		local v = vec2(3, 4)
		v.x = 1
		log(v, -v, v / 2, 2 * v - v, v + vec3(1), vec3(1) + v, vec3(1) - { x = 1, y = 2 }, vec2(vec3(7, 8, 9)), v == vec3(v))`,
	).Expect("vec2(1, 4) vec2(-1, -4) vec2(0.5, 2) vec2(1, 4) vec3(2, 5, 1) vec3(2, 5, 1) vec3(0, -1, 1) vec2(7, 8) false")
}

func TestWildNumbersNeverReachTheWorld(t *testing.T) {
	for _, fast := range []bool{false, true} {
		for _, wild := range []string{"0/0", "1/0", "1e54"} {
			for _, use := range []string{"node.pos = vec3(W)", "node.pos = vec2(W)", "node.pos = ease(vec3(), vec3(W), 0, 1)", "math.noise(W, 0, 0)", "rng(W)", "rng(1):range(0, W)"} {
				game := play(t, protocol.Config{FastVectors: fast}, strings.ReplaceAll(use, "W", wild))
				lines := game.TakeLines()
				if len(lines) == 0 || !strings.Contains(lines[len(lines)-1], "is not accepted") || len(game.Result.Poses) > 0 {
					t.Errorf("%s with %s logs %q", use, wild, lines)
				}
			}
		}
	}
}
