package view

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

// Hit is a place on something that is drawn.
type Hit struct {
	// Owner is the row of its node, or 0 for what a plugin published without one.
	Owner uint32
	Point geom.Vec3
}

// Sift makes the frame a copy of another with only the surfaces whose owners are wanted, and
// reports whether there are any. It reuses its own lists.
func (f *Frame) Sift(whole *Frame, wanted func(owner uint32) bool) bool {
	earlier := *f
	*f = *whole
	f.Instances = Sift(earlier.Instances, whole.Instances, func(instance *Instance) bool { return wanted(instance.Owner) })
	f.Grounds = Sift(earlier.Grounds, whole.Grounds, func(ground *Ground) bool { return wanted(ground.Owner) })
	f.Props = Sift(earlier.Props, whole.Props, func(props *Props) bool { return wanted(props.Owner) })
	f.Waters = Sift(earlier.Waters, whole.Waters, func(water *Water) bool { return wanted(water.Owner) })
	return len(f.Instances)+len(f.Grounds)+len(f.Props)+len(f.Waters) > 0
}

// Sift replaces a list with the things in another that are wanted.
func Sift[Thing any](into, all []Thing, wanted func(*Thing) bool) []Thing {
	clear(into)
	into = into[:0]
	for index := range all {
		if wanted(&all[index]) {
			into = append(into, all[index])
		}
	}
	return into
}
