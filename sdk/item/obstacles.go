package item

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Obstacles are static solids that have no nodes, such as the trunks of a forest.
type Obstacles struct {
	Node value.Node
	// Source and the solid's ID are what a query's hit tells a script, as its `field`
	// and `instance`. At most 53 bits of each are exact in Lua.
	Source uint64
	Solids []Obstacle
	// Hooks says that a node which touches one of the solids hears of it, as of any other contact.
	Hooks bool
}

// Obstacle is a box grown by a radius. With no radius it is a box, with no
// extents a sphere, and with one extent a capsule; it must be one of those.
type Obstacle struct {
	// ID is not shared with another solid of the item. A solid that is published
	// again unchanged does not disturb what rests on it.
	ID          uint64
	Position    geom.Vec3
	Rotation    geom.Quat
	HalfExtents geom.Vec3
	Radius      float64
}

func (o *Obstacles) kind() kind {
	return kindObstacles
}

func (o *Obstacles) encode(e *wire.Encoder) {
	wire.PutPlain(e, &o.Node)
	e.Uint(o.Source)
	wire.PutSlice(e, o.Solids)
	if o.Hooks {
		e.Bool(true)
	}
}

func (o *Obstacles) decode(d *wire.Decoder) {
	wire.GetPlain(d, &o.Node)
	o.Source = d.Uint()
	o.Solids = wire.GetSlice(d, o.Solids)
	o.Hooks = d.More() && d.Bool()
}

func (o *Obstacles) check() error {
	for index := range o.Solids {
		solid := &o.Solids[index]
		half := solid.HalfExtents
		if !solid.Position.Sane() || !solid.Rotation.Sane() || !half.Sane() {
			return notFinite("obstacle", index)
		}
		box := solid.Radius == 0 && min(half.X, half.Y, half.Z) > 0
		round := positive(solid.Radius) && half.X == 0 && half.Z == 0 && half.Y >= 0
		if !box && !round {
			return fmt.Errorf("obstacle %d is not a box, a sphere or a capsule along Y", index)
		}
	}
	return nil
}
