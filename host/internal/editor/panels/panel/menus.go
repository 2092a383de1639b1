package panel

import (
	"cmp"

	"github.com/AllenDang/cimgui-go/imgui"
)

// CommandItem is a menu's item for a command, under a label or else its own title. A test finds it as "menu/NAME".
func (e *Editor) CommandItem(name, label string) {
	for _, command := range e.Document.Commands() {
		if command.Name == name && e.Kit.MenuItem(name, cmp.Or(label, command.Title), command.Shortcut, false, e.Document.Enabled(name)) {
			e.Run(name)
		}
	}
}

// CreateItems fills a menu with the kinds of node that can be made under a parent, or at the top for "".
// A test finds each as "menu/create/TEMPLATE".
func (e *Editor) CreateItems(parent string) {
	category := ""
	for _, template := range e.Document.Templates() {
		if template.Category != category {
			category = template.Category
			imgui.SeparatorText(category)
		}
		if e.Kit.MenuItem("create/"+template.Name, template.Name, "", false, e.Document.Editable()) {
			e.Report(e.Create(template.Name, parent))
		}
	}
}
