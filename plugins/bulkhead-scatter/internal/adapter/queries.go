package adapter

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/scatter"
)

// exampleField opens the examples that need a field.
const exampleField = `local forest = scatter.create{ asset = "models/pine.gltf", halfX = 60, halfZ = 60 }` + "\n"

func fieldParam() decl.Field {
	return decl.Field{Name: "field", Type: decl.Integer(), Doc: "What scatter.create returned."}
}

func instanceParam() decl.Field {
	return decl.Field{Name: "instance", Type: decl.Integer().Within(0, 1<<53-1), Doc: "A prop's id."}
}

func propType(more ...decl.Field) decl.Type {
	return decl.TableOf(append([]decl.Field{
		{Name: "id", Type: decl.Integer(), Doc: "Names the prop within its field, the same on every run."},
		{Name: "pos", Type: decl.Vector(), Doc: "Where it stands, in world space."},
		{Name: "up", Type: decl.Vector(), Doc: "Which way it points, in world space."},
		{Name: "yaw", Type: decl.Number().In("rad"), Doc: "Its turn about that."},
		{Name: "scale", Type: decl.Number(), Doc: "Its size beside the model's."},
		{Name: "param", Type: decl.Number(), Doc: "A number of its own from 0 to 1, which also shades it."},
	}, more...)...)
}

func queryFunctions() []function {
	return []function{{declareNear(), (*Plugin).near}, {declareInstance(), (*Plugin).instance}, {declareRemoved(), (*Plugin).removed}, {declareCost(), (*Plugin).cost}}
}

func declareNear() decl.Function {
	most := decl.Field{Name: "max", Type: decl.Integer().Within(1, scatter.MaxNear), Optional: true, Doc: "Return only so many, and search no further than that takes."}
	distance := decl.Field{Name: "distance", Type: decl.Number().In("m"), Doc: "From the point to where it stands."}
	return decl.Function{
		Name:     "scatter.near",
		Doc:      "Lists the props that stand within a radius of a point, nearest first, whether or not they are in sight.",
		Example:  exampleField + "for _, tree in ipairs(scatter.near(forest, node.worldPos, 4)) do log(tree.id, tree.distance) end",
		ReadOnly: true,
		Params: []decl.Field{
			fieldParam(),
			{Name: "point", Type: decl.Vector(), Doc: "In world space."},
			{Name: "radius", Type: decl.Number().Within(0, geom.MaxMagnitude).In("m"), Default: value.Number(5), Doc: "How far to look."},
			{Name: "options", Type: decl.TableOf(most), Optional: true, Doc: "A table of options."},
		},
		Results: []decl.Field{{Name: "props", Type: decl.ListOf(propType(distance)), Doc: "Empty if there is no such field."}},
	}
}

func (p *Plugin) near(call *sdk.Call) ([]value.Value, error) {
	asked, arguments := p.fieldOf(call), call.Arguments
	if asked == nil || !asked.present() {
		return []value.Value{value.List()}, nil
	}
	frame := asked.shownFrame()
	found, err := asked.Near(frame.fromWorld(arguments.Get("point").Vector()), arguments.Get("radius").Number(), arguments.Table("options").Get("max").Int())
	props := make([]value.Value, len(found))
	for index := range found {
		props[index] = propValue(&found[index].Prop, frame, value.Named("distance", value.Number(found[index].Distance)))
	}
	return []value.Value{value.List(props...)}, err
}

func propValue(prop *scatter.Prop, frame frame, more ...value.Entry) value.Value {
	return value.Table(append([]value.Entry{
		value.Named("id", value.Number(float64(prop.ID))),
		value.Named("pos", value.Vector(frame.toWorld(prop.Position))),
		value.Named("up", value.Vector(frame.rotation.Rotate(prop.Up))),
		value.Named("yaw", value.Number(prop.Yaw)),
		value.Named("scale", value.Number(prop.Scale)),
		value.Named("param", value.Number(prop.Param)),
	}, more...)...)
}

func declareInstance() decl.Function {
	return decl.Function{
		Name:     "scatter.instance",
		Doc:      "Describes one prop, such as the one that a ray has hit.",
		Example:  exampleField + "local first = scatter.near(forest, node.worldPos, 30)[1]\nif first then log(scatter.instance(forest, first.id).scale) end",
		ReadOnly: true,
		Params:   []decl.Field{fieldParam(), instanceParam()},
		Results:  []decl.Field{{Name: "prop", Type: propType(), Optional: true, Doc: "Nil if it is removed, has no ground or never was."}},
	}
}

func idOf(call *sdk.Call) scatter.ID {
	return scatter.ID(call.Arguments.Get("instance").Number())
}

func (p *Plugin) instance(call *sdk.Call) ([]value.Value, error) {
	if asked := p.fieldOf(call); asked != nil && asked.present() {
		if prop, stands := asked.Prop(idOf(call)); stands {
			return []value.Value{propValue(&prop, asked.shownFrame())}, nil
		}
	}
	return []value.Value{{}}, nil
}

func declareRemoved() decl.Function {
	return decl.Function{
		Name:     "scatter.removed",
		Doc:      "Lists the props that have been removed, which is all that a saved game needs of a field.",
		Example:  exampleField + `log(#scatter.removed(forest), "trees are down")`,
		ReadOnly: true,
		Params:   []decl.Field{fieldParam()},
		Results:  []decl.Field{{Name: "instances", Type: decl.ListOf(decl.Integer()), Doc: "Their ids, in rising order."}},
	}
}

func (p *Plugin) removed(call *sdk.Call) ([]value.Value, error) {
	var ids []value.Value
	if asked := p.fieldOf(call); asked != nil {
		for _, id := range asked.Removed() {
			ids = append(ids, value.Number(float64(id)))
		}
	}
	return []value.Value{value.List(ids...)}, nil
}

func declareCost() decl.Function {
	return decl.Function{
		Name:     "scatter.cost",
		Doc:      "Says how much of a field is kept for drawing when the eye is on the middle of it.",
		Example:  exampleField + "local cost = scatter.cost(forest)\nlog(cost.chunks, cost.props)",
		ReadOnly: true,
		Params:   []decl.Field{fieldParam()},
		Results: []decl.Field{{Name: "cost", Doc: "An empty table if there is no such field.", Type: decl.TableOf(
			decl.Field{Name: "chunks", Type: decl.Integer(), Optional: true, Doc: "How many chunks are kept."},
			decl.Field{Name: "props", Type: decl.Integer(), Optional: true, Doc: "That times perChunk."},
			decl.Field{Name: "far", Type: decl.Number().In("m"), Optional: true, Doc: "The furthest band's distance."},
			decl.Field{Name: "chunkSize", Type: decl.Number().In("m"), Optional: true, Doc: "The rule's chunk."},
			decl.Field{Name: "perChunk", Type: decl.Integer(), Optional: true, Doc: "The rule's perChunk."},
		)}},
	}
}

func (p *Plugin) cost(call *sdk.Call) ([]value.Value, error) {
	asked := p.fieldOf(call)
	if asked == nil {
		return []value.Value{value.Table()}, nil
	}
	return []value.Value{value.Table(
		value.Named("chunks", value.Number(float64(asked.Cost().Chunks))),
		value.Named("props", value.Number(float64(asked.Cost().Props))),
		value.Named("far", value.Number(asked.rule.Far)),
		value.Named("chunkSize", value.Number(asked.rule.Chunk)),
		value.Named("perChunk", value.Number(float64(asked.rule.PerChunk))),
	)}, nil
}
