package layout

import (
	"go/ast"
	"strconv"
	"strings"
	"testing"
)

// Dear ImGui takes minutes to compile, so nothing but the editor's window may lead to it.
func TestOnlyPanelsAndTheEditorsProgramLinkImGui(t *testing.T) {
	const panels = "host/internal/editor/panels/"
	eachSource(t, func(path string, file *ast.File) {
		if hasAnyPrefix(path, panels, "host/cmd/bulkhead-editor/") && !strings.HasPrefix(path, panels+"report/") {
			return
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if hasAnyPrefix(imported, "github.com/AllenDang/cimgui-go", module+panels) && imported != module+panels+"report" {
				t.Errorf("%s may not import %s, which links Dear ImGui", path, imported)
			}
		}
	})
}
