package adapter

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func queryFunctions() []function {
	return slices.Concat(rayFunctions(), castFunctions(), overlapFunctions())
}

func declareCourse() (origin, direction, reach decl.Field) {
	return decl.Field{Name: "origin", Type: decl.Vector(), Doc: "Where it starts, in world space."},
		decl.Field{Name: "direction", Type: decl.Vector(), Doc: "Which way it goes; any length but zero."},
		decl.Field{Name: "max", Type: decl.Number().Within(0, geom.MaxMagnitude).In("m"), Doc: "How far it goes."}
}

// declareQueryOptions returns the options of every query, and some more.
func declareQueryOptions(more ...decl.Field) decl.Field {
	fields := append([]decl.Field{
		{Name: "ignore", Type: decl.ListOf(decl.Node()), Optional: true, Doc: "A node, or a list of nodes, to pass through."},
		{Name: "ignoreChildren", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether to pass through the descendants of those nodes, and of the caller, too."},
		{Name: "layers", Type: decl.ListOf(decl.String()), Optional: true, Doc: "The layer, or a list of the layers, to hit. Left out, it is all of them."},
		{Name: "triggers", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether triggers are hit."},
	}, more...)
	return decl.Field{Name: "options", Type: decl.TableOf(fields...).OrJust("ignore"), Optional: true, Doc: "A table of options, or just a node to ignore."}
}

func declareRotation() decl.Field {
	return decl.Field{Name: "rotation", Type: decl.Vector().In("rad"), Optional: true, Doc: "Yaw, pitch and roll, in world space."}
}

// givenRotation reads a table's rotation, if it has one.
func givenRotation(fields decl.Values, otherwise geom.Quat) geom.Quat {
	if !fields.Has("rotation") {
		return otherwise
	}
	angles := fields.Get("rotation").Vector()
	return geom.Angles{Yaw: angles.X, Pitch: angles.Y, Roll: angles.Z}.Quat()
}

func hitType(more ...decl.Field) decl.Type {
	metres := decl.Number().In("m")
	return decl.TableOf(append([]decl.Field{
		{Name: "x", Type: metres, Doc: "The x of the point that was hit, in world space."},
		{Name: "y", Type: metres, Doc: "The y of the point."},
		{Name: "z", Type: metres, Doc: "The z of the point."},
		{Name: "nx", Type: decl.Number(), Doc: "The x of the unit normal, out of the surface."},
		{Name: "ny", Type: decl.Number(), Doc: "The y of the normal."},
		{Name: "nz", Type: decl.Number(), Doc: "The z of the normal."},
		{Name: "distance", Type: metres, Doc: "How far the ray or the shape went; in an overlap, how far the point is from the centre."},
		{Name: "node", Type: decl.Node(), Optional: true, Doc: "The node that was hit; in an assembly, the part."},
		{Name: "material", Type: decl.String(), Optional: true, Doc: "On a mesh whose model has several materials, the name of the one that was hit."},
	}, append(obstacleFields(), more...)...)...)
}

func nearestHit() []decl.Field {
	return []decl.Field{{Name: "hit", Type: hitType(), Optional: true, Doc: "The nearest hit, or nil."}}
}

// filterOf returns the filter for a query: the caller is skipped, and whatever the options say.
func (p *Plugin) filterOf(call *sdk.Call) (solver.Filter, error) {
	options := call.Arguments.Table("options")
	mask, err := p.layersOf(options)
	caller, triggers, descendants := call.Caller, options.Get("triggers").Bool(), options.Get("ignoreChildren").Bool()
	var ignored map[sdk.Node]bool
	if listed := options.Get("ignore").Items(); len(listed) > 0 {
		ignored = make(map[sdk.Node]bool, len(listed))
		for _, item := range listed {
			ignored[item.Node()] = true
		}
	}
	return func(collider solver.Collider) bool {
		if mask&(1<<collider.Layer()) == 0 || collider.Trigger() && !triggers {
			return false
		}
		if whole := nodeOf(collider.Body()); !whole.IsZero() && (whole == caller || ignored[whole]) {
			return false
		}
		for node := p.nodeOfCollider(collider); !node.IsZero(); node = p.nodes.Parent(node) {
			if node == caller || ignored[node] {
				return false
			}
			if !descendants {
				break
			}
		}
		return true
	}, err
}

func (p *Plugin) layersOf(options decl.Values) (mask uint32, err error) {
	if !options.Has("layers") {
		return math.MaxUint32, nil
	}
	var names []string
	for _, name := range options.Get("layers").Items() {
		names = append(names, name.Text())
	}
	return p.layers.mask(names)
}

func (p *Plugin) hitValue(hit *solver.Hit, posed ...solver.Posed) value.Value {
	if hit.Collider == nil {
		return value.Value{}
	}
	described := value.Pairs(
		value.String("x"), value.Number(hit.Point.X),
		value.String("y"), value.Number(hit.Point.Y),
		value.String("z"), value.Number(hit.Point.Z),
		value.String("nx"), value.Number(hit.Normal.X),
		value.String("ny"), value.Number(hit.Normal.Y),
		value.String("nz"), value.Number(hit.Normal.Z),
		value.String("distance"), value.Number(hit.Distance),
		value.String("node"), value.NodeRef(p.struckNode(hit.Collider)),
	)
	if material := p.materialOf(hit, posed); material != "" {
		described = described.With("material", value.String(material))
	}
	return p.obstacles.identify(hit.Collider, described)
}

// materialOf looks the hit up in its shape, so that no solver needs to know of materials.
func (p *Plugin) materialOf(hit *solver.Hit, posed []solver.Posed) string {
	form := hit.Collider.Shape()
	if !form.HasMaterials() {
		return ""
	}
	body := hit.Collider.Body()
	pose := worldPose(body)
	if place := slices.IndexFunc(posed, func(each solver.Posed) bool { return each.Body == body }); place >= 0 {
		pose = posed[place].Pose
	}
	pose = p.partPose(pose, hit.Collider)
	back := pose.Rotation.Inverse()
	return form.MaterialAt(back.Rotate(hit.Point.Sub(pose.Position)), back.Rotate(hit.Normal))
}
