package physics

import "github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver"

// A jointSet sorts the joints of the awake bodies into groups, each of which is
// all the joints of a set of dynamic bodies that are joined to each other.
type jointSet struct {
	count    int
	searches uint64
	found    []*Joint
	solved   []*solver.Joint
	starts   []int
}

// prepareJoints hands the solver the joints of the awake bodies.
func (w *World) prepareJoints() {
	s := &w.joints
	if s.count == 0 && len(s.solved) == 0 {
		return
	}
	s.searches++
	clear(s.found)
	clear(s.solved)
	s.found, s.solved, s.starts = s.found[:0], s.solved[:0], append(s.starts[:0], 0)
	for _, body := range w.awake {
		if len(body.joints) > 0 && body.mode == Dynamic && body.jointVisit != s.searches {
			s.gather(body)
			s.starts = append(s.starts, len(s.found))
		}
	}
	for _, joint := range s.found {
		solved := &joint.solved
		solved.A, solved.B, solved.Gap = joint.ends()
		s.solved = append(s.solved, solved)
		// However slowly a motor turns, sleep must not stop it.
		if solved.Driving() {
			joint.wake()
		}
	}
	w.solver.SetJoints(s.solved, s.starts)
}

// gather lists the joints that can be reached from a body through dynamic ones.
func (s *jointSet) gather(seed *Body) {
	next := len(s.found)
	s.gatherOwn(seed)
	for ; next < len(s.found); next++ {
		s.gatherOwn(s.found[next].body)
		s.gatherOwn(s.found[next].base)
	}
}

func (s *jointSet) gatherOwn(body *Body) {
	if body == nil || body.mode != Dynamic || body.jointVisit == s.searches {
		return
	}
	body.jointVisit = s.searches
	for _, joint := range body.joints {
		if joint.visit != s.searches {
			joint.visit = s.searches
			s.found = append(s.found, joint)
		}
	}
}
