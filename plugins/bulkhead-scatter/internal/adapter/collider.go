package adapter

import (
	"cmp"
	"fmt"
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/scatter"
)

const (
	// A field of no more props than this is solid all over. One with a parent gets
	// less, since each of its solids costs something in every tick that the parent moves.
	wholeStill  = 16_384
	wholeRiding = 2_048

	// trunkShare is the part of a model's height, from its foot, that is taken for its trunk.
	trunkShare = 0.1
	// leastFitted, in metres, gives a flat model some thickness.
	leastFitted = 0.05
	maxSize     = 1000
)

// A collider is the solid of a prop at a scale of 1, in the model's space.
type collider struct {
	center, halfExtents geom.Vec3
	radius              float64
	// reach is how far from a body, the camera or the field's owner props are solid.
	reach float64
	hooks bool
}

func declareCollider() decl.Type {
	size := decl.Number().Within(0.01, maxSize).In("m")
	return decl.TableOf([]decl.Field{
		{Name: "shape", Type: decl.Enum("capsule", "box", "sphere"), Default: value.String("capsule"), Doc: "Sizes that are left out are fitted to the nearest band's model."},
		{Name: "radius", Type: size, Optional: true, Doc: "Of a capsule or a sphere."},
		{Name: "height", Type: size, Optional: true, Doc: "From a capsule's foot to its top."},
		{Name: "halfExtents", Type: decl.Vector().Within(0.01, maxSize).In("m"), Optional: true, Doc: "Of a box."},
		{Name: "offset", Type: decl.Vector().Within(-maxSize, maxSize).In("m"), Optional: true, Doc: "A capsule's foot, by default the model's origin, or the centre of a box or a sphere, by default the model's."},
		{Name: "range", Type: decl.Number().Within(1, maxSize).In("m"), Default: value.Number(32), Doc: "How far from bodies, the camera and the script's node the props of a large field are solid."},
		{Name: "hooks", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether touching a prop runs a body's contact hooks. Their `other` is then nil, and their `hit` has `field` and `instance`."},
	}...).OrJust("shape")
}

// readCollider reads true or a table, and fits what that leaves out to a model's vertices.
func readCollider(given value.Value, vertices []geom.Vec3) (*collider, error) {
	options := decl.Read(declareCollider().Fields, given)
	shape := options.Get("shape").Text()
	for _, unused := range map[string][]string{"capsule": {"halfExtents"}, "box": {"radius", "height"}, "sphere": {"halfExtents", "height"}}[shape] {
		if options.Has(unused) {
			return nil, fmt.Errorf("a collider that is a %s has no `%s`", shape, unused)
		}
	}
	bounds := geom.AABB{Min: vertices[0], Max: vertices[0]}
	for _, vertex := range vertices {
		bounds = bounds.Union(geom.AABB{Min: vertex, Max: vertex})
	}
	half := bounds.Size().Scale(0.5).Max(geom.V(leastFitted, leastFitted, leastFitted))
	offset := options.Get("offset").Vector()
	read := &collider{center: offset, reach: options.Get("range").Number(), hooks: options.Get("hooks").Bool()}
	if !options.Has("offset") {
		read.center = bounds.Center()
	}
	switch shape {
	case "box":
		read.halfExtents = cmp.Or(options.Get("halfExtents").Vector(), half)
	case "sphere":
		read.radius = cmp.Or(options.Get("radius").Number(), (half.X+half.Y+half.Z)/3)
	default:
		read.radius = cmp.Or(options.Get("radius").Number(), trunkRadius(vertices, bounds))
		// The lower cap is sunk below the foot, so that nothing is wedged under it.
		height := cmp.Or(options.Get("height").Number(), bounds.Max.Y-offset.Y)
		read.halfExtents.Y = max(height-read.radius, 0) / 2
		read.center = offset.Add(read.halfExtents)
	}
	return read, nil
}

func trunkRadius(vertices []geom.Vec3, bounds geom.AABB) float64 {
	top := bounds.Min.Y + float64(trunkShare*bounds.Size().Y)
	squared := leastFitted * leastFitted
	for _, vertex := range vertices {
		if vertex.Y <= top {
			squared = max(squared, geom.V(vertex.X, 0, vertex.Z).LengthSquared())
		}
	}
	return math.Sqrt(squared)
}

// keepSolids reports whether any field is solid, and whether any must be kept up even
// in a tick in which no body moves: nothing tells a plugin that the camera has.
func (p *Plugin) keepSolids() (solid, following bool) {
	p.catchUp()
	for _, each := range p.fields {
		if each.solids != nil {
			each.keepSolids()
			solid = true
			following = following || !each.solids.Whole() || !each.parent.IsZero()
		}
	}
	return solid, following
}

func (f *field) keepSolids() {
	if f.solids == nil || !f.present() {
		return
	}
	if !f.solids.Whole() && !f.solids.Follow(f.pointsOfInterest()) && !f.crowded {
		f.crowded = true
		f.plugin.log.Warn(fmt.Sprintf("the field of %s has reached its limit of %d solid props, so some bodies will pass through it; lower its collider's `range`",
			f.levels[0].Model, scatter.MaxSolids))
	}
	f.solids.Settle()
}

// settleSolids lets physics hear of a removal before the script's next query.
func (f *field) settleSolids() {
	if f.solids != nil && f.present() {
		f.solids.Settle()
	}
}

func (f *field) pointsOfInterest() []geom.Vec3 {
	p, frame := f.plugin, f.tickFrame()
	p.points = p.points[:0]
	for _, nodes := range [][]sdk.Node{{p.nodes.Camera(), f.owner}, p.surroundings.movers} {
		for _, node := range nodes {
			if p.nodes.Alive(node) {
				p.points = append(p.points, frame.fromWorld(p.nodes.Transform(node).Position))
			}
		}
	}
	return p.points
}

func (f *field) publishObstacles(chunk scatter.Chunk, props []scatter.Prop) {
	key := f.key("solids", chunk)
	if len(props) == 0 {
		f.plugin.engine.Withdraw(key)
		return
	}
	f.obstacles = f.obstacles[:0]
	for index := range props {
		prop := &props[index]
		turn := prop.Rotation()
		f.obstacles = append(f.obstacles, item.Obstacle{
			ID:          uint64(prop.ID),
			Position:    f.center.Add(prop.Position).Add(turn.Rotate(f.collider.center.Scale(prop.Scale))),
			Rotation:    turn,
			HalfExtents: f.collider.halfExtents.Scale(prop.Scale),
			Radius:      f.collider.radius * prop.Scale,
		})
	}
	f.plugin.check(f.plugin.engine.Publish(key, &item.Obstacles{Node: f.parent, Source: uint64(f.id), Solids: f.obstacles, Hooks: f.collider.hooks}))
}
