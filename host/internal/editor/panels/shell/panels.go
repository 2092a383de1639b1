package shell

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/outliner"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
)

// panels makes every panel. Of those that share an area, the first is in front.
func panels(editor *panel.Editor) []panel.Panel {
	return []panel.Panel{
		outliner.New(editor),
	}
}
