package bind_test

import (
	"testing"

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
