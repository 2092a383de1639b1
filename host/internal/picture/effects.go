package picture

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// WidgetShading is a widget's shader and parameters, which follow their files.
type WidgetShading struct {
	Path   string
	Params value.Value

	season   uint64
	resolved view.Shading
}

// Resolve returns the latest version.
func (p *Painter) Resolve(widget *WidgetShading) view.Shading {
	if w := p.wardrobe; widget.season != w.season {
		widget.season = w.season
		widget.resolved = w.withParams(w.shading(widget.Path, view.UIShader, w.complain), widget.Params, w.complain)
	}
	return widget.resolved
}
