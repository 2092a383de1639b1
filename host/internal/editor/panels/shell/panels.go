package shell

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/console"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/content"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/debugger"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/details"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/generator"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/nodescript"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/outliner"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/plugins"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/profiler"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/prompt"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/scripting"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/settings"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/stats"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/viewport"
)

// panels makes every panel. Of those that share an area, the first is in front.
func panels(editor *panel.Editor) []panel.Panel {
	browser := content.New(editor)
	return []panel.Panel{
		viewport.New(editor),
		scripting.New(editor, browser.Library()),
		outliner.New(editor),
		details.New(editor, browser.Library()),
		browser,
		console.New(editor),
		prompt.New(editor),
		stats.New(editor),
		debugger.New(editor),
		profiler.New(editor),
		plugins.New(editor),
		nodescript.New(editor, browser.Library()),
		settings.New(editor),
		generator.New(editor),
	}
}
