package game

import (
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/material"
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// models loads what the world's Meshes name, with or without a window, so that
// a headless run reports the same faults as play.
type models struct {
	*model.Library
	cursor table.Cursor
	// scene is the table's count of scenes at the last catchUp.
	scene uint32
}

func openModels(files *project.Project, book *logbook.Book, reload bool) models {
	library := model.NewLibrary(files, func(err error) { book.Logf(zerolog.ErrorLevel, "%v", err) })
	if reload {
		if err := library.Watch(); err != nil {
			book.Logf(zerolog.WarnLevel, "saving a model will not reload it: %v", err)
		}
	}
	return models{Library: library}
}

// catchUp asks for the files that nodes have gained, and with wait it waits for all that are loading.
// A scene that has just been opened waits for its own models in any case.
func (m *models) catchUp(nodes *world.World, wait bool) {
	shared := nodes.Table()
	entries, complete := m.cursor.Read(shared, table.ChangeCreated|table.ChangeRecord)
	if !complete {
		for node := range nodes.Subtree(world.Node{}) {
			m.requestFor(nodes, node)
		}
	}
	for _, entry := range entries {
		if node := shared.Node(entry.Row); !node.IsZero() {
			m.requestFor(nodes, node)
		}
	}
	if opened := shared.Scene != m.scene; opened && !wait {
		m.finishScene(nodes)
	}
	m.scene = shared.Scene
	m.Settle(wait)
}

func (m *models) finishScene(nodes *world.World) {
	for node := range nodes.Subtree(world.Node{}) {
		fields, _ := nodes.Record(node).Component(component.MeshName)
		if path := fields.Get("model").Text(); path != "" {
			m.Finish(m.Request(path))
		}
	}
}

func (m *models) requestFor(nodes *world.World, node world.Node) {
	fields, _ := nodes.Record(node).Component(component.MeshName)
	if path := fields.Get("model").Text(); path != "" {
		m.Request(path)
	}
	if path := fields.Get("material").Text(); material.IsNamed(path) {
		m.RequestMaterial(path)
	}
	for _, name := range [...]string{component.MeshName, component.SkyName, component.ScreenShaderName} {
		fields, _ := nodes.Record(node).Component(name)
		if path := fields.Get("shader").Text(); path != "" {
			m.RequestShader(path)
		}
		for _, path := range material.ParamImages(fields.Get("params")) {
			m.RequestImage(path)
		}
	}
}
