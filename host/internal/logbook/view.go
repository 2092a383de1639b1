package logbook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"
)

// Levels is how many levels there are, from trace to fatal.
const Levels = 6

// LevelAt returns a level by its place, which is 0 for trace.
func LevelAt(place int) zerolog.Level {
	return zerolog.TraceLevel + zerolog.Level(place)
}

// Place returns the place of the entry's level. See [LevelAt].
func (e *Entry) Place() int {
	return min(max(int(e.Level)-int(zerolog.TraceLevel), 0), Levels-1)
}

// Source returns the script and line that the entry came from, or else its process, or "".
func (e *Entry) Source() string {
	if e.Script != "" && e.Line > 0 {
		return fmt.Sprintf("%s:%d", e.Script, e.Line)
	}
	return cmp.Or(e.Script, e.Process)
}

// Text returns the whole line with its trace, safe to paste into a terminal.
func (l *Line) Text() string {
	text := l.Message
	if source := l.Source(); source != "" {
		text = source + ": " + text
	}
	if l.Side != "" {
		text = "(" + l.Side + ") " + text
	}
	if l.Count > 1 {
		text += fmt.Sprintf(" (%d times)", l.Count)
	}
	if l.Trace != "" {
		text += "\n" + l.Trace
	}
	return fmt.Sprintf("%s %-5s %s", l.Time.Format(time.TimeOnly), l.Level, Printable(text))
}

// Filter chooses lines. The zero Filter takes them all.
type Filter struct {
	// Hidden is by the place of a level.
	Hidden [Levels]bool
	// Search is words that the message or the source must all have, in any case.
	Search string
}

// View is the lines of a tail that pass a filter. It belongs to one goroutine.
type View struct {
	// Counts is how many entries of each level the tail holds, whatever the filter. Dropped is how many it has forgotten.
	Counts  [Levels]int
	Dropped int

	tail   *Tail
	cuts   int
	lines  []Line
	filter Filter
	// shown holds indices into lines, of which the first sifted have met the filter.
	shown  []int
	sifted int
}

// View returns a view that is empty until it is refreshed.
func (t *Tail) View() *View {
	return &View{tail: t}
}

// Refresh catches up with the tail. Unless the filter has changed or the tail has forgotten some, it looks only at new lines.
func (v *View) Refresh(filter Filter) {
	v.copyNew()
	if filter != v.filter {
		v.filter, v.shown, v.sifted = filter, v.shown[:0], 0
	}
	words := strings.Fields(strings.ToLower(filter.Search))
	for ; v.sifted < len(v.lines); v.sifted++ {
		if line := &v.lines[v.sifted]; !filter.Hidden[line.Place()] && line.has(words) {
			v.shown = append(v.shown, v.sifted)
		}
	}
}

func (v *View) copyNew() {
	v.tail.mutex.Lock()
	defer v.tail.mutex.Unlock()
	if v.cuts != v.tail.cuts {
		clear(v.lines)
		*v = View{Dropped: v.tail.dropped, tail: v.tail, cuts: v.tail.cuts, lines: v.lines[:0], filter: v.filter, shown: v.shown[:0]}
	}
	// The last line is copied again, since it may have been repeated.
	if last := len(v.lines) - 1; last >= 0 {
		v.Counts[v.lines[last].Place()] -= v.lines[last].Count
		v.lines = v.lines[:last]
	}
	for _, line := range v.tail.lines[len(v.lines):] {
		v.Counts[line.Place()] += line.Count
		v.lines = append(v.lines, line)
	}
}

func (e *Entry) has(words []string) bool {
	if len(words) == 0 {
		return true
	}
	text := strings.ToLower(e.Side + " " + e.Source() + " " + e.Message)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// Len returns how many lines pass.
func (v *View) Len() int {
	return len(v.shown)
}

// Line returns a line that passes, oldest first. It is valid until the next refresh.
func (v *View) Line(index int) *Line {
	return &v.lines[v.shown[index]]
}

// Text returns every line that passes.
func (v *View) Text() string {
	var text strings.Builder
	for index := range v.shown {
		text.WriteString(v.Line(index).Text() + "\n")
	}
	return text.String()
}
