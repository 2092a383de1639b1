package adapter

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain"
)

// A ground is one node's terrain.
type ground struct {
	engine *sdk.Engine
	node   sdk.Node
	// key begins the key of everything that it publishes.
	key string

	field     *terrain.Field
	layers    []terrain.Layer
	sculpting string
	// announced is what physics and scatter know. Its Voxel includes the node's scale.
	announced item.Field
	// unannounced counts the edits since it was last published.
	unannounced int

	// view is nil until a frame is drawn.
	view *terrain.View

	keeping keeping
}

func newGround(engine *sdk.Engine, node sdk.Node) *ground {
	return &ground{engine: engine, node: node, key: fmt.Sprintf("%d.%d/", node.Index, node.Generation)}
}

// configure follows the node's component and scale. A component that is refused leaves the terrain as it was.
func (g *ground) configure() {
	fields, _ := g.engine.World().Component(g.node, terrainName)
	land, landErr := readLand(fields)
	layers, layersErr := readLayers(fields)
	palette, paletteErr := readPalette(fields)
	scale := g.engine.World().Transform(g.node).Scale.Abs()
	voxel := fields.Get("voxel").Number() * max(scale.X, scale.Y, scale.Z)
	var scaleErr error
	if voxel < 1e-3 || voxel > 1e4 {
		scaleErr = fmt.Errorf("its node's scale makes a voxel %v m wide, which is not from 0.001 to 10000", voxel)
	}
	if err := errors.Join(landErr, layersErr, paletteErr, scaleErr); err != nil {
		g.check(err)
		return
	}
	g.check(g.engine.Publish(g.key+"palette", palette))
	g.adopt(fields, land, layers, voxel)
}

// adopt keeps the edits unless the land under them has changed.
func (g *ground) adopt(fields decl.Values, land terrain.Land, layers []terrain.Layer, voxel float64) {
	sculpting, friction := fields.Get("sculpting").Text(), fields.Get("friction").Number()
	remade := g.field == nil || g.field.Land() != land || g.sculpting != sculpting
	if remade || voxel != g.announced.Voxel || !slices.Equal(layers, g.layers) {
		g.closeView()
	}
	g.layers, g.sculpting = layers, sculpting
	if remade {
		g.remake(land)
		g.resume()
	}
	g.field.SetLayers(layers)
	if layer := g.engine.World().Layer(g.node); remade || voxel != g.announced.Voxel || friction != g.announced.Friction || layer != g.announced.Layer {
		g.announced.Voxel, g.announced.Friction, g.announced.Layer = voxel, friction, layer
		if g.keeping.resumed {
			// Nothing has changed since the last process announced it.
			g.keeping.resumed = false
			g.announce()
		} else {
			g.announceAll()
		}
	}
}

// remake goes back to the authored terrain.
func (g *ground) remake(land terrain.Land) {
	g.field = terrain.New(land, g.layers)
	if g.sculpting == "" {
		return
	}
	file, err := g.engine.ReadFile(g.sculpting)
	if err != nil {
		g.check(err)
		return
	}
	if sculpted, err := g.field.Load(file); err != nil {
		g.check(fmt.Errorf("%s: %w", g.sculpting, err))
	} else if sculpted != land {
		g.engine.Log().Warn(fmt.Sprintf("%s was sculpted on land of another shape, size, voxel, relief or seed than the Terrain of %q has, so its edits will not join up with the ground",
			g.sculpting, g.engine.World().Name(g.node)))
	}
}

// edited notes what a brush changed.
func (g *ground) edited(result *terrain.Result) {
	if g.view != nil {
		g.view.Edited(result.Redrawn)
	}
	if !result.Reshaped.Empty() {
		g.announced.Revision++
		g.announced.Edits = append(g.announced.Edits, g.inMetres(result.Reshaped.AABB().Expand(1)))
		g.unannounced++
	}
}

// announceEdits lists a few ticks' worth, so that an announcement stays small.
func (g *ground) announceEdits() {
	const history = 16
	if g.unannounced > 0 {
		edits := g.announced.Edits
		g.announced.Edits = slices.Delete(edits, 0, max(len(edits)-g.unannounced-history, 0))
		g.announce()
	}
}

// announceAll says that any distance may have changed.
func (g *ground) announceAll() {
	g.announced.Revision++
	g.announced.Edits = nil
	g.announce()
}

func (g *ground) announce() {
	g.announced.Node, g.announced.Bounds, g.unannounced = g.node, g.inMetres(g.field.Bounds()), 0
	g.check(g.engine.Publish(g.key+"field", &g.announced))
}

func (g *ground) withdraw() {
	g.closeView()
	g.engine.Withdraw(g.key + "field")
	g.engine.Withdraw(g.key + "palette")
	g.announced.Voxel = 0
}

func (g *ground) inMetres(box geom.AABB) geom.AABB {
	return geom.AABB{Min: box.Min.Scale(g.announced.Voxel), Max: box.Max.Scale(g.announced.Voxel)}
}

// lattice returns the transform from the field's voxels to the world as scripts see it.
func (g *ground) lattice() geom.Transform {
	pose := g.engine.World().ShownTransform(g.node)
	pose.Scale = geom.V(1, 1, 1).Scale(g.announced.Voxel)
	return pose
}

func (g *ground) check(err error) {
	if err != nil {
		g.engine.Log().Error(fmt.Sprintf("the Terrain of %q: %v", g.engine.World().Name(g.node), err))
	}
}
