// Package stage puts scenes and prefabs into the world.
package stage

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// The nodes that a scene is given beside its own.
const (
	lightingNode = "Lighting"
	scriptNode   = "Scene"
)

// Stage builds nodes from a project's files.
type Stage struct {
	world   *world.World
	files   *project.Project
	catalog *component.Catalog
	prefabs map[string]*scene.Entity
}

// New returns a stage for a world.
func New(target *world.World, files *project.Project, catalog *component.Catalog) *Stage {
	return &Stage{world: target, files: files, catalog: catalog, prefabs: map[string]*scene.Entity{}}
}

// Open fills an empty world from a scene. A scene with no Light gets a default
// one, and its own script runs on a node that comes after all the others.
func (s *Stage) Open(loaded *scene.Scene) error {
	s.world.SetGravity(loaded.Gravity)
	for index := range loaded.Entities {
		if _, err := s.build(&loaded.Entities[index], world.Node{}); err != nil {
			return fmt.Errorf("%s: %w", loaded.Path, err)
		}
	}
	var extras []table.Record
	if !s.hasLight() {
		extras = append(extras, table.Record{Name: lightingNode, Components: []table.Component{{Name: component.LightName, Fields: value.Table()}}})
	}
	if loaded.Script != "" {
		extras = append(extras, table.Record{Name: scriptNode, Scripts: []table.Script{{Path: loaded.Script, Params: value.Table()}}})
	}
	for _, record := range extras {
		if _, err := s.world.Create(&world.Blueprint{Scale: geom.V(1, 1, 1), Record: record}); err != nil {
			return fmt.Errorf("%s: %w", loaded.Path, err)
		}
	}
	s.world.ElectCamera()
	return nil
}

func (s *Stage) hasLight() bool {
	for node := range s.world.Subtree(world.Node{}) {
		if _, found := s.world.Record(node).Component(component.LightName); found {
			return true
		}
	}
	return false
}

// Spawn builds a prefab under a parent, which may be zero. If position is a
// vector, the root goes there in world space. After an error nothing is left of it.
func (s *Stage) Spawn(prefab string, parent world.Node, position value.Value) (world.Node, error) {
	template, found := s.prefabs[prefab]
	if !found {
		var err error
		if template, err = scene.LoadPrefab(s.files, prefab, s.catalog); err != nil {
			return world.Node{}, err
		}
		s.prefabs[prefab] = template
	}
	root := *template
	if position.Kind() == value.KindVector {
		root.Position = s.world.Table().World(parent.Index).Unapply(position.Vector())
		if !root.Position.Sane() {
			return world.Node{}, fmt.Errorf("the position %s is out of range", position)
		}
	}
	return s.build(&root, parent)
}

func (s *Stage) build(entity *scene.Entity, parent world.Node) (world.Node, error) {
	record := table.Record{Name: entity.Name, Layer: entity.Layer, Tags: entity.Tags}
	for _, part := range entity.Components {
		record.Components = append(record.Components, table.Component(part))
	}
	for _, script := range entity.Scripts {
		record.Scripts = append(record.Scripts, table.Script(script))
	}
	node, err := s.world.Create(&world.Blueprint{
		Parent:   parent,
		Position: entity.Position,
		Angles:   entity.Angles,
		Scale:    entity.Scale,
		Disabled: !entity.Enabled,
		Record:   record,
	})
	if err != nil {
		return node, err
	}
	for index := range entity.Children {
		if _, err := s.build(&entity.Children[index], node); err != nil {
			s.world.Destroy(node)
			return world.Node{}, err
		}
	}
	return node, nil
}
