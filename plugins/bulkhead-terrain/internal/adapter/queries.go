package adapter

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain"
)

func queryFunctions() []function {
	point := decl.Field{Name: "point", Type: decl.Vector(), Doc: "A point in world space."}
	length := decl.Number().In("m")
	return []function{
		{decl.Function{
			Name: "terrain.query", ReadOnly: true,
			Doc:     "Returns the signed distance from a point to the nearest terrain. It stops growing 4 voxels from the surface.",
			Example: "local buried = (terrain.query(node.worldPos) or 1) < 0",
			Params:  []decl.Field{point},
			Results: []decl.Field{{Name: "distance", Type: length, Optional: true, Doc: "Negative in rock; nil if the scene has no terrain."}},
		}, (*Plugin).query},
		{decl.Function{
			Name: "terrain.slotAt", ReadOnly: true,
			Doc:     "Returns the slot of the rock at a point, or within a voxel of it.",
			Example: "local underfoot = terrain.slotAt(node.x, node.y - 1, node.z)",
			Params:  []decl.Field{point},
			Results: []decl.Field{{Name: "slot", Type: decl.Integer(), Optional: true, Doc: "Nil in open air and in untextured rock."}},
		}, (*Plugin).slotAt},
		{decl.Function{
			Name: "terrain.height", ReadOnly: true,
			Doc:     "Returns the world Y of the topmost terrain at an X and a Z.",
			Example: "node.y = terrain.height(node.x, node.z) or 0",
			Params:  []decl.Field{{Name: "x", Type: length, Doc: "World X."}, {Name: "z", Type: length, Doc: "World Z."}},
			Results: []decl.Field{{Name: "y", Type: length, Optional: true, Doc: "Nil where there is no terrain."}},
		}, (*Plugin).height},
	}
}

// deepest returns the terrain with the least distance at a point, or nil.
func (p *Plugin) deepest(point geom.Vec3) (found *ground, least float64) {
	saturated := true
	for each := range p.solid {
		voxels := each.field.Distance(each.lattice().Unapply(point))
		// A fine terrain saturates sooner, which does not make it nearer than a coarse one that is in reach.
		distance, beyond := voxels*each.announced.Voxel, voxels >= terrain.Band
		if found == nil || saturated && !beyond || saturated == beyond && distance < least {
			found, least, saturated = each, distance, beyond
		}
	}
	return found, least
}

func (p *Plugin) query(call *sdk.Call) ([]value.Value, error) {
	if found, distance := p.deepest(call.Arguments.Get("point").Vector()); found != nil {
		return []value.Value{value.Number(distance)}, nil
	}
	return []value.Value{{}}, nil
}

func (p *Plugin) slotAt(call *sdk.Call) ([]value.Value, error) {
	point := call.Arguments.Get("point").Vector()
	if found, _ := p.deepest(point); found != nil {
		if slot := found.field.SlotAt(found.lattice().Unapply(point)); slot > 0 {
			return []value.Value{value.Number(float64(slot))}, nil
		}
	}
	return []value.Value{{}}, nil
}

func (p *Plugin) height(call *sdk.Call) ([]value.Value, error) {
	highest := math.Inf(-1)
	for each := range p.solid {
		lattice, bounds := each.lattice(), each.inMetres(each.field.Bounds())
		reach := bounds.Min.Abs().Max(bounds.Max.Abs()).Length()
		above := geom.V(call.Arguments.Get("x").Number(), lattice.Position.Y+reach, call.Arguments.Get("z").Number())
		if hit := each.cast(&lattice, sdk.Ray{Origin: above, Direction: geom.V(0, -1, 0), Reach: 2 * reach}); !hit.Node.IsZero() {
			highest = max(highest, above.Y-hit.Distance)
		}
	}
	if math.IsInf(highest, -1) {
		return []value.Value{{}}, nil
	}
	return []value.Value{value.Number(highest)}, nil
}
