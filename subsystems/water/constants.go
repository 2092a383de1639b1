package water

// Tuning.
const (
	// maxNested is how many volumes act on one body at once: the innermost. The work doubles with each.
	maxNested = 4
	// wallMargin, in metres, is how near to a solid a pool's wall is before it is cut by it.
	wallMargin = 1

	// Quadratic drag alone would never bring anything to rest. Below creepSpeed, in m/s,
	// drag is therefore enough to take creepRate of a floater's speed each second.
	creepSpeed, creepRate = 1, 0.7
	// rippleRate, in 1/s, is how fast bobbing and rocking go into making ripples. With less,
	// things take long to settle; with more, the water seems thick.
	rippleRate = 2
	// roundGrip is the share of its box's angular drag that a round solid has about its axis.
	roundGrip = 0.1

	// The search for a tick's force ends when the velocity is out by less than speedTolerance, in
	// m/s, plus shareTolerance of its change. With more, the noise would keep bodies awake.
	speedTolerance, shareTolerance = 1e-6, 1e-3
	// maxIterations and maxProbes bound that search, and each search along a line within it.
	maxIterations, maxProbes = 24, 24
)
