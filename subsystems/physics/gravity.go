package physics

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

type gravityFields struct{}

func (w *World) applyGravity() {}

// SetGravity sets the acceleration of free fall. A change wakes every body.
func (w *World) SetGravity(gravity geom.Vec3) error {
	if err := sane("gravity", gravity); err != nil || gravity == w.gravity {
		return err
	}
	w.gravity = gravity
	for _, body := range w.bodies {
		body.setGravity(gravity)
		w.wake(body)
	}
	return nil
}
