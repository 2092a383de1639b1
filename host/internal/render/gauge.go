//go:build cgo

package render

import (
	"slices"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// chores passes first-use work on to the gauge of the frame being drawn, if it has one.
type chores struct {
	gauge *view.Gauge
}

func (c *chores) note(path, part string, began time.Time) {
	if c.gauge != nil && path != "" {
		c.gauge.Chores = append(c.gauge.Chores, view.Chore{Path: path, Part: part, Spent: time.Since(began)})
	}
}

// ranOutOfMemory takes the driver's errors. It may keep one of each kind, and a lost context gives them without end.
func ranOutOfMemory() (ranOut bool) {
	const kinds = 8
	for range kinds {
		code := gl.GetError()
		if code == gl.NO_ERROR {
			break
		}
		ranOut = ranOut || code == gl.OUT_OF_MEMORY
	}
	return ranOut
}

// stopwatch times passes on the GPU. It reads a picture's times some pictures later, so it never waits.
type stopwatch struct {
	laps [4]lap
	next int
	// running is nil while the picture is not timed.
	running *lap
}

// lap is the timer queries of one picture, one for each name.
type lap struct {
	queries []uint32
	names   []string
}

func (s *stopwatch) begin(gauge *view.Gauge) {
	if gauge == nil {
		return
	}
	oldest := &s.laps[s.next]
	if !gauge.TimeGPU {
		gauge.Passes = nil
		for index := range s.laps {
			s.laps[index].names = nil
		}
	} else if oldest.read(gauge) {
		s.running = oldest
		s.next = (s.next + 1) % len(s.laps)
	}
}

// enter charges the GPU's work from now on to a pass.
func (s *stopwatch) enter(name string) {
	timed := s.running
	if timed == nil {
		return
	}
	if len(timed.names) > 0 {
		gl.EndQuery(gl.TIME_ELAPSED)
	}
	if len(timed.names) == len(timed.queries) {
		timed.queries = append(timed.queries, 0)
		gl.GenQueries(1, &timed.queries[len(timed.names)])
	}
	gl.BeginQuery(gl.TIME_ELAPSED, timed.queries[len(timed.names)])
	timed.names = append(timed.names, name)
}

func (s *stopwatch) end() {
	if s.running != nil && len(s.running.names) > 0 {
		gl.EndQuery(gl.TIME_ELAPSED)
	}
	s.running = nil
}

// read reports whether the lap is free to run again. A pass that ran for several cameras is summed.
func (l *lap) read(into *view.Gauge) bool {
	if len(l.names) == 0 {
		return true
	}
	var result uint64
	if gl.GetQueryObjectui64v(l.queries[len(l.names)-1], gl.QUERY_RESULT_AVAILABLE, &result); result == gl.FALSE {
		return false
	}
	into.Passes = into.Passes[:0]
	for index, name := range l.names {
		gl.GetQueryObjectui64v(l.queries[index], gl.QUERY_RESULT, &result)
		place := slices.IndexFunc(into.Passes, func(pass view.PassTime) bool { return pass.Name == name })
		if place < 0 {
			place = len(into.Passes)
			into.Passes = append(into.Passes, view.PassTime{Name: name})
		}
		into.Passes[place].Spent += time.Duration(result)
	}
	l.names = l.names[:0]
	return true
}
