package supervisor

import (
	"slices"
	"strings"
	"time"
)

const (
	maxCrashLines = 40
	// holdTime is how long a child must outlive an alarm before the lines from there on are logged after all.
	holdTime = time.Second
	// blameTime is how much longer the alarm still explains the child's death. A large process takes seconds to end.
	blameTime = 10 * time.Second
)

// An alarm is a line that reads like the start of a crash, with those after it. A plugin that has
// recovered may print the same, so only its end tells which it was. The zero alarm is none.
type alarm struct {
	// lines are the first of them, which make the trace of a crash.
	lines []string
	// held are those kept out of the log for now, and excess counts those that there was no room for.
	held   []string
	excess int
	timer  *time.Timer
}

func announcesCrash(text string) bool {
	starts := []string{"panic: ", "fatal error: ", "runtime: out of memory", "SIGSEGV: ", "SIGABRT: ", "terminate called "}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}

// continues reports whether an announcement belongs to the alarm. A want of memory or a C++
// exception is announced more than once, but a panic is not.
func (a *alarm) continues() bool {
	return a.held != nil && !strings.HasPrefix(a.lines[0], "panic: ")
}

// holdBack reports whether a line is to stay out of the log for now.
func (s *stderrLog) holdBack(text string) bool {
	a := &s.alarm
	switch {
	case announcesCrash(text) && !a.continues():
		s.dismissAlarm()
		a.lines, a.held = []string{text}, []string{text}
		s.ifAliveAfter(holdTime, func() {
			s.releaseHeld()
			s.ifAliveAfter(blameTime, s.dismissAlarm)
		})
		return true
	case a.lines != nil && len(a.lines) < maxCrashLines:
		a.lines = append(a.lines, text)
	}
	switch {
	case a.held == nil:
		return false
	case len(a.held) < maxLinesPerSecond:
		a.held = append(a.held, text)
	default:
		a.excess++
	}
	return true
}

// ifAliveAfter has something done under the mutex, unless the process ends or the alarm is dismissed first.
func (s *stderrLog) ifAliveAfter(delay time.Duration, then func()) {
	var timer *time.Timer
	timer = time.AfterFunc(delay, func() {
		if s.ended() {
			return
		}
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.alarm.timer == timer {
			then()
		}
	})
	s.alarm.timer = timer
}

func (s *stderrLog) releaseHeld() {
	for _, text := range s.alarm.held {
		s.log(text)
	}
	s.dropped += s.alarm.excess
	s.alarm.held, s.alarm.excess = nil, 0
}

func (s *stderrLog) dismissAlarm() {
	s.releaseHeld()
	if s.alarm.timer != nil {
		s.alarm.timer.Stop()
	}
	s.alarm = alarm{}
}

// crash returns what a child that has ended said of its crash, if it had one.
func (s *stderrLog) crash() (headline, trace string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.alarm.lines == nil {
		return "", ""
	}
	return s.alarm.lines[0], strings.TrimSpace(strings.Join(s.alarm.lines[1:], "\n"))
}
