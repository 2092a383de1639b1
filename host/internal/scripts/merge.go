package scripts

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// maxFaultsTold bounds what is remembered of one script's faults: one for each param, and a few more.
const maxFaultsTold = protocol.MaxParams + 8

// merger makes one result of those of a group's workers, in an order that does not depend on how many they are.
type merger struct {
	result protocol.Result
	// logged holds the lines of the present pass, and dropped counts those that there was no room for.
	logged  []protocol.Log
	dropped uint64
	// answers are the results of the workers that have come through the pass.
	answers []*protocol.Result
}

// mergeable reports whether a result has what a worker's must have beyond any other.
func mergeable(result *protocol.Result) bool {
	turns := &result.Turns
	if len(turns.Poses) != len(result.Poses) || len(result.Rotations) != len(result.Poses) || len(turns.Vectors) != len(result.Vectors) ||
		len(turns.Commands) != len(result.Commands) || len(turns.Lines) != len(result.Lines) {
		return false
	}
	// A true quaternion's squared length is within a few roundings of 1.
	const tolerance = 1e-12
	for index := range result.Poses {
		if write, q := &result.Poses[index], &result.Rotations[index]; write.Parts&protocol.PartAngles != 0 {
			if isUnit := math.Abs(q.X*q.X+q.Y*q.Y+q.Z*q.Z+q.W*q.W-1) <= tolerance; !isUnit || !protocol.IsCanonical(&write.Angles) {
				return false
			}
		}
	}
	return true
}

// run is some neighbouring items of one list in one worker's result.
type run struct {
	*protocol.Result
	from, to int
}

// runs yields all the items of one list in every answer, lowest turn first.
func runs(answers []*protocol.Result, turnsOf func(*protocol.Turns) []protocol.Turn) iter.Seq[run] {
	type queue struct {
		answer *protocol.Result
		turns  []protocol.Turn
		next   int
	}
	return func(yield func(run) bool) {
		var few [8]queue
		queues := few[:0]
		for _, answer := range answers {
			if turns := turnsOf(&answer.Turns); len(turns) > 0 {
				queues = append(queues, queue{answer: answer, turns: turns})
			}
		}
		for len(queues) > 0 {
			place, lowest, second := 0, protocol.Turn(math.MaxUint64), protocol.Turn(math.MaxUint64)
			for index := range queues {
				if turn := queues[index].turns[queues[index].next]; turn < lowest {
					place, lowest, second = index, turn, lowest
				} else {
					second = min(second, turn)
				}
			}
			first := &queues[place]
			from := first.next
			for first.next < len(first.turns) && first.turns[first.next] <= second {
				first.next++
			}
			if !yield(run{first.answer, from, first.next}) {
				return
			}
			if first.next == len(first.turns) {
				queues = slices.Delete(queues, place, place+1)
			}
		}
	}
}

// merge returns the result of the whole pass, which is valid until the next. Its poses stay in the answers.
func (g *group) merge() *protocol.Result {
	m, unsent := &g.merger, 0
	merged := &m.result
	m.answers, merged.DroppedLines, m.dropped = m.answers[:0], m.dropped, 0
	for _, w := range g.workers {
		if w.child != nil {
			m.answers = append(m.answers, &w.result)
			merged.DroppedLines += w.result.DroppedLines
			unsent += int(w.result.Turns.Unsent)
		}
	}
	clear(merged.Commands)
	merged.Vectors, merged.Lines, merged.Commands = merged.Vectors[:0], merged.Lines[:0], merged.Commands[:0]
	for run := range runs(m.answers, func(turns *protocol.Turns) []protocol.Turn { return turns.Vectors }) {
		merged.Vectors = append(merged.Vectors, run.Vectors[run.from:run.to]...)
	}
	for run := range runs(m.answers, func(turns *protocol.Turns) []protocol.Turn { return turns.Lines }) {
		merged.Lines = append(merged.Lines, run.Lines[run.from:min(run.to, run.from+protocol.MaxLines-len(merged.Lines))]...)
	}
	// A worker's alarm may have taken one of its places.
	const limit = protocol.MaxCommands - 1
	for run := range runs(m.answers, func(turns *protocol.Turns) []protocol.Turn { return turns.Commands }) {
		end := min(run.to, run.from+limit-len(merged.Commands))
		merged.Commands = append(merged.Commands, run.Commands[run.from:end]...)
		unsent += run.to - end
	}
	if unsent > 0 {
		g.refuse(&protocol.Command{}, fmt.Sprintf("%d spawns, destroys and other commands were dropped; the `workers` of a group may queue %d in a pass", unsent, limit))
	}
	return merged
}

// hear logs a process's line. A worker's waits for the end of the pass, even if the worker is lost in it.
func (g *group) hear(line *protocol.Log) {
	m := &g.merger
	switch {
	case !g.apart():
		g.log(line)
	case len(m.logged) < 2*protocol.MaxLogLines:
		line.Message, line.Trace, line.Once = cut(line.Message, protocol.MaxLogBytes), cut(line.Trace, protocol.MaxLogBytes), cut(line.Once, protocol.MaxLogBytes)
		m.logged = append(m.logged, *line)
	default:
		m.dropped++
	}
}

// flushLog logs the workers' lines in the order of their turns.
func (g *group) flushLog() {
	m := &g.merger
	slices.SortStableFunc(m.logged, func(a, b protocol.Log) int { return cmp.Compare(a.Turn, b.Turn) })
	for index := range m.logged {
		switch line := &m.logged[index]; {
		case g.repeats(line):
		case g.lines.spent(g.now, line.Level):
			m.dropped++
		default:
			g.log(line)
		}
	}
	m.logged = nil
}

// repeats reports whether another worker has found the same fault in the script.
func (g *group) repeats(line *protocol.Log) bool {
	script := g.source(line.Origin.Script)
	if line.Once == "" || script == nil {
		return false
	}
	if len(script.told) == maxFaultsTold || slices.Contains(script.told, line.Once) {
		return true
	}
	script.told = append(script.told, line.Once)
	return false
}
