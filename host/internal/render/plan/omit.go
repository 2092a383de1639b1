package plan

import "github.com/bulkhead-engine/bulkhead/host/internal/view"

// omit returns the frame without what its camera leaves out. The result lasts until the next call.
func (p *Plan) omit(frame *view.Frame) *view.Frame {
	hidden, omits := frame.Camera.HiddenLayers, frame.Camera.Omits
	if hidden == 0 && omits == 0 {
		return frame
	}
	shown := func(layer uint8) bool { return hidden>>layer&1 == 0 }
	kept, earlier := &p.kept, p.kept
	*kept = *frame
	kept.Instances = view.Sift(earlier.Instances, frame.Instances, func(instance *view.Instance) bool { return shown(instance.Layer) })
	kept.Waters = view.Sift(earlier.Waters, frame.Waters, func(water *view.Water) bool { return shown(water.Layer) })
	if omits&view.NoTerrain != 0 {
		hidden = ^uint32(0)
	}
	kept.Grounds = view.Sift(earlier.Grounds, frame.Grounds, func(ground *view.Ground) bool { return shown(ground.Layer) })
	kept.Props = view.Sift(earlier.Props, frame.Props, func(props *view.Props) bool { return shown(props.Layer) })
	kept.Light.Shadows = kept.Light.Shadows && omits&view.NoShadows == 0
	kept.Light.Fog = kept.Light.Fog && omits&view.NoFog == 0
	return kept
}
