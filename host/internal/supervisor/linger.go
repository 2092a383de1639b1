package supervisor

import (
	"context"
	"time"
)

// Linger lets a game that is being closed wait for its children a little longer, until done is called.
func (s *Supervisor) Linger(limit time.Duration) (done func()) {
	if !s.Quitting() {
		return func() {}
	}
	s.WhileLate = nil
	s.ctx, done = context.WithTimeout(context.WithoutCancel(s.ctx), limit)
	return done
}
