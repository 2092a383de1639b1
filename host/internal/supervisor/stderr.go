package supervisor

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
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
	maxCrashLines     = 40
)

// stderrLog folds what a child prints into the host's log. A line of JSON from
// log/slog or zerolog keeps its level; any other line is info.
type stderrLog struct {
	book    *logbook.Book
	process string

	mutex   sync.Mutex
	partial []byte
	second  time.Time
	lines   int
	dropped int
	// crashLines starts at the Go runtime's announcement of a crash.
	crashLines []string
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
	if s.crashLines != nil || announcesCrash(text) {
		if len(s.crashLines) < maxCrashLines {
			s.crashLines = append(s.crashLines, text)
		}
		return
	}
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

func announcesCrash(text string) bool {
	starts := []string{"panic: ", "fatal error: ", "runtime: out of memory", "SIGSEGV: ", "SIGABRT: ", "terminate called "}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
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

func (s *stderrLog) flush() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.reportDropped()
}

func (s *stderrLog) crash() (headline, trace string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.crashLines == nil {
		return "", ""
	}
	return s.crashLines[0], strings.TrimSpace(strings.Join(s.crashLines[1:], "\n"))
}
