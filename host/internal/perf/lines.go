package perf

import (
	"cmp"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

// keptLines is how many lines a tally tells apart. The rest go to one row, otherLines.
const (
	keptLines  = 512
	otherLines = "(other)"
)

// Place is a line of Lua.
type Place struct {
	Path string `json:"path"`
	// Function is "?" if it has no name.
	Function string `json:"fn"`
	Line     int    `json:"line"`
}

// PlaceAt returns a line in a function, whose name may be "".
func PlaceAt(path string, line int, function string) Place {
	return Place{Path: path, Function: cmp.Or(function, "?"), Line: line}
}

// Sample is the samples of one pass that found the same calls in progress.
type Sample struct {
	Group string
	// Stack is innermost first. It is empty for those of a pass that had too many different ones.
	Stack []Place
	N     int
	Spent time.Duration
}

// Line is the samples that fell on one line.
type Line struct {
	Script string `json:"script"`
	Place
	N  int     `json:"n"`
	Ms float64 `json:"ms"`
}

// Tally adds samples up by their innermost line. The zero Tally is empty.
type Tally struct {
	lines  []Line
	places map[Place]int
}

// Add counts a sample.
func (t *Tally) Add(sample *Sample) {
	place := PlaceAt(otherLines, 0, "")
	if len(sample.Stack) > 0 {
		if _, known := t.places[sample.Stack[0]]; known || len(t.lines) < keptLines {
			place = sample.Stack[0]
		}
	}
	index, known := t.places[place]
	if !known {
		if t.places == nil {
			t.places = map[Place]int{}
		}
		index = len(t.lines)
		t.places[place] = index
		t.lines = append(t.lines, Line{Script: ScriptName(place.Path), Place: place})
	}
	t.lines[index].N += sample.N
	t.lines[index].Ms += timing.Milliseconds(sample.Spent)
}

// Hottest replaces a list with up to that many lines, hottest first.
func (t *Tally) Hottest(lines []Line, most int) []Line {
	lines = append(lines[:0], t.lines...)
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(b.Ms, a.Ms) })
	return lines[:min(len(lines), most)]
}

// Empty forgets every sample.
func (t *Tally) Empty() {
	t.lines = t.lines[:0]
	clear(t.places)
}
