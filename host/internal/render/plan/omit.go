package plan

import "github.com/bulkhead-engine/bulkhead/host/internal/view"

// omit returns the frame without what its camera leaves out. The result lasts until the next call.
func (p *Plan) omit(frame *view.Frame) *view.Frame {
	hidden, omits := frame.Camera.HiddenLayers, frame.Camera.Omits
	if hidden == 0 && omits == 0 {
		return frame
	}
	kept, earlier := &p.kept, p.kept
	*kept = *frame
	kept.Instances = keep(earlier.Instances, frame.Instances, hidden, func(instance *view.Instance) uint8 { return instance.Layer })
	kept.Waters = keep(earlier.Waters, frame.Waters, hidden, func(water *view.Water) uint8 { return water.Layer })
	if omits&view.NoTerrain != 0 {
		hidden = ^uint32(0)
	}
	kept.Grounds = keep(earlier.Grounds, frame.Grounds, hidden, func(ground *view.Ground) uint8 { return ground.Layer })
	kept.Props = keep(earlier.Props, frame.Props, hidden, func(props *view.Props) uint8 { return props.Layer })
	kept.Light.Shadows = kept.Light.Shadows && omits&view.NoShadows == 0
	kept.Light.Fog = kept.Light.Fog && omits&view.NoFog == 0
	return kept
}

func keep[Thing any](into, all []Thing, hidden uint32, layer func(*Thing) uint8) []Thing {
	clear(into)
	into = into[:0]
	for index := range all {
		if hidden>>layer(&all[index])&1 == 0 {
			into = append(into, all[index])
		}
	}
	return into
}
