package outliner

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

func (o *Outliner) hasPrimary(context document.Context) (bool, error) {
	return o.document.Mode() == document.Editing && o.document.Primary() != "" && context.Scope != selection.Asset, nil
}

func (o *Outliner) registerCommands() {
	register := func(name, title, shortcut string, begin func(node document.Node)) {
		o.document.Register(document.Command{Name: name, Title: title, Shortcut: shortcut, Enabled: o.hasPrimary, Body: func(document.Context) error {
			node, _ := o.document.Node(o.document.Primary())
			begin(node)
			return nil
		}})
	}
	register("rename", "Rename", "F2", func(node document.Node) {
		o.renaming, o.revealed = renaming{id: node.ID, name: node.Name}, ""
		if o.document.Outline().Reveal(node.ID) < 0 {
			o.search = ""
		}
		o.editor.Show(panelID)
	})
	register("savePrefab", "Save as Prefab…", "", func(node document.Node) {
		o.editor.Choose(panel.FileChoice{
			Title: "Save as a prefab", Verb: "Save", Folder: "prefabs", Name: strings.ToLower(node.Name), Suffixes: []string{scene.Extension}, New: true,
			Then: func(path string) {
				if !o.editor.Report(o.document.SavePrefabOver(node.ID, path).Err()) {
					o.editor.Toast("Saved " + path)
				}
			},
		})
	})
}

// renaming is a name that is being typed in place of a row.
type renaming struct {
	id, name string
	// begun says that the field has had the keyboard.
	begun bool
}

func (o *Outliner) drawRenaming(left, height float32) {
	at := imgui.CursorScreenPos()
	imgui.SetCursorScreenPos(imgui.Vec2{X: left, Y: at.Y})
	if !o.renaming.begun {
		imgui.SetKeyboardFocusHere()
		o.editor.Animate()
	}
	imgui.SetNextItemWidth(ui.Fill)
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, (height-imgui.FontSize())/2)
	imgui.InputTextWithHint("##name", "", &o.renaming.name, imgui.InputTextFlagsAutoSelectAll, nil)
	imgui.PopStyleVar()
	if imgui.IsItemActive() {
		o.renaming.begun = true
	} else if o.renaming.begun {
		o.finishRenaming()
	}
}

// finishRenaming keeps what was typed. Escape has by then put the old name back in the field.
func (o *Outliner) finishRenaming() {
	typed := o.renaming
	o.renaming = renaming{}
	if node, found := o.document.Node(typed.id); found && strings.TrimSpace(typed.name) != "" && typed.name != node.Name {
		o.editor.Later(func() { o.editor.Report(o.document.Rename(typed.id, typed.name).Err()) })
	}
}

func (o *Outliner) askMenu(id string) {
	if !o.document.IsSelected(id) {
		o.document.Select(document.Replace, id)
		o.anchor = id
	} else if o.document.Primary() != id {
		o.document.Select(document.Remove, id)
		o.document.Select(document.Add, id)
	}
	o.menuOn, o.openMenu, o.revealed = id, true, id
}

func (o *Outliner) drawMenu() {
	if o.openMenu {
		imgui.OpenPopupStr("menu")
		o.openMenu = false
	}
	if !imgui.BeginPopup("menu") {
		return
	}
	defer imgui.EndPopup()
	node, found := o.document.Node(o.menuOn)
	if !found {
		o.editor.CreateItems("")
		return
	}
	editable := o.document.Editable()
	o.kit.Menu("Create Child", func() { o.editor.CreateItems(node.ID) })
	imgui.Separator()
	for _, command := range []string{"focus", "rename", "duplicate", "delete"} {
		o.editor.CommandItem(command, "")
	}
	if o.kit.MenuItem("enabled", "Enabled", "", node.Enabled, editable) {
		o.editor.Report(o.document.SetEnabled(o.document.Selected(), !node.Enabled).Err())
	}
	imgui.Separator()
	o.editor.CommandItem("savePrefab", "")
	if node.Prefab == "" {
		return
	}
	if o.kit.MenuItem("applyPrefab", "Apply to Prefab", "", false, editable) {
		o.editor.Report(o.document.ApplyPrefab(node.ID).Err())
	}
	if o.kit.MenuItem("revertPrefab", "Revert to Prefab", "", false, editable) {
		o.editor.Report(o.document.RevertPrefab(node.ID).Err())
	}
}
