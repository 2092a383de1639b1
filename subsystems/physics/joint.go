package physics

// Joint holds two bodies together.
type Joint struct{}

type jointSet struct{}

func (w *World) prepareJoints() {}

func (b *Body) dropJoints() {}

func (b *Body) refreshJoints() {}

// joined reports whether a joint keeps two bodies from colliding.
func joined(_, _ *Body) bool { return false }
