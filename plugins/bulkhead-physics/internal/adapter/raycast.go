package adapter

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

func queryFunctions() []function {
	return []function{{declareRaycast(), (*Plugin).raycast}}
}

func declareRaycast() decl.Function {
	return decl.Function{
		Name:     "raycast",
		Doc:      "Finds the nearest body along a ray. It skips the caller's own node, and any body that the ray starts inside.",
		Example:  "local hit = raycast(node.worldPos, vec3(0, -1, 0), 10)",
		ReadOnly: true,
		Params: []decl.Field{
			{Name: "origin", Type: decl.Vector(), Doc: "Where the ray starts, in world space."},
			{Name: "direction", Type: decl.Vector(), Doc: "Which way it goes; any length but zero."},
			{Name: "max", Type: decl.Number().Within(0, geom.MaxMagnitude).In("m"), Doc: "How far it goes."},
			declareQueryOptions(),
		},
		Results: []decl.Field{{Name: "hit", Type: hitType(), Optional: true, Doc: "The nearest hit, or nil."}},
	}
}

func declareQueryOptions() decl.Field {
	ignore := decl.Field{Name: "ignore", Type: decl.ListOf(decl.Node()), Optional: true, Doc: "A node, or a list of nodes, to pass through."}
	return decl.Field{Name: "options", Type: decl.TableOf(ignore).OrJust("ignore"), Optional: true, Doc: "A table of options, or just a node to ignore."}
}

func hitType() decl.Type {
	metres := decl.Number().In("m")
	return decl.TableOf(
		decl.Field{Name: "x", Type: metres, Doc: "The x of the point that was hit, in world space."},
		decl.Field{Name: "y", Type: metres, Doc: "The y of the point."},
		decl.Field{Name: "z", Type: metres, Doc: "The z of the point."},
		decl.Field{Name: "nx", Type: decl.Number(), Doc: "The x of the unit normal, out of the surface."},
		decl.Field{Name: "ny", Type: decl.Number(), Doc: "The y of the normal."},
		decl.Field{Name: "nz", Type: decl.Number(), Doc: "The z of the normal."},
		decl.Field{Name: "distance", Type: metres, Doc: "How far the point is from the origin."},
		decl.Field{Name: "node", Type: decl.Node(), Optional: true, Doc: "The node that was hit."},
	)
}

func (p *Plugin) raycast(call *sdk.Call) ([]value.Value, error) {
	arguments := call.Arguments
	ray := physics.Ray{
		Origin:    arguments.Get("origin").Vector(),
		Direction: arguments.Get("direction").Vector(),
		Reach:     arguments.Get("max").Number(),
	}
	hit, err := p.world.Raycast(ray, filterOf(call))
	if err != nil {
		return nil, err
	}
	return []value.Value{hitValue(&hit)}, nil
}

// filterOf returns the filter for a query: the caller is skipped, and whatever
// the options say.
func filterOf(call *sdk.Call) physics.Filter {
	ignored := call.Arguments.Table("options").Get("ignore").Items()
	return func(collider *physics.Collider) bool {
		node := nodeOf(collider.Body())
		return node != call.Caller && !slices.ContainsFunc(ignored, func(item value.Value) bool { return item.Node() == node })
	}
}

func hitValue(hit *physics.Hit) value.Value {
	if hit.Collider == nil {
		return value.Value{}
	}
	return value.Pairs(
		value.String("x"), value.Number(hit.Point.X),
		value.String("y"), value.Number(hit.Point.Y),
		value.String("z"), value.Number(hit.Point.Z),
		value.String("nx"), value.Number(hit.Normal.X),
		value.String("ny"), value.Number(hit.Normal.Y),
		value.String("nz"), value.Number(hit.Normal.Z),
		value.String("distance"), value.Number(hit.Distance),
		value.String("node"), value.NodeRef(nodeOf(hit.Collider.Body())),
	)
}
