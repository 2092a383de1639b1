package physics

import "time"

// Stage is one kind of work in a step.
type Stage uint8

// The stages. Between them they cover the whole step.
const (
	// StageBroadphase keeps the trees of colliders, and finds pairs in them.
	StageBroadphase Stage = iota
	// StageStatic moves bodies, and holds them against static ones.
	StageStatic
	// StageSweeps stops fast bodies at their first touch.
	StageSweeps
	// StageJoints holds joined bodies together.
	StageJoints
	// StagePairs holds moving bodies against each other.
	StagePairs
	// StageSleep finds the islands that can sleep.
	StageSleep
	// StageCount is the number of stages.
	StageCount
)

// A stopwatch shares a step's time out. Nothing that it measures reaches the simulation.
type stopwatch struct {
	stages [StageCount]time.Duration
	epoch  time.Time
	last   time.Duration
	// byBody asks for the fields below, which cost two readings of the clock for each contact.
	byBody   bool
	contacts []time.Duration // by index in narrowphase.active
	charged  []*Body
}

// Times returns how long each stage of the last step took. The solver works on
// all contacts at once, so its time is split between StageStatic and StagePairs
// by their numbers of contacts.
func (w *World) Times() [StageCount]time.Duration {
	return w.watch.stages
}

// TimeBodies says whether steps also measure what each body costs.
func (w *World) TimeBodies(on bool) {
	w.watch.byBody = on
}

// Timed returns the bodies that the last step charged any [Body.Cost] to. The
// list lasts until the next step.
func (w *World) Timed() []*Body {
	return w.watch.charged
}

// Cost returns the body's part of the last step, if that timed bodies: the time
// measured in finding its contact points, and its share of the solver and of moving.
func (b *Body) Cost() time.Duration {
	return b.cost
}

func (s *stopwatch) begin() {
	for _, body := range s.charged {
		body.cost = 0
	}
	clear(s.charged)
	s.charged = s.charged[:0]
	s.stages = [StageCount]time.Duration{}
	s.epoch, s.last = time.Now(), 0
}

// now may be read from any thread.
func (s *stopwatch) now() time.Duration {
	return time.Since(s.epoch)
}

// split returns the time since the last split.
func (s *stopwatch) split() time.Duration {
	began := s.last
	s.last = s.now()
	return s.last - began
}

// lap charges the time since the last lap to a stage, and returns it.
func (s *stopwatch) lap(stage Stage) time.Duration {
	spent := s.split()
	s.stages[stage] += spent
	return spent
}

// charge adds to a body's cost, if bodies are being timed. Only one thread may call it.
func (s *stopwatch) charge(body *Body, spent time.Duration) {
	if !s.byBody || spent <= 0 {
		return
	}
	if body.cost == 0 {
		s.charged = append(s.charged, body)
	}
	body.cost += spent
}

// chargePair blames whichever of a contact's bodies keep it active.
func (s *stopwatch) chargePair(c *contact, spent time.Duration) {
	if c.bodyA.awake && c.bodyB.awake {
		spent /= 2
	}
	for _, body := range [2]*Body{c.bodyA, c.bodyB} {
		if body.awake {
			s.charge(body, spent)
		}
	}
}

// lapContacts is lap for work that was done on all active contacts at once.
func (w *World) lapContacts() {
	s, n := &w.watch, &w.narrowphase
	spent, static := s.split(), 1.0
	if len(n.active) > 0 {
		static = float64(n.static) / float64(len(n.active))
	}
	share := time.Duration(float64(spent) * static)
	s.stages[StageStatic] += share
	s.stages[StagePairs] += spent - share
	if !s.byBody {
		return
	}
	var patches time.Duration
	for _, active := range n.active {
		patches += time.Duration(active.touching)
	}
	for _, active := range n.active {
		s.chargePair(active, spent*time.Duration(active.touching)/max(patches, 1))
	}
	s.split() // The books are nobody's cost.
}

// lapBodies is lap for work that was the same for every awake body.
func (w *World) lapBodies(stage Stage) {
	spent := w.watch.lap(stage)
	if w.watch.byBody {
		for _, body := range w.awake {
			w.watch.charge(body, max(spent/time.Duration(len(w.awake)), 1))
		}
	}
}
