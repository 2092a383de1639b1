package shell

import "time"

// stopwatch charges time to the innermost of the parts that are being timed, so that none counts twice.
type stopwatch struct {
	part  string
	since time.Time
}

func (s *shell) Time(name string) (stop func()) {
	outer := s.enterPart(name)
	return func() { s.enterPart(outer) }
}

func (s *shell) enterPart(name string) (left string) {
	now, left := time.Now(), s.part
	if left != "" {
		s.editor.Game.Perf().Edited(left, now.Sub(s.since))
	}
	s.part, s.since = name, now
	return left
}
