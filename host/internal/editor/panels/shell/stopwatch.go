package shell

import "time"

// stopwatch charges time to the innermost of the parts that are being timed, so that none counts twice.
type stopwatch struct {
	part  string
	since time.Time
	// totals is every part's time so far, for a benchmark. It is nil unless a test is watching.
	totals map[string]time.Duration
}

func (s *shell) Time(name string) (stop func()) {
	outer := s.enterPart(name)
	return func() { s.enterPart(outer) }
}

func (s *shell) enterPart(name string) (left string) {
	now, left := time.Now(), s.part
	if left != "" {
		s.editor.Game.Perf().Edited(left, now.Sub(s.since))
		if s.totals != nil {
			s.totals[left] += now.Sub(s.since)
		}
	}
	s.part, s.since = name, now
	return left
}
