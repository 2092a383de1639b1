package picture

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

// greyPalette is for surfaces whose palette is not published.
var greyPalette = &item.Palette{Bare: item.Material{Color: item.Point{0.6, 0.6, 0.6}}}

type groundKey struct {
	node             world.Node
	slot, paletteKey string
}

// groundGroup is the surfaces that are drawn as one view.Ground.
type groundGroup struct {
	groundKey
	chunks []*view.Chunk
	// soils and textures were read from source.
	source   *item.Palette
	soils    view.Palette
	textures [len(view.Palette{})]*model.Entry
}

func (s *items) groundFor(slot string, surface *item.Surface) *groundGroup {
	key := groundKey{surface.Node, slot, surface.Palette}
	return s.grounds.find(key, func() *groundGroup { return &groundGroup{groundKey: key} })
}

// palette returns the group's soils, and waits for their textures.
func (g *groundGroup) palette(owner *items) view.Palette {
	source := greyPalette
	if entry := owner.board.Find(g.slot, g.paletteKey); entry != nil {
		if published, is := entry.Item.(*item.Palette); is {
			source = published
		}
	}
	if source != g.source {
		g.read(source, owner.models)
	}
	for slot, texture := range g.textures {
		if texture != nil {
			g.soils[slot].Texture = owner.models.Finish(texture).Tile()
		}
	}
	return g.soils
}

func (g *groundGroup) read(source *item.Palette, models *model.Library) {
	g.source = source
	clear(g.textures[:])
	for slot := range g.soils {
		material := source.Bare
		if slot >= 1 && slot <= len(source.Slots) {
			material = source.Slots[slot-1]
		}
		g.soils[slot] = view.Soil{Color: view.Color{R: material.Color[0], G: material.Color[1], B: material.Color[2]}, Tile: material.Tile, Path: material.Texture}
		if material.Texture != "" {
			g.textures[slot] = models.RequestTile(material.Texture)
		}
	}
}
