package logbook

import (
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/rs/zerolog"
)

func TestAViewFiltersAndCountsAsLinesCome(t *testing.T) {
	book := New(io.Discard, zerolog.Disabled, false)
	view := book.Tail().View()
	filter := Filter{Search: "DOOR lua:7"}
	filter.Hidden[1] = true
	for range 3 {
		book.Add(Entry{Level: zerolog.WarnLevel, Message: "the Door\x1b[2J is stuck", Script: "a.lua", Line: 7})
		view.Refresh(filter)
	}
	book.Add(Entry{Level: zerolog.DebugLevel, Message: "door", Script: "a.lua", Line: 7})
	book.Add(Entry{Level: zerolog.InfoLevel, Message: "door"})
	view.Refresh(filter)
	if text := view.Text(); view.Len() != 1 || !strings.HasSuffix(text, `warn  a.lua:7: the Door\x1b[2J is stuck (3 times)`+"\n") {
		t.Errorf("the view shows %q", text)
	}
	if view.Refresh(Filter{}); view.Len() != 3 || view.Counts != [Levels]int{0, 1, 1, 3, 0, 0} {
		t.Errorf("unfiltered, %d lines and the counts %v", view.Len(), view.Counts)
	}
	book.Tail().Clear()
	if view.Refresh(Filter{}); view.Len() != 0 || view.Counts != [Levels]int{} {
		t.Errorf("after a clear, %d lines and the counts %v", view.Len(), view.Counts)
	}
}

func TestAFloodOfPrintsIsBoundedAndSparesAnError(t *testing.T) {
	const prints = 8 * tailRows
	book := New(io.Discard, zerolog.Disabled, false)
	view := book.Tail().View()
	book.Add(Entry{Level: zerolog.ErrorLevel, Message: "the cause"})
	for number := range prints {
		if book.Add(Entry{Level: zerolog.InfoLevel, Message: strconv.Itoa(number)}); number%777 == 0 {
			view.Refresh(Filter{})
		}
	}
	view.Refresh(Filter{})
	if view.Len() > tailRows || view.Len()+view.Dropped != prints+1 {
		t.Errorf("%d lines are held and %d dropped", view.Len(), view.Dropped)
	}
	if first, last := view.Line(0).Message, view.Line(view.Len()-1).Message; first != "the cause" || last != strconv.Itoa(prints-1) {
		t.Errorf("the lines run from %q to %q", first, last)
	}
}

func TestAHeadlineIsOneShortLine(t *testing.T) {
	if got := Headline("one\x00\r\ntwo"); got != `one\x00 …` {
		t.Errorf("got %q", got)
	}
	if got := Headline("a" + strings.Repeat("é", 1<<20)); got != "a"+strings.Repeat("é", 199)+"…" {
		t.Errorf("got %q", got)
	}
}
