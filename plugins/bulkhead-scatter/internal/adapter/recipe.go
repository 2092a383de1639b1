package adapter

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/scatter"
)

const (
	// defaultHeight is in metres. A sphere takes at most half its radius, so that props stay off its moons.
	defaultHeight = 256
	// maxLength bounds distances, so that positions within a patch fit single precision.
	maxLength = 1e9
	maxScale  = 1e6
)

// The values of settleOn.
const (
	onStatic  = "static"
	onTerrain = "terrain"
	onNothing = "none"
)

// A recipe is what a script asked for, but for the field's place and its density map.
type recipe struct {
	rule     scatter.Rule
	settleOn string
	levels   []item.Level
	fade     float64
	tint     geom.Vec3
	shade    float64
	shadows  bool
	// collider is nil unless the props are solid.
	collider *collider
}

func length() decl.Type {
	return decl.Number().Within(0.001, maxLength).In("m")
}

func declareRule() decl.Type {
	number, scale := value.Number, decl.Number().Within(0.001, maxScale)
	level := decl.TableOf(
		decl.Field{Name: "asset", Type: decl.Path(), Doc: "The model of this band."},
		decl.Field{Name: "distance", Type: length(), Default: number(100), Doc: "How far from the eye it is drawn."},
	)
	return decl.TableOf([]decl.Field{
		{Name: "asset", Type: decl.Path(), Optional: true, Doc: "A glTF model, or the name of a primitive such as sphere. It is needed unless `lod` is given."},
		{Name: "range", Type: length(), Default: number(120), Doc: "How far from the eye a lone `asset` is drawn."},
		{Name: "lod", Type: decl.ListOf(level), Optional: true, Doc: "Up to 8 bands, in any order, in place of `asset` and `range`. Nothing is drawn past the furthest."},
		{Name: "fade", Type: decl.Number().Within(0, maxLength).In("m"), Default: number(8), Doc: "How far before its end a band starts to dissolve into the next."},
		{Name: "seed", Type: decl.Integer().Within(-(1 << 53), 1<<53), Default: number(1), Doc: "The same seed gives the same props on every machine."},
		{Name: "center", Type: decl.Vector(), Optional: true, Doc: "The middle of the region, in world space at the call. By default it is the parent's position, or the origin."},
		{Name: "radius", Type: length(), Optional: true, Doc: "Makes the region a sphere about `center`."},
		{Name: "halfX", Type: length(), Default: number(500), Doc: "How far a flat region reaches along X."},
		{Name: "halfZ", Type: length(), Default: number(500), Doc: "How far a flat region reaches along Z."},
		{Name: "parent", Type: decl.OneOf(decl.String(), decl.Node()), Optional: true, Doc: "A node, or its name. The region moves and turns with it."},
		{Name: "chunk", Type: decl.Number().Within(scatter.MinChunk, maxLength).In("m"), Default: number(16), Doc: "The side of a chunk."},
		{Name: "perChunk", Type: decl.Integer().Within(0, scatter.MaxPerChunk), Default: number(24), Doc: "How many props a chunk has, before any are dropped."},
		{Name: "scaleMin", Type: scale, Optional: true, Doc: "The least scale: 0.85, or `scaleMax` if that is less."},
		{Name: "scaleMax", Type: scale, Optional: true, Doc: "The greatest scale: 1.25, or `scaleMin` if that is more."},
		{Name: "align", Type: decl.Enum("surface", "world", "up"), Default: value.String("surface"), Doc: "With surface, props lean with the ground. With world or up, they stand along the region's up."},
		{Name: "settleOn", Type: decl.Enum(onStatic, onTerrain, onNothing), Default: value.String(onStatic), Doc: "What props stand on: terrain and static bodies, terrain alone, or with none the region itself."},
		{Name: "height", Type: length(), Optional: true, Doc: "How far above and below the region ground is looked for: 256, or half a sphere's radius if that is less."},
		{Name: "density", Type: decl.OneOf(decl.Callback(), decl.ListOf(decl.Number().Within(0, 1))), Optional: true, Doc: "The chance that a prop is kept: a function of x, y and z in world space, which is sampled once, or its samples row by row."},
		{Name: "densityRows", Type: decl.Integer().Within(scatter.MinDensityRows, scatter.MaxDensityRows), Default: number(64), Doc: "The rows of the density map. It has as many columns, or on a sphere twice as many."},
		{Name: "tint", Type: decl.Color(), Default: value.Vector(geom.V(1, 1, 1)), Doc: "Multiplies the model's colours."},
		{Name: "shade", Type: decl.Number().Within(0, 1), Default: number(0.15), Doc: "How much darker a prop is at a `param` of 0, and lighter at 1."},
		{Name: "castShadow", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether the props cast shadows."},
		{Name: "collider", Type: decl.OneOf(decl.Bool(), declareCollider()), Optional: true, Doc: "Makes the props solid to bodies and queries: true for a capsule fitted to the trunk, a shape's name, or a table."},
	}...)
}

func (p *Plugin) readRecipe(options decl.Values) (recipe, error) {
	levels, err := readLevels(options)
	if err != nil {
		return recipe{}, err
	}
	read := recipe{
		settleOn: options.Get("settleOn").Text(),
		levels:   levels,
		fade:     options.Get("fade").Number(),
		tint:     options.Get("tint").Vector(),
		shade:    options.Get("shade").Number(),
		shadows:  options.Get("castShadow").Bool(),
	}
	if read.rule, err = readRule(options, levels[len(levels)-1].Distance); err != nil {
		return recipe{}, err
	}
	for _, level := range levels {
		if _, err := p.verticesOf(level.Model); err != nil {
			return recipe{}, err
		}
	}
	if wanted := options.Get("collider"); !wanted.IsNil() && !wanted.Equal(value.Bool(false)) {
		nearest, _ := p.verticesOf(levels[0].Model)
		read.collider, err = readCollider(wanted, nearest)
	}
	return read, err
}

// verticesOf returns those of a model, or for a primitive some points that span its unit size.
func (p *Plugin) verticesOf(asset string) ([]geom.Vec3, error) {
	switch asset {
	case "plane":
		return []geom.Vec3{{X: -0.5}, {X: 0.5}, {Z: -0.5}, {Z: 0.5}}, nil
	case "box", "sphere", "capsule", "cylinder":
		return []geom.Vec3{{X: -0.5, Y: -0.5}, {X: 0.5}, {Z: -0.5}, {Y: 0.5, Z: 0.5}}, nil
	}
	mesh, err := p.engine.Mesh(asset)
	if err != nil {
		return nil, err
	}
	return mesh.Positions, nil
}

func readLevels(options decl.Values) ([]item.Level, error) {
	var levels []item.Level
	for _, band := range options.Tables("lod") {
		levels = append(levels, item.Level{Model: band.Get("asset").Text(), Distance: band.Get("distance").Number()})
	}
	switch {
	case len(levels) > item.MaxLevels:
		return nil, fmt.Errorf("`lod` has %d bands; the most is %d", len(levels), item.MaxLevels)
	case len(levels) > 0:
		slices.SortStableFunc(levels, func(a, b item.Level) int { return cmp.Compare(a.Distance, b.Distance) })
		return levels, nil
	case !options.Has("asset"):
		return nil, errors.New("it needs an `asset`, or a `lod` with at least one band")
	}
	return []item.Level{{Model: options.Get("asset").Text(), Distance: options.Get("range").Number()}}, nil
}

func readRule(options decl.Values, far float64) (scatter.Rule, error) {
	least, most := options.Get("scaleMin").Number(), options.Get("scaleMax").Number()
	rule := scatter.Rule{
		Seed:     int64(options.Get("seed").Number()),
		Radius:   options.Get("radius").Number(),
		Height:   options.Get("height").Number(),
		Chunk:    options.Get("chunk").Number(),
		PerChunk: options.Get("perChunk").Int(),
		ScaleMin: cmp.Or(least, min(0.85, cmp.Or(most, 1))),
		ScaleMax: cmp.Or(most, max(1.25, least)),
		Upright:  options.Get("align").Text() != "surface",
		Far:      far,
	}
	switch {
	case !options.Has("radius"):
		rule.HalfX, rule.HalfZ = options.Get("halfX").Number(), options.Get("halfZ").Number()
		rule.Height = cmp.Or(rule.Height, defaultHeight)
	case options.Has("halfX") || options.Has("halfZ"):
		return rule, errors.New("give a `radius` for a sphere or `halfX` and `halfZ` for a flat region, not both")
	case !options.Has("center") && !options.Has("parent"):
		return rule, errors.New("a `radius` makes a sphere, which needs a `center` or a `parent`; for a flat region give `halfX` and `halfZ`")
	default:
		rule.Height = cmp.Or(rule.Height, min(defaultHeight, rule.Radius/2))
	}
	return rule, nil
}
