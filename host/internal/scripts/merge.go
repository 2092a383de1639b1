package scripts

import (
	"cmp"
	"fmt"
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

func hasTurns(result *protocol.Result) bool {
	turns := &result.Turns
	return len(turns.Poses) == len(result.Poses) && len(turns.Vectors) == len(result.Vectors) &&
		len(turns.Commands) == len(result.Commands) && len(turns.Lines) == len(result.Lines)
}

// queue is what is left of one worker's list. It has at least a turn for each item.
type queue[T any] struct {
	items []T
	turns []protocol.Turn
}

// interleave fills a list with one kind of item from every answer, lowest turn first, up to a limit. It returns how many were left out.
func interleave[T any](into *[]T, answers []*protocol.Result, limit int, listOf func(*protocol.Result) queue[T]) (left int) {
	var few [8]queue[T]
	queues := few[:0]
	for _, answer := range answers {
		if list := listOf(answer); len(list.items) > 0 {
			queues, left = append(queues, list), left+len(list.items)
		}
	}
	count := min(left, limit)
	merged := slices.Grow((*into)[:0], count)[:count]
	for index := range merged {
		place := 0
		for other := 1; other < len(queues); other++ {
			if queues[other].turns[0] < queues[place].turns[0] {
				place = other
			}
		}
		first := &queues[place]
		merged[index] = first.items[0]
		if first.items, first.turns = first.items[1:], first.turns[1:]; len(first.items) == 0 {
			queues = slices.Delete(queues, place, place+1)
		}
	}
	*into = merged
	return left - count
}

// merge returns the result of the whole pass, which is valid until the next.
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
	interleave(&merged.Poses, m.answers, math.MaxInt, func(r *protocol.Result) queue[protocol.PoseWrite] {
		return queue[protocol.PoseWrite]{r.Poses, r.Turns.Poses}
	})
	interleave(&merged.Vectors, m.answers, math.MaxInt, func(r *protocol.Result) queue[protocol.VectorWrite] {
		return queue[protocol.VectorWrite]{r.Vectors, r.Turns.Vectors}
	})
	interleave(&merged.Lines, m.answers, protocol.MaxLines, func(r *protocol.Result) queue[protocol.Line] {
		return queue[protocol.Line]{r.Lines, r.Turns.Lines}
	})
	// A worker's alarm may have taken one of its places.
	const limit = protocol.MaxCommands - 1
	unsent += interleave(&merged.Commands, m.answers, limit, func(r *protocol.Result) queue[protocol.Command] {
		return queue[protocol.Command]{r.Commands, r.Turns.Commands}
	})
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
