package e2e_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph/graphtest"
)

// graphTrial is a graph on a weightless body of 2 kg at (1, 2, 3), and a Lua condition that holds after a few frames.
// That sees the body as "it", and the graph's params as "p". The body is destroyed ahead of a condition with "gone" in it.
type graphTrial struct{ sketch, holds string }

func graphTrials() []graphTrial {
	// The last of some nodes gives a result, which is kept in a param.
	gives := func(of, nodes, want string) graphTrial {
		last := strings.Count(nodes, ";") + 1
		return graphTrial{fmt.Sprintf("%s; onSpawn; setProperty :%s @params.out run<%d.then value<%d.result", nodes, of, last+1, last), "p.out == " + want}
	}
	const count = "getProperty @params.n; add a<1.value b=1; "
	return []graphTrial{
		{"onUpdate; getPosition; scale vector=[6,0,0] factor<1.dt; add :vec3 a<2.position b<3.result; setPosition run<1.then position<4.result",
			"math.abs(it.x - 1.5) < 1e-3 and it.y == 2"},
		{count + "onSpawn; setProperty @params.n run<3.then value<2.result", "p.n == 1"},
		{"onPrePhysics; setProperty @params.dt run<1.then value<1.dt", "math.abs(p.dt - 1 / 60) < 0.01"},
		{`onPrePhysics; setPosition run<1.then; setVelocity run<2.then velocity=[1,0,0]
			onPostPhysics; getProperty @x; setProperty @params.x run<4.then value<5.value`, "p.x > 0 and p.x < 0.02"},
		{count + "onDestroy; setProperty @params.n run<3.then value<2.result", "gone and p.n == 1"},
		{count + "onSpawn; sequence run<3.then; setProperty @params.n run<4.first value=7; setProperty @params.n run<4.second value<2.result", "p.n == 8"},
		{"getProperty @y; subtract a<1.value b=1; onSpawn; branch run<3.then condition<2.result; setProperty @x run<4.true value=5; setProperty @z run<4.false value=5",
			"it.x == 5 and it.z == 3"},
		{"getProperty :bool @vars.on; onSpawn; branch run<2.then condition<1.value; setProperty @z run<3.false value=5", "it.z == 5"},
		{`getProperty @RigidBody.mass; onSpawn; setProperty @RigidBody.friction run<2.then value<1.value
			setProperty :text @params.a"b run<3.then value="\"\n\\\u0000é"`, `it:getComponent("RigidBody").friction == 2 and p['a"b'] == '"\n\\\0é'`},
		{"onSpawn; setVelocity run<1.then velocity=[0,3,0]; getVelocity; setProperty :vec3 @params.v run<2.then value<3.velocity", "p.v == vec3(0, 3, 0) and it.y > 2"},
		{"onSpawn; applyImpulse run<1.then impulse=[4,0,0]", "math.abs(it.vx - 2) < 1e-3"},
		gives("number", "add a=2 b=-3; subtract a=10 b<1.result", "11"),
		gives("number", "multiply a=2 b=4; divide a=4 b<1.result", "0.5"),
		gives("number", "clamp value=7 min=1 max=5", "5"),
		gives("number", "lerp a=10 b=20 t=0.25", "12.5"),
		gives("number", "getPosition; breakVec3 vector<1.position; clamp value<2.x min<2.y max<2.z", "2"),
		gives("number", "getVelocity; add :vec3 a<1.velocity b=[3,0,4]; length vector<2.result", "5"),
		gives("vec3", "makeVec3 y=-4; normalize vector<1.result", "vec3(0, -1, 0)"),
		gives("vec3", "subtract :vec3 a=[3,4,5] b=[1,1,1]; multiply :vec3 a<1.result b=[2,4,6]; divide :vec3 a<2.result b=[4,4,4]", "vec3(1, 3, 6)"),
		gives("vec3", "lerp :vec3 b=[2,4,8] t=0.5", "vec3(1, 2, 4)"),
		// Shapes that would pass Lua's limits, or never end, if they were written out plainly.
		gives("number", "add a=1"+graphtest.Chain(2, 900, "add a<^.result b<^.result")+"add a<900.result", "2 ^ 899"),
		gives("number", "add"+graphtest.Chain(2, 900, "subtract a=1 b<^.result")+"add a<900.result", "1"),
		{count + "lerp a<2.result b<2.result; onSpawn" + graphtest.Chain(5, 904, "setProperty @params.n run<^.then value<3.result"), "p.n == 900"},
		{count + "add a<2.result b<2.result; onSpawn; branch run<4.then condition<3.result" + graphtest.Chain(6, 900, "branch run<^.true condition<3.result") +
			"setProperty @x run<900.true value=9", "it.x == 9"},
		{"add a=1; onSpawn; branch run<2.then condition<1.result" + graphtest.Chain(4, 900, "branch run<^.true run<^.false condition<1.result") +
			"setProperty @x run<900.true value=9", "it.x == 9"},
	}
}

func TestGraphsRunInAGame(t *testing.T) {
	files := map[string]string{}
	var entities []string
	kinds, trials := map[string]bool{}, graphTrials()
	for index, trial := range trials {
		sketched, name := graphtest.Sketch(t, trial.sketch), fmt.Sprint("trial", index)
		script := graph.Compile(sketched)
		if len(script.Problems) > 0 {
			t.Fatal(name, script.Problems)
		}
		for _, node := range sketched.Nodes {
			kinds[node.Kind.Name] = true
		}
		files["scripts/"+name+graph.Extension], files["scripts/"+name+".lua"] = string(sketched.Bytes()), script.Lua
		files["scripts/judge_"+name+".lua"] = fmt.Sprintf(`local it, frames, gone = find(%[1]q), 0, %[3]t
p = it:getScript(%[1]q).params
function lateUpdate()
  frames += 1
  if frames == 3 and gone then it:destroy() end
  if frames == 5 then print(%[1]q .. ((%[2]s) and " holds" or " fails")) end
end
`, name, trial.holds, strings.Contains(trial.holds, "gone"))
		entities = append(entities, fmt.Sprintf(`{"name": %[1]q, "position": [1, 2, 3], "scripts": [{"path": "scripts/%[1]s.lua"}],
			"components": {"RigidBody": {"mass": 2, "trigger": true}}}, {"name": "judge", "scripts": [{"path": "scripts/judge_%[1]s.lua"}]}`, name))
	}
	if len(kinds) != len(graph.Kinds()) {
		t.Errorf("only these kinds are tried: %v", kinds)
	}
	files["scenes/main.scene.json"] = `{"gravity": [0, 0, 0], "entities": [` + strings.Join(entities, ",") + "]}"
	folder := newProject(t, files)
	var said []byte
	for _, arguments := range [][]string{{"check"}, {"lint"}, {"fmt", "--check"}, {"run", "--frames", "6"}} {
		var err error
		if said, err = exec.Command(filepath.Join(binaries, "bulkhead"), append(arguments, folder)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", arguments, err, said)
		}
	}
	for index, trial := range trials {
		if !strings.Contains(string(said), fmt.Sprintf("trial%d holds", index)) {
			t.Errorf("%s does not hold after %.200s", trial.holds, trial.sketch)
		}
	}

	broken := graphtest.Sketch(t, "onPrePhysics; branch run<1.then condition<1.dt").Bytes()
	said, err := exec.Command(filepath.Join(binaries, "bulkhead"), "check", newProject(t, map[string]string{"bad.graph.json": string(broken)})).CombinedOutput()
	if err == nil || !strings.Contains(string(said), "bad.graph.json: Branch #2 runs from On Pre-Physics") {
		t.Errorf("check gave %v: %s", err, said)
	}
}
