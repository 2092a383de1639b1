package bind_test

import (
	"fmt"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/noise"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func TestHelpersAtTheirEdges(t *testing.T) {
	for expression, want := range map[string]string{
		`math.round(-0.2), math.round(2.5, 0), math.round(7.5, 5), math.sign(0), math.clamp(-1, 5, 0)`:  "0 3 10 0 0",
		`math.inverseLerp(2, 2, 9), math.remap(9, 2, 2, 4, 8), math.smoothstep(1, 1, 5)`:                "0 4 0",
		`math.pingPong(-1, 3), math.pingPong(3, 3), math.pingPong(1, 0), math.approach(0, 9, -2)`:       "1 3 0 2",
		`math.round(math.approachAngle(3, -3, 0.2), 0.001), math.approachAngle(3, -3, 1)`:               "-3.083 -3",
		`yawOf(vec3()), pitchOf(vec3()), yawOf(vec3(0, 1, 0)), yawOf(vec3(0, 0, 1)) == math.pi`:         "0 0 0 true",
		`dirFromYaw(0), dirTo(node, node), distance(1, 1, 1, 1, 4, 5), lookRotation(vec3(), vec3(1))`:   "vec3(0, 0, -1) vec3(0, 0, 0) 5 0 0 0",
		`select(3, lookRotation(vec3(0, 0, -1), vec3(-1, 0, 0))) == math.pi / 2`:                        "true",
		`ease(1, 5, 0, 1), math.round(ease(0, 8, math.log(2), 2), 0.001), ease(vec2(), vec2(1), -1, 1)`: "5 6 vec2(1, 1)",
		`smoothDamp(0, 1, 100, 1, 0.5)`:                                                                            "1 0",
		`math.round(smoothDamp(vec3(), vec3(1), nil, 2, 1).x, 0.0001)`:                                             "0.2642",
		`table.find({ 4, 9 }, function(_, index) return index == 2 end)`:                                           "9 2",
		`table.find({}, print)`:                                                                                    "nil nil",
		`table.concat(table.keys({ b = 1, a = 1, [10] = 1, [9] = 1, [-0.5] = 1, [true] = 1 }), ",")`:               "-0.5,9,10,a,b",
		`table.count({ 1, 2, a = 3 }, function(n) return n > 1 end), table.indexOf({ vec3(), vec3(1) }, vec3(1))`:  "1 2",
		`(function(l) return table.concat(table.extend(l, l)), table.concat(table.reverse(l)) end)({ 1, 2 })`:      "1212 2121",
		`(function(l) return #table.map(l, function(n) l[#l + 1] = n return n end) end)({ 1, 2 }), rng():pick({})`: "2 nil",
		`table.concat(table.keys(table.copy({ 1, [500] = 1, [9] = 1, a = 1 })), ",")`:                              "1,9,500,a",
		`rng(-1).seed, rng(2^32 + 5).seed, rng(0):next() > 0`:                                                      "4294967295 5 true",
	} {
		play(t, protocol.Config{}, "log("+expression+")").Expect(want)
	}
	expectRefusals(t, protocol.Config{}, map[string]string{
		`math.clamp(1, 2)`:     "math.clamp: `high = nil` is not accepted",
		`table.find({ 1 }, 1)`: "table.indexOf looks for a value",
		`table.map(nil, log)`:  "it takes a table",
		`rng(1):int(1, 2.5)`:   "a whole number",
		`ease(1, vec3(), 1,1)`: "it takes a number",
		`vec2(1, 2, 3)`:        "got 3 arguments",
	})
}

func TestLuaDrawsTheNumbersThatGoDoes(t *testing.T) {
	stream := noise.NewStream(42)
	point := geom.V(1.5, -2.25, 3.125)
	play(t, protocol.Config{}, fmt.Sprintf(`local r = rng(42)
		log(r:next() == %v, r:range(4, 9) == %v, r:int(1, 1000) == %v, math.noise(1.5, -2.25, 3.125, 7) == %v, math.fbm(1.5, -2.25, 3.125) == %v)`,
		stream.Next(), stream.Range(4, 9), stream.Int(1, 1000), noise.Value(point, 7), noise.FBM(point, 4, 0)),
	).Expect("true true true true true")
}

func TestAStreamWithNoSeedFollowsTheRunsSeed(t *testing.T) {
	seeds := func(seed uint64) string {
		return play(t, protocol.Config{Seed: seed}, `local r = rng() log(r.seed, r.seed ~= rng().seed, r:next() == rng(r.seed):next())`).TakeLines()[0]
	}
	if first, again, other := seeds(1), seeds(1), seeds(2); first != again || first == other || first[len(first)-9:] != "true true" {
		t.Errorf("got %q, %q and %q", first, again, other)
	}
}

func TestAListHelperIsAbandonedPartWay(t *testing.T) {
	game := rig.New(t, windConfig())
	game.OnQuery = func(*wire.Call) ([]value.Value, error) {
		game.Interrupt()
		return nil, nil
	}
	game.Scripted("s", `local list = { 1, 2, 3 } function update() table.map(list, function() probe(0, 5, 0, 0, -1, 0, 10) end) log("finished") end`)
	game.Frames(1)
	if lines := game.TakeLines(); len(game.Overruns) != 1 || len(lines) > 0 {
		t.Errorf("the overruns are %v and the log %q", game.Overruns, lines)
	}
}
