package server

import (
	"math"
	"slices"
	"sync"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
)

// comfortable is the depth above which a buffer makes up for the ticks that it went without.
const comfortable = 4

// deepestWant is the most commands that a player is told it is short of. A longer gap is a stall, which no pace would have covered.
const deepestWant = 2

// entry is one of a player's commands.
type entry struct {
	number, view uint64
	command      packet.Command
}

// turn is what one tick gets from a buffer.
type turn struct {
	entry
	repeated bool
	// reports says that the player is due to be told of spare. See [packet.Pace].
	reports bool
	spare   int
	// heard is 0 unless the player has acknowledged snapshots since the last turn.
	heard, earlier uint64
}

// buffer holds a player's commands between the network and the ticks. Every tick takes exactly
// one, however many arrive: that is why no player can make its own time pass faster.
type buffer struct {
	mostWaiting, mostRepeats, span int

	mutex   sync.Mutex
	waiting []entry
	last    entry
	leeway  leeway
	counts  Stats
	// silence counts the ticks since the last command, and stoodIn those that a repeat has covered and no merge has made up for.
	silence, stoodIn int
	heard, earlier   uint64
	// lows are the least depths of the latest spans, and turns counts toward the next span.
	lows  []int
	turns int
}

func newBuffer(tickRate int) *buffer {
	ticks := func(seconds float64) int { return int(math.Ceil(seconds * float64(tickRate))) }
	return &buffer{mostWaiting: max(ticks(longestBuffer), comfortable), mostRepeats: ticks(longestRepeat), span: ticks(paceEvery), leeway: newLeeway(tickRate)}
}

// add keeps the commands that are news. An input repeats those before it, so one that was overtaken holds none.
func (b *buffer) add(input *packet.Input) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if input.Heard >= b.heard {
		b.heard, b.earlier = input.Heard, input.Earlier
	}
	for place, command := range input.Commands {
		age := uint64(len(input.Commands) - 1 - place)
		if number := input.Last - age; number > b.counts.Newest {
			b.counts.Newest = number
			b.waiting = append(b.waiting, entry{number, input.View - min(age, input.View), command})
		}
		if len(b.waiting) > b.mostWaiting {
			b.merge()
		}
	}
}

// merge folds the oldest command into the next.
func (b *buffer) merge() {
	b.waiting[1].command = b.waiting[0].command.Merge(&b.waiting[1].command)
	b.waiting = slices.Delete(b.waiting, 0, 1)
	b.counts.Merged++
	b.stoodIn = max(b.stoodIn-1, 0)
}

func (b *buffer) take() turn {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	taken := turn{repeated: len(b.waiting) == 0, heard: b.heard, earlier: b.earlier}
	b.heard = 0
	b.leeway.count(time.Now(), !taken.repeated)
	if taken.repeated {
		b.repeat()
	} else {
		b.advance()
	}
	taken.entry = b.last
	if b.last.number > 0 {
		taken.spare, taken.reports = b.gauge(len(b.waiting) - min(b.silence, deepestWant))
	}
	return taken
}

func (b *buffer) advance() {
	// Commands that come in a rush after a gap have had their ticks already.
	for b.stoodIn > 0 && len(b.waiting) > comfortable {
		b.merge()
	}
	b.waiting[0].number = b.leeway.grant(b.last.number, b.waiting[0].number)
	b.last, b.silence, b.stoodIn = b.waiting[0], 0, max(b.stoodIn-1, 0)
	b.waiting = slices.Delete(b.waiting, 0, 1)
	b.counts.Commands++
}

func (b *buffer) repeat() {
	if b.last.number == 0 {
		return
	}
	b.counts.Missing++
	b.last.view++
	b.stoodIn = min(b.stoodIn+1, b.mostWaiting)
	if b.silence++; b.silence > b.mostRepeats {
		b.last.command = b.last.command.Released()
	} else {
		b.last.command = b.last.command.Held()
	}
}

// gauge notes a tick's depth. At the end of a span it returns the least of the latest spans.
func (b *buffer) gauge(depth int) (least int, due bool) {
	if b.turns == 0 {
		b.lows = append(slices.Delete(b.lows, 0, max(len(b.lows)+1-paceSpans, 0)), depth)
	}
	b.lows[len(b.lows)-1] = min(b.lows[len(b.lows)-1], depth)
	b.turns = (b.turns + 1) % b.span
	return slices.Min(b.lows), b.turns == 0
}

func (b *buffer) stats() Stats {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	stats := b.counts
	stats.Buffered = len(b.waiting)
	return stats
}
