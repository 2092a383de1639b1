package supervisor

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

// What a child's standard error may cost the host.
const (
	maxLinesPerSecond = 1000
	maxLineBytes      = 16 << 10
)

// stderrLog folds what a child prints into the host's log. A line of JSON from
// log/slog or zerolog keeps its level; any other line is info.
type stderrLog struct {
	book    *logbook.Book
	process string
	// ended reports whether the process is gone.
	ended func() bool

	mutex   sync.Mutex
	partial []byte
	second  time.Time
	lines   int
	dropped int
	alarm   alarm
}

func (s *stderrLog) Write(text []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for piece := range bytes.Lines(text) {
		s.partial = append(s.partial, piece[:min(len(piece), maxLineBytes-len(s.partial))]...)
		if bytes.HasSuffix(piece, []byte("\n")) {
			s.line(strings.TrimRight(string(s.partial), "\r\n"))
			s.partial = s.partial[:0]
		}
	}
	return len(text), nil
}

func (s *stderrLog) line(text string) {
	if !s.holdBack(text) {
		s.log(text)
	}
}

func (s *stderrLog) log(text string) {
	if now := time.Now(); now.Sub(s.second) >= time.Second {
		s.reportDropped()
		s.second = now
		s.lines = 0
	}
	s.lines++
	switch {
	case s.lines > maxLinesPerSecond:
		s.dropped++
	case text != "":
		level, message := parseLine(text)
		s.book.Add(logbook.Entry{Level: level, Message: message, Process: s.process})
	}
}

func parseLine(text string) (zerolog.Level, string) {
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &fields) != nil {
		return zerolog.InfoLevel, text
	}
	take := func(name string) string {
		var field string
		if json.Unmarshal(fields[name], &field) == nil {
			delete(fields, name)
		}
		return field
	}
	level, err := zerolog.ParseLevel(take("level"))
	if err != nil || level < zerolog.TraceLevel || level > zerolog.PanicLevel {
		level = zerolog.InfoLevel
	}
	delete(fields, "time")
	message := take("msg") + take("message")
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		message += fmt.Sprintf(" %s=%s", name, fields[name])
	}
	return min(level, zerolog.ErrorLevel), strings.TrimSpace(message)
}

func (s *stderrLog) reportDropped() {
	if s.dropped > 0 {
		message := fmt.Sprintf("%d lines of output were dropped; the limit is %d a second", s.dropped, maxLinesPerSecond)
		s.book.Add(logbook.Entry{Level: zerolog.WarnLevel, Message: message, Process: s.process})
		s.dropped = 0
	}
}

// flush follows the end of the process, whose state is nil if it never began.
func (s *stderrLog) flush(state *os.ProcessState) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if state != nil && (state.Success() || wasKilled(state)) {
		s.dismissAlarm()
	}
	s.reportDropped()
}
