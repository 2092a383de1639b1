package native

import (
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

type (
	body       struct{ *physics.Body }
	collider   struct{ *physics.Collider }
	joint      struct{ *physics.Joint }
	volume     struct{ *physics.Volume }
	frame      struct{ *physics.Frame }
	addedFrame struct{ frame }
)

func wrap(own *physics.Body) solver.Body {
	if own == nil {
		return nil
	}
	return body{own}
}

func unwrap(wrapped solver.Body) *physics.Body {
	own, _ := wrapped.(body)
	return own.Body
}

// wrapAll reuses a list's memory.
func wrapAll(list []solver.Body, bodies []*physics.Body) []solver.Body {
	clear(list)
	list = list[:0]
	for _, own := range bodies {
		list = append(list, body{own})
	}
	return list
}

func wrapTouch(touch *physics.Touch) solver.Touch {
	if touch.Own == nil {
		return solver.Touch{}
	}
	return solver.Touch{Own: collider{touch.Own}, Other: collider{touch.Other}, Point: touch.Point, Normal: touch.Normal, Impulse: touch.Impulse, Trigger: touch.Trigger}
}

func (b body) Owner() uint64                          { return b.Body.Owner }
func (b body) SetOwner(owner uint64)                  { b.Body.Owner = owner }
func (b body) Parts() int                             { return len(b.Colliders()) }
func (b body) Collider(part int) solver.Collider      { return collider{b.Colliders()[part]} }
func (b body) Frame() solver.Frame                    { return frame{b.Body.Frame()} }
func (b body) Ignore(other solver.Body, ignored bool) { b.Body.Ignore(unwrap(other), ignored) }

func (b body) Enter(ridden solver.Frame, pose physics.Pose) error {
	return b.Body.Enter(ridden.(frame).Frame, pose)
}

func (b body) Touches(list []solver.Touch) []solver.Touch {
	var few [32]physics.Touch
	for _, touch := range b.Body.Touches(few[:0]) {
		list = append(list, wrapTouch(&touch))
	}
	return list
}

func (c collider) Body() solver.Body {
	return body{c.Collider.Body()}
}

func (j joint) Bodies() (held, base solver.Body) {
	own, theirs := j.Joint.Bodies()
	return wrap(own), wrap(theirs)
}

func (v volume) Redefine(ridden solver.Frame, definition physics.VolumeDefinition) error {
	definition.Frame = ridden.(frame).Frame
	return v.Volume.Redefine(definition)
}

func (f addedFrame) Frame() solver.Frame {
	return f.frame
}

func (f frame) Add(definition physics.Definition, pose physics.Pose) (solver.Body, error) {
	added, err := f.Frame.Add(definition, pose)
	return wrap(added), err
}

func (f frame) AddVolume(definition physics.VolumeDefinition) (solver.Volume, error) {
	definition.Frame = f.Frame
	added, err := f.World().AddVolume(definition)
	if err != nil {
		return nil, err
	}
	return volume{added}, nil
}

func (f frame) Shares(other solver.Frame) bool {
	return f.Frame.Shares(other.(frame).Frame)
}
