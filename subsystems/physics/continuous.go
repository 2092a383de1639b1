package physics

type fastBodies struct{}

func (w *World) noteFastBodies() {}

func (w *World) sweepFastBodies() {}
