package slots

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// forceSum adds up one tick's forces by body.
type forceSum struct {
	totals []wire.Force
	// place holds, for each row of the world, its position in totals plus one.
	place []uint32
}

func (f *forceSum) add(forces []wire.Force) {
	for _, force := range forces {
		row := int(force.Node.Index)
		if missing := row + 1 - len(f.place); missing > 0 {
			f.place = append(f.place, make([]uint32, missing)...)
		}
		if f.place[row] == 0 {
			f.totals = append(f.totals, wire.Force{Node: force.Node})
			f.place[row] = uint32(len(f.totals))
		}
		total := &f.totals[f.place[row]-1]
		total.Force = saturate(total.Force.Add(force.Force))
		total.Torque = saturate(total.Torque.Add(force.Torque))
	}
}

func (f *forceSum) clear() {
	for _, total := range f.totals {
		f.place[total.Node.Index] = 0
	}
	f.totals = f.totals[:0]
}

// saturate keeps a sum of sane vectors sane.
func saturate(sum geom.Vec3) geom.Vec3 {
	limit := geom.V(geom.MaxMagnitude, geom.MaxMagnitude, geom.MaxMagnitude)
	return sum.Min(limit).Max(limit.Neg())
}
