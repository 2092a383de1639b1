package solver

import "github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/workers"

const (
	// jointHertz is the frequency of the spring against a joint's error. A joint
	// stretches by its load over the square of this; past maxJointCycles in a
	// sub-step, a chain under a heavy load never comes to rest.
	jointHertz, maxJointCycles = 60, 0.25
	jointDampingRatio          = 2
	// maxJointError, in metres or radians, is the most of an error that is pulled
	// on. It keeps a joint that is made or teleported far out of true from exploding.
	maxJointError = 0.25
	// groupsPerBlock is the least work worth handing to another thread.
	groupsPerBlock = 4
)

// give is layout.Softness for one joint.
type give struct {
	biasRate, massScale, impulseScale float64
}

// jointGroups are the joints of the next step. No two groups share a body that can
// move, and each is solved in order by one thread, so threads cannot change the result.
type jointGroups struct {
	joints   []*Joint
	starts   []int // where in joints each group begins, and then where the last ends
	included bool  // whether they belong to the batch in hand
	substep  float64
	soft     give
	pass     func(*Joint, *Solver)
	job      workers.Job
}

// SetJoints gives the joints of the steps that follow. Group n is those from
// starts[n] up to starts[n+1]; no body that can move may be in two groups.
func (s *Solver) SetJoints(joints []*Joint, starts []int) {
	s.joints.joints, s.joints.starts = joints, starts
}

func (g *jointGroups) setSubstep(substep float64) {
	soft := softness(min(jointHertz, maxJointCycles/substep), jointDampingRatio, substep)
	g.substep = substep
	g.soft = give{float64(soft.BiasRate[0]), float64(soft.MassScale[0]), float64(soft.ImpulseScale[0])}
}

// overJoints runs one pass over every joint.
func (s *Solver) overJoints(pass func(*Joint, *Solver)) {
	if len(s.joints.joints) == 0 || !s.joints.included {
		return
	}
	s.joints.pass = pass
	s.pool.Run(len(s.joints.starts)-1, groupsPerBlock, s.joints.job)
}

func (s *Solver) runJoints(begin, end, _ int) {
	g := &s.joints
	for _, joint := range g.joints[g.starts[begin]:g.starts[end]] {
		g.pass(joint, s)
	}
}
