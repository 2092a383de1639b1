package adapter

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	// maxReach, in metres, bounds the tiles that one look for the mesh can build.
	maxReach     = 32
	defaultReach = 4
	maxWaypoints = 4096
	maxSpeed     = 100
)

// sizeFields are the measures of who walks. In a call, what they leave out comes from the node or the options.
func sizeFields() []decl.Field {
	return []decl.Field{
		{Name: "radius", Type: decl.Number().Within(0.1, 20).In("m"), Default: value.Number(0.4), Doc: "How far the agent's middle keeps from walls and ledges."},
		{Name: "height", Type: decl.Number().Within(0.1, 100).In("m"), Default: value.Number(1.8), Doc: "The headroom that it needs."},
		{Name: "step", Type: decl.Number().Within(0, 50).In("m"), Default: value.Number(0.25), Doc: "The highest step that it takes, up or down."},
		{Name: "slope", Type: decl.Number().Within(1, 80).In("°"), Default: value.Number(45), Doc: "The steepest ground that it walks on."},
	}
}

func agentFields() []decl.Field {
	fields := sizeFields()
	for index := range fields {
		fields[index].Default, fields[index].Optional = value.Value{}, true
	}
	return append(fields, decl.Field{Name: "layer", Type: decl.String(), Optional: true, Doc: "The agent's layer. What that passes through is left out of the mesh."})
}

func queryOptions(reach float64, doc string) decl.Field {
	fields := append(agentFields(), decl.Field{Name: "reach", Type: decl.Number().Within(0, maxReach).In("m"), Default: value.Number(reach), Doc: doc})
	return decl.Field{Name: "options", Type: decl.TableOf(fields...), Optional: true, Doc: "Who walks. Sizes that are left out are the plugin's options."}
}

func orderOptions(more ...decl.Field) decl.Field {
	fields := slices.Concat([]decl.Field{
		{Name: "speed", Type: decl.Number().Within(0.01, maxSpeed).In("m/s"), Default: value.Number(3.5), Doc: "How fast it covers level distance."},
		{Name: "stopDistance", Type: decl.Number().Within(0, 1000).In("m"), Optional: true, Doc: "How near is near enough. Left out, it is 0.1 from a point, and just short of touching a node."},
		{Name: "face", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether the node turns to face the way that it goes."},
		{Name: "avoid", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether it steers round other agents."},
		{Name: "onArrive", Type: decl.Callback(), Optional: true, Doc: "Called with the node when it is there."},
		{Name: "onFail", Type: decl.Callback(), Optional: true, Doc: "Called with the node and one of `unreachable`, `stuck`, `offMesh` and `targetLost`."},
	}, more, agentFields())
	return decl.Field{Name: "options", Type: decl.TableOf(fields...).OrJust("speed"), Optional: true, Doc: "How to go, or just the speed. Sizes that are left out are those of the node's capsule, or the plugin's options."}
}

func declareFunctions() []decl.Function {
	place := decl.Vector().In("m")
	agent := decl.Field{Name: "node", Type: decl.Node(), Doc: "A character, a kinematic body, or a node with no body."}
	return []decl.Function{
		{
			Name: "nav.findPath", Doc: "Finds a way on foot over static bodies, solid props and terrain.", ReadOnly: true,
			Example: "local points, partial = nav.findPath(node.worldPos, vec3(8, 0, 3), { radius = 0.5 })",
			Params: []decl.Field{
				{Name: "from", Type: place, Doc: "Where to start."},
				{Name: "to", Type: place, Doc: "Where to end."},
				queryOptions(defaultReach, "How far from the mesh each end may be."),
			},
			Results: []decl.Field{
				{Name: "points", Type: decl.ListOf(place), Optional: true, Doc: "Points on the ground, with both ends. It is nil if the start is off the mesh."},
				{Name: "partial", Type: decl.Bool(), Doc: "Whether the path stops short, as near to the goal as the search came."},
				{Name: "reason", Type: decl.Enum("unreachable", "tooFar", "offMesh"), Optional: true, Doc: "Why it stops short."},
			},
		},
		{
			Name: "nav.nearestPoint", Doc: "Finds the nearest place where an agent can stand.", ReadOnly: true,
			Example: "local spot = nav.nearestPoint(node.worldPos, { reach = 8 })",
			Params:  []decl.Field{{Name: "point", Type: place, Doc: "A place in world space."}, queryOptions(defaultReach, "How far to look.")},
			Results: []decl.Field{{Name: "point", Type: place, Optional: true, Doc: "A point on the ground, or nil."}},
		},
		{
			Name: "nav.edges", Doc: "Lists the mesh's edges round a point, for drawing.", ReadOnly: true,
			Example: "local ends = nav.edges(node.worldPos, { reach = 6 })",
			Params:  []decl.Field{{Name: "point", Type: place, Doc: "A place in world space."}, queryOptions(10, "How far to look.")},
			Results: []decl.Field{{Name: "ends", Type: decl.ListOf(place), Doc: "Two points for each edge."}},
		},
		{
			Name: "nav.moveTo", Doc: "Has a node walk to a place or after another node, in place of any earlier order.", Confined: true,
			Example: `nav.moveTo(node, vec3(8, 0, 3), { speed = 4, onArrive = function() log("there") end })`,
			Params: []decl.Field{
				agent,
				{Name: "target", Type: decl.OneOf(decl.Node(), place), Doc: "A place, or a node to follow until it is caught."},
				orderOptions(),
			},
		},
		{
			Name: "nav.followPath", Doc: "Has a node walk to each of some points in turn, round whatever lies between them.", Confined: true,
			Example: "nav.followPath(node, { vec3(4, 0, 0), vec3(4, 0, 4) }, { loop = true })",
			Params: []decl.Field{
				agent,
				{Name: "points", Type: decl.ListOf(place), Doc: "From 1 to 4,096 places."},
				orderOptions(decl.Field{Name: "loop", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether the first point follows the last, without end."}),
			},
		},
		{
			Name: "nav.stop", Doc: "Ends a node's order, and calls neither of its callbacks.", Confined: true,
			Example: "nav.stop(node)", Params: []decl.Field{agent},
		},
		{
			Name: "nav.isMoving", Doc: "Says whether a node has an order under way.", ReadOnly: true,
			Example: "if not nav.isMoving(node) then log('idle') end", Params: []decl.Field{agent},
			Results: []decl.Field{{Name: "moving", Type: decl.Bool(), Doc: "False once it has arrived, failed or been stopped."}},
		},
	}
}
