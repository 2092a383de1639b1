package adapter

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const maxManualSteps = 600

// simulation is what scripts have said about the whole world. No node records it, so checkpoints do.
type simulation struct {
	paused bool
	owed   int // ticks to run though paused
	// truces are the ignored pairs that have yet to begin, or to run out.
	truces []truce
	// places holds each truce's index.
	places map[[2]sdk.Node]int
}

type truce struct {
	pair [2]sdk.Node
	left float64 // seconds
}

func simulationFunctions() []function {
	body := func(name string) decl.Field {
		return decl.Field{Name: name, Type: decl.Node(), Doc: "A node with a RigidBody."}
	}
	return []function{
		{decl.Function{
			Name: "physics.pause", Doc: "Stops or resumes every body. Scripts go on running.", Example: "physics.pause(false)",
			Params: []decl.Field{{Name: "paused", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether to stop."}},
		}, (*Plugin).pause},
		{decl.Function{
			Name: "physics.isPaused", Doc: "Says whether bodies are stopped.", Example: "log(physics.isPaused())", ReadOnly: true,
			Results: []decl.Field{{Name: "paused", Type: decl.Bool(), Doc: "What `physics.pause` was last told."}},
		}, (*Plugin).isPaused},
		{decl.Function{
			Name: "physics.step", Doc: "Pauses bodies after that many more ticks.", Example: "physics.step(2)",
			Params: []decl.Field{{Name: "ticks", Type: decl.Integer().Within(1, maxManualSteps), Default: value.Number(1), Doc: "How many to run."}},
		}, (*Plugin).stepManually},
		{decl.Function{
			Name: "physics.ignorePair", Doc: "Has two bodies pass through each other, from the next tick.", Confined: true,
			Example: `spawn("crate", nil, function(crate) physics.ignorePair(node, crate, 0.5) end)`,
			Params: []decl.Field{body("a"), body("b"), {
				Name: "seconds", Type: decl.Number().Within(0, 1e9).In("s"), Optional: true, Doc: "For how long; 0 ends it. Left out, it is for good.",
			}},
		}, (*Plugin).ignorePair},
	}
}

func (p *Plugin) pause(call *sdk.Call) ([]value.Value, error) {
	p.simulation.paused, p.simulation.owed = call.Arguments.Get("paused").Bool(), 0
	return nil, nil
}

func (p *Plugin) isPaused(*sdk.Call) ([]value.Value, error) {
	return []value.Value{value.Bool(p.simulation.paused)}, nil
}

func (p *Plugin) stepManually(call *sdk.Call) ([]value.Value, error) {
	p.simulation.paused = true
	p.simulation.owed += call.Arguments.Get("ticks").Int()
	return nil, nil
}

// takeTick reports whether bodies move in this tick.
func (s *simulation) takeTick() bool {
	runs := !s.paused || s.owed > 0
	s.owed = max(s.owed-1, 0)
	return runs
}

func (p *Plugin) ignorePair(call *sdk.Call) ([]value.Value, error) {
	a, b := call.Arguments.Get("a").Node(), call.Arguments.Get("b").Node()
	if a == b {
		return nil, errors.New("both nodes are the same one")
	}
	if err := cmp.Or(p.needBody(a), p.needBody(b)); err != nil {
		return nil, err
	}
	if ownerOf(a) > ownerOf(b) {
		a, b = b, a
	}
	made := truce{[2]sdk.Node{a, b}, math.Inf(1)}
	if call.Arguments.Has("seconds") {
		made.left = call.Arguments.Get("seconds").Number()
	}
	p.simulation.declare(made)
	p.stored.noteApart(made.pair, math.IsInf(made.left, 1))
	return nil, nil
}

// declare has a truce begin at the next step, in place of any that its pair has.
func (s *simulation) declare(made truce) {
	if place, known := s.places[made.pair]; known {
		s.truces[place] = made
	} else {
		s.places[made.pair] = len(s.truces)
		s.truces = append(s.truces, made)
	}
}

// renewTruces is for a node that has a new body, which knows nothing of what the last ignored.
func (p *Plugin) renewTruces(node sdk.Node) {
	pairs := p.stored.apartOf[node]
	if len(pairs) == 0 {
		return
	}
	for _, pair := range slices.SortedFunc(maps.Keys(pairs), func(a, b [2]sdk.Node) int {
		return cmp.Or(cmp.Compare(ownerOf(a[0]), ownerOf(b[0])), cmp.Compare(ownerOf(a[1]), ownerOf(b[1])))
	}) {
		p.simulation.declare(truce{pair, math.Inf(1)})
	}
}

// keepTruces comes before each step.
func (p *Plugin) keepTruces(seconds float64) {
	s := &p.simulation
	kept := s.truces[:0]
	for _, made := range s.truces {
		// Half a tick absorbs the rounding in a sum of ticks.
		holds := made.left > seconds/2
		a, b := p.bodyOf(made.pair[0]), p.bodyOf(made.pair[1])
		if a != nil && b != nil {
			a.Ignore(b, holds)
		}
		delete(s.places, made.pair)
		if made.left -= seconds; holds && p.nodes.Alive(made.pair[0]) && p.nodes.Alive(made.pair[1]) && !math.IsInf(made.left, 1) {
			s.places[made.pair] = len(kept)
			kept = append(kept, made)
		}
	}
	s.truces = kept
}

// mayRest reports whether ticks would change nothing.
func (p *Plugin) mayRest() bool {
	s := &p.simulation
	return s.owed == 0 && (s.paused || p.world.Idle() && len(s.truces) == 0)
}
