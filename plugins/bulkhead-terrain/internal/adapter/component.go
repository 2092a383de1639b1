package adapter

import (
	"fmt"
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain"
)

const (
	terrainName = "Terrain"
	maxLayers   = 64
	defaultTile = 4
)

func metres(least, most float64) decl.Type {
	return decl.Number().Within(least, most).In("m")
}

func declareTerrain() decl.Component {
	return decl.Component{
		Name: terrainName,
		Doc:  "Ground that can be dug. It moves and turns with its node, and grows with the largest axis of its scale.",
		Fields: []decl.Field{
			{
				Name: "shape", Type: decl.Enum("flat", "hills", "island", "planet"), Default: value.String("flat"),
				Doc: "The untouched land. An island is hills that rise in the middle and sink below the node all round.",
			},
			{Name: "size", Type: metres(1, 1e6), Default: value.Number(128), Doc: "The side of the square, for all but a planet."},
			{Name: "depth", Type: metres(1, 1e6), Default: value.Number(32), Doc: "The least depth of rock under the square."},
			{Name: "radius", Type: metres(1, 1e7), Default: value.Number(100), Doc: "A planet's mean radius."},
			{Name: "voxel", Type: metres(0.05, 1000), Default: value.Number(1), Doc: "The spacing of the lattice, and so the size of the finest detail."},
			{Name: "relief", Type: metres(0, 1e5), Default: value.Number(8), Doc: "The most that hills reach above and below the mean."},
			{Name: "hillSize", Type: metres(1, 1e7), Optional: true, Doc: "How far apart the largest hills are. Left out, it is 48 m or six times the relief, whichever is more."},
			{Name: "seed", Type: decl.Integer(), Default: value.Number(1), Doc: "Picks the hills, the strata and the veins."},
			{Name: "friction", Type: decl.Number().Within(0, 100), Default: value.Number(0.8), Doc: "As for a RigidBody."},
			{Name: "color", Type: decl.Color(), Default: value.Vector(geom.V(0.47, 0.52, 0.38)), Doc: "The colour of untextured rock, and of slots past the palette's end."},
			{Name: "palette", Type: decl.ListOf(materialType()), Optional: true, Doc: "The looks of the slots, from slot 1: each a colour, an image's path or a table."},
			{Name: "layers", Type: decl.ListOf(layerType()), Optional: true, Doc: "Rules that give the rock its slots. The last that applies counts."},
			{Name: "sculpting", Type: decl.Path(), Optional: true, Doc: "A `.terrain` file of edits to begin with."},
		},
	}
}

func materialType() decl.Type {
	return decl.OneOf(decl.Color(), decl.Path(), decl.TableOf(
		decl.Field{Name: "color", Type: decl.Color(), Optional: true, Doc: "Multiplies the texture; white if left out."},
		decl.Field{Name: "texture", Type: decl.Path(), Optional: true, Doc: "A PNG or JPEG image, projected along the node's three axes."},
		decl.Field{Name: "tile", Type: metres(0.01, 1e5), Default: value.Number(defaultTile), Doc: "How far one repeat of the texture reaches."},
	))
}

func layerType() decl.Type {
	length, degrees := decl.Number().In("m"), decl.Number().Within(0, 90).In("°")
	return decl.TableOf(
		decl.Field{Name: "slot", Type: decl.Integer().Within(0, terrain.MaxSlot), Doc: "The slot that the layer gives."},
		decl.Field{Name: "minDepth", Type: length, Optional: true, Doc: "How far under the untouched surface it begins."},
		decl.Field{Name: "maxDepth", Type: length, Optional: true, Doc: "How far under the untouched surface it ends."},
		decl.Field{Name: "minHeight", Type: length, Optional: true, Doc: "Its least height above the node, or above a planet's radius."},
		decl.Field{Name: "maxHeight", Type: length, Optional: true, Doc: "Its greatest height."},
		decl.Field{Name: "minSlope", Type: degrees, Optional: true, Doc: "The gentlest slope that it lies on."},
		decl.Field{Name: "maxSlope", Type: degrees, Optional: true, Doc: "The steepest slope that it lies on."},
		decl.Field{Name: "wobble", Type: metres(0, 1e5), Default: value.Number(0), Doc: "How far seeded noise moves its limits of depth and height."},
		decl.Field{Name: "veins", Type: decl.Number().Within(0, 0.5), Default: value.Number(0), Doc: "Keeps it to seeded veins that fill about this share of the rock."},
		decl.Field{Name: "veinSize", Type: metres(0.1, 1e5), Default: value.Number(8), Doc: "How far apart its veins run."},
	)
}

func readLand(fields decl.Values) (terrain.Land, error) {
	shapes := map[string]terrain.Shape{"flat": terrain.Flat, "hills": terrain.Hills, "island": terrain.Island, "planet": terrain.Planet}
	shape, voxel := shapes[fields.Get("shape").Text()], fields.Get("voxel").Number()
	extent, depth, relief := fields.Get("size").Number()/2, fields.Get("depth").Number(), fields.Get("relief").Number()
	if shape == terrain.Planet {
		extent, depth = fields.Get("radius").Number(), 0
	}
	if shape == terrain.Flat {
		relief = 0
	}
	hillSize := max(48, 6*relief)
	if fields.Has("hillSize") {
		hillSize = fields.Get("hillSize").Number()
	}
	switch {
	case max(extent+relief, depth+3*relief)/voxel > terrain.MaxExtent:
		return terrain.Land{}, fmt.Errorf("with a voxel of %v it reaches more than %d voxels from its node; use a larger voxel", voxel, terrain.MaxExtent)
	case shape == terrain.Planet && relief > extent/2:
		return terrain.Land{}, fmt.Errorf("its relief of %v is more than half its radius of %v", relief, extent)
	case relief > 2*hillSize:
		return terrain.Land{}, fmt.Errorf("its relief of %v is more than twice its hillSize of %v", relief, hillSize)
	}
	seed := uint32(int64(math.Mod(fields.Get("seed").Number(), 1<<32)))
	return terrain.Land{Shape: shape, Extent: extent / voxel, Depth: depth / voxel, Relief: relief / voxel, HillSize: hillSize / voxel, Seed: seed}, nil
}

func readLayers(fields decl.Values) ([]terrain.Layer, error) {
	rules, voxel := fields.Tables("layers"), fields.Get("voxel").Number()
	if len(rules) > maxLayers {
		return nil, fmt.Errorf("it has %d layers, and the most is %d", len(rules), maxLayers)
	}
	layers := make([]terrain.Layer, len(rules))
	for index, rule := range rules {
		var err error
		span := func(what string, unit float64) terrain.Span {
			limits := terrain.Span{Min: math.Inf(-1), Max: math.Inf(1)}
			if rule.Has("min" + what) {
				limits.Min = rule.Get("min"+what).Number() / unit
			}
			if rule.Has("max" + what) {
				limits.Max = rule.Get("max"+what).Number() / unit
			}
			if limits.Min > limits.Max {
				err = fmt.Errorf("layer %d has a min%s above its max%s", index+1, what, what)
			}
			return limits
		}
		layers[index] = terrain.Layer{
			Slot: uint8(rule.Get("slot").Int()), Depth: span("Depth", voxel), Height: span("Height", voxel), Slope: span("Slope", 180/math.Pi),
			Wobble: rule.Get("wobble").Number() / voxel, Veins: rule.Get("veins").Number(), VeinSize: rule.Get("veinSize").Number() / voxel,
		}
		if err != nil {
			return nil, err
		}
	}
	return layers, nil
}

func readPalette(fields decl.Values) (*item.Palette, error) {
	entries := fields.Get("palette").Items()
	if len(entries) > terrain.MaxSlot {
		return nil, fmt.Errorf("its palette has %d slots, and the most is %d", len(entries), terrain.MaxSlot)
	}
	palette := &item.Palette{Bare: item.Material{Color: item.PointOf(fields.Get("color").Vector())}}
	for _, entry := range entries {
		color, texture := entry, entry
		if entry.Kind() == value.KindTable {
			color, texture = entry.Get("color"), entry.Get("texture")
		}
		material := item.Material{Color: item.Point{1, 1, 1}, Texture: texture.Text(), Tile: defaultTile}
		if color.Kind() == value.KindVector {
			material.Color = item.PointOf(color.Vector())
		}
		if tile := entry.Get("tile"); !tile.IsNil() {
			material.Tile = tile.Number()
		}
		palette.Slots = append(palette.Slots, material)
	}
	return palette, nil
}
