package physics

// MaxLayers is how many layers there are.
const MaxLayers = 32

// refilter has a body's pairs decided afresh, after a change to what it may collide with.
func (w *World) refilter(*Body) {}
