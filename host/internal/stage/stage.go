// Package stage puts scenes and prefabs into the world.
package stage

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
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
	prefabs prefabs
	current Current
}

// Current describes the scene that was opened last.
type Current struct {
	// Name is the one that scene.LoadNamed takes.
	Name        string
	State, Mode string
}

// New returns a stage for a world.
func New(target *world.World, files *project.Project, catalog *component.Catalog) *Stage {
	return &Stage{world: target, files: files, catalog: catalog, prefabs: prefabs{read: map[string]*Prefab{}, failed: map[string]error{}}}
}

// Current returns what the running scene is.
func (s *Stage) Current() Current {
	return s.current
}

// Resume says which scene a restored world was running.
func (s *Stage) Resume(current Current) {
	s.current = current
}

// Open makes a scene the running one, in a world that holds nothing of another
// but its persistent nodes. A world with no Light then gets a default one.
func (s *Stage) Open(loaded *scene.Scene) error {
	s.world.SetGravity(loaded.Gravity)
	s.current = Current{Name: scene.ShortName(loaded.Path), State: loaded.DefaultState, Mode: loaded.DefaultMode}
	_, err := s.place(loaded, true)
	return err
}

// Add builds a scene's nodes beside those that there are, and returns its roots.
func (s *Stage) Add(loaded *scene.Scene) ([]world.Node, error) {
	return s.place(loaded, false)
}

// place leaves nothing of the scene after an error. The scene's own script runs
// on a node that comes after all the others.
func (s *Stage) place(loaded *scene.Scene, light bool) ([]world.Node, error) {
	var roots []world.Node
	var err error
	add := func(entity *scene.Entity) {
		if err != nil {
			return
		}
		var root world.Node
		if root, err = s.build(entity, world.Node{}); err == nil {
			roots = append(roots, root)
		}
	}
	for index := range loaded.Entities {
		add(&loaded.Entities[index])
	}
	if light && !s.hasLight() {
		lighting := Empty(lightingNode).root
		lighting.Components = []scene.Component{{Name: component.LightName, Fields: value.Table()}}
		add(lighting)
	}
	if loaded.Script != "" {
		scripted := Empty(scriptNode).root
		scripted.Scripts = []scene.Script{{Path: loaded.Script, Params: value.Table()}}
		scripted.Tags = []string{protocol.SceneScriptTag}
		add(scripted)
	}
	if err != nil {
		for _, root := range roots {
			s.world.Destroy(root)
		}
		return nil, fmt.Errorf("%s: %w", loaded.Path, err)
	}
	s.world.ElectCamera()
	return roots, nil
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
func (s *Stage) Spawn(prefab *Prefab, parent world.Node, position value.Value) (world.Node, error) {
	root := *prefab.root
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
