package stage

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// TagEnvironment gives [protocol.EnvironmentTag] to the entities, at any level, that have a Light, a Sky or a PostProcess.
// As a tag, the choice is saved, recorded and sent to a room's players with the nodes, and goes when they do.
func TagEnvironment(entities []scene.Entity) {
	isEnvironment := func(part scene.Component) bool {
		return part.Name == component.LightName || part.Name == component.SkyName || part.Name == component.PostProcessName
	}
	for index := range entities {
		entity := &entities[index]
		if slices.ContainsFunc(entity.Components, isEnvironment) && !slices.Contains(entity.Tags, protocol.EnvironmentTag) {
			entity.Tags = append(entity.Tags, protocol.EnvironmentTag)
		}
		TagEnvironment(entity.Children)
	}
}
