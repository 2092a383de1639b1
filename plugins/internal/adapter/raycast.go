package adapter

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// maxHits bounds the rays of one call and the hits of one overlap, so that the answer fits in a message.
const maxHits = 1 << 16

func rayFunctions() []function {
	origin, direction, reach := declareCourse()
	vectors := decl.OneOf(decl.ListOf(decl.Number()), decl.ListOf(decl.Vector()))
	pose := decl.TableOf(
		decl.Field{Name: "node", Type: decl.Node(), Doc: "A node with a body of its own."},
		decl.Field{Name: "position", Type: decl.Vector(), Doc: "Where to suppose that it is, in world space."},
		declareRotation())
	options := declareQueryOptions(decl.Field{
		Name: "poses", Type: decl.ListOf(pose), Optional: true,
		Doc: "Bodies to hit where they once were, and not where they are. Nothing is moved.",
	})
	return []function{
		{decl.Function{
			Name:     "raycast",
			Doc:      "Finds the nearest body along a ray. It skips the caller's own node, and any body that the ray starts inside.",
			Example:  "local hit = raycast(node.worldPos, vec3(0, -1, 0), 10)",
			ReadOnly: true,
			Params:   []decl.Field{origin, direction, reach, options},
			Results:  nearestHit(),
		}, (*Plugin).raycast},
		{decl.Function{
			Name:     "raycastMany",
			Doc:      fmt.Sprintf("Casts up to %d rays in one call, which costs less than a call for each.", maxHits),
			Example:  "local hits = raycastMany({ node.worldPos, node.worldPos }, { vec3(1, 0, 0), vec3(0, -1, 0) }, 10)",
			ReadOnly: true,
			Params: []decl.Field{
				{Name: "origins", Type: vectors, Doc: "Where each ray starts: a list of vectors, or of three numbers for each."},
				{Name: "directions", Type: vectors, Doc: "Which way each goes, in either form."},
				{Name: "maxes", Type: decl.OneOf(reach.Type, decl.ListOf(reach.Type)), Doc: "How far all of them go, or a list of how far each does."},
				options,
			},
			Results: []decl.Field{{Name: "hits", Type: decl.ListOf(decl.OneOf(hitType(), decl.Bool())), Doc: "For each ray, its nearest hit or false."}},
		}, (*Plugin).raycastMany},
	}
}

func (p *Plugin) raycast(call *sdk.Call) ([]value.Value, error) {
	accept, filterErr := p.filterOf(call)
	posed, posesErr := p.posesOf(call)
	if err := cmp.Or(filterErr, posesErr); err != nil {
		return nil, err
	}
	arguments := call.Arguments
	ray := physics.Ray{
		Origin:    arguments.Get("origin").Vector(),
		Direction: arguments.Get("direction").Vector(),
		Reach:     arguments.Get("max").Number(),
	}
	hit, err := p.world.Raycast(ray, posed, accept)
	return []value.Value{p.hitValue(&hit, posed...)}, err
}

func (p *Plugin) raycastMany(call *sdk.Call) ([]value.Value, error) {
	accept, filterErr := p.filterOf(call)
	posed, posesErr := p.posesOf(call)
	rays, raysErr := raysOf(call.Arguments)
	if err := cmp.Or(filterErr, posesErr, raysErr); err != nil {
		return nil, err
	}
	hits := make([]value.Value, len(rays))
	for index, ray := range rays {
		hit, err := p.world.Raycast(ray, posed, accept)
		if err != nil {
			return nil, fmt.Errorf("ray %d: %w", index+1, err)
		}
		if hits[index] = p.hitValue(&hit, posed...); hit.Collider == nil {
			hits[index] = value.Bool(false)
		}
	}
	return []value.Value{value.List(hits...)}, nil
}

func raysOf(arguments decl.Values) ([]physics.Ray, error) {
	origins, originsErr := vectorsOf(arguments, "origins")
	directions, directionsErr := vectorsOf(arguments, "directions")
	maxes := arguments.Get("maxes")
	listed := maxes.Kind() == value.KindList
	switch err := cmp.Or(originsErr, directionsErr); {
	case err != nil:
		return nil, err
	case len(origins) > maxHits:
		return nil, fmt.Errorf("got %d rays; one call takes up to %d", len(origins), maxHits)
	case len(directions) != len(origins):
		return nil, fmt.Errorf("got %d origins and %d directions; each ray needs one of each", len(origins), len(directions))
	case listed && maxes.Len() != len(origins):
		return nil, fmt.Errorf("got %d origins and %d maxes; give one for each ray, or one number for all", len(origins), maxes.Len())
	}
	rays := make([]physics.Ray, len(origins))
	for index := range rays {
		rays[index] = physics.Ray{Origin: origins[index], Direction: directions[index], Reach: maxes.Number()}
		if listed {
			rays[index].Reach = maxes.Items()[index].Number()
		}
	}
	return rays, nil
}

// vectorsOf reads a list of vectors, or of three numbers for each.
func vectorsOf(arguments decl.Values, name string) (vectors []geom.Vec3, err error) {
	items := arguments.Get(name).Items()
	if len(items) == 0 || items[0].Kind() == value.KindVector {
		for _, item := range items {
			vectors = append(vectors, item.Vector())
		}
		return vectors, nil
	}
	if len(items)%3 != 0 {
		return nil, fmt.Errorf("`%s` has %d numbers; it takes three for each ray", name, len(items))
	}
	for triple := range slices.Chunk(items, 3) {
		vectors = append(vectors, geom.V(triple[0].Number(), triple[1].Number(), triple[2].Number()))
	}
	return vectors, nil
}

func (p *Plugin) posesOf(call *sdk.Call) (posed []solver.Posed, err error) {
	for index, fields := range call.Arguments.Table("options").Tables("poses") {
		known := p.mirrors[fields.Get("node").Node()]
		if known == nil {
			return nil, fmt.Errorf("the node of pose %d has no body of its own; it needs a RigidBody, and must not be part of an assembly", index+1)
		}
		pose := physics.Pose{Position: fields.Get("position").Vector(), Rotation: givenRotation(fields, known.body.Pose().Rotation)}
		posed = append(posed, solver.Posed{Body: known.body, Pose: pose})
	}
	return posed, nil
}
