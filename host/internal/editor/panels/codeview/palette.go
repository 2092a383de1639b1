package codeview

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/assist"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

// ColorOf returns the colour that a view gives a class of Lua, for code that is drawn some other way.
func ColorOf(class assist.Class) ui.Color {
	return inkOf(class)
}
