package sdk

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// lackWatcher warns once of each lack that a node runs into.
type lackWatcher struct {
	Watcher
	engine   *Engine
	manifest *decl.Manifest
	warned   map[string]bool
}

func (w *lackWatcher) NodeChanged(node Node, change Change) {
	if change&(Added|RecordChanged) != 0 {
		for _, component := range w.engine.world.record(node).Components {
			w.warn(node, component.Name)
			for key, given := range component.Fields.Entries() {
				isDefault := func(field decl.Field) bool { return field.Name == key.Text() && field.Default.Equal(given) }
				if !slices.ContainsFunc(w.engine.world.components[component.Name], isDefault) {
					w.warn(node, component.Name+"."+key.Text()+"."+given.Text())
				}
			}
		}
	}
	w.Watcher.NodeChanged(node, change)
}

func (w *lackWatcher) warn(node Node, wanted string) {
	if lack := w.manifest.Lacking(wanted); lack != nil && !w.warned[lack.Name] {
		w.warned[lack.Name] = true
		w.engine.log.Warn(fmt.Sprintf("the node %q asks for something that %s lacks: %s", w.engine.world.Name(node), w.manifest.Name, lack))
	}
}
