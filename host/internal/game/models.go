package game

import (
	"fmt"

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
}

func openModels(files *project.Project, book *logbook.Book, reload bool) models {
	library := model.NewLibrary(files, func(err error) { book.Add(logbook.Entry{Level: zerolog.ErrorLevel, Message: err.Error()}) })
	if reload {
		if err := library.Watch(); err != nil {
			book.Add(logbook.Entry{Level: zerolog.WarnLevel, Message: fmt.Sprintf("saving a model will not reload it: %v", err)})
		}
	}
	return models{Library: library}
}

// catchUp asks for the models that nodes have gained, and with wait it waits for them.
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
	m.Settle(wait)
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
