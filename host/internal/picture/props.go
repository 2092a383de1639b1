package picture

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

type propsKey struct {
	node       world.Node
	levels     [item.MaxLevels]item.Level
	fade       float64
	shadowless bool
}

// propsGroup is the published props that are drawn as one view.Props.
type propsGroup struct {
	view.Props
	node world.Node
	// files has an entry for each level, which is nil for a primitive.
	files []*model.Entry
}

func (s *items) propsFor(props *item.Props) *propsGroup {
	key := propsKey{node: props.Node, fade: props.Fade, shadowless: props.Shadowless}
	copy(key.levels[:], props.Levels)
	return s.props.find(key, func() *propsGroup {
		group := &propsGroup{Props: view.Props{Fade: props.Fade, CastsShadow: !props.Shadowless}, node: props.Node}
		for _, level := range props.Levels {
			drawn := view.PropLevel{Model: s.primitive(level.Model), Distance: level.Distance}
			var file *model.Entry
			if drawn.Model == nil && level.Model != "" {
				file = s.models.Request(level.Model)
			}
			group.Levels = append(group.Levels, drawn)
			group.files = append(group.files, file)
		}
		return group
	})
}

// primitive returns nil unless the name is a primitive's.
func (s *items) primitive(name string) *view.Model {
	index := slices.Index(view.PrimitiveNames(), name)
	if index < 0 {
		return nil
	}
	mesh := view.Mesh(index)
	if s.primitives[mesh] == nil {
		s.primitives[mesh] = shape.Model(mesh)
	}
	return s.primitives[mesh]
}

// placed returns the group at a pose, with those of its models that have loaded.
func (g *propsGroup) placed(pose view.Pose) view.Props {
	g.Pose = pose
	for index, file := range g.files {
		if file != nil {
			g.Levels[index].Model = file.Drawn()
		}
	}
	return g.Props
}
