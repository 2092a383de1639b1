// Package settings is the Project Settings panel: a field for every key of project.toml.
package settings

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/projectform"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// lookEvery is how often the file is read again while the panel is in sight.
const lookEvery = time.Second

// Panel keeps its edits until they are saved or reverted.
type Panel struct {
	editor *panel.Editor
	kit    *ui.Kit
	form   *projectform.Form
	page   int
	looked time.Time
	// newName is of the section to add.
	newName string
	// merging says that an edit has been made, and its widget has yet to be let go.
	merging bool
}

// New returns the panel.
func New(editor *panel.Editor) *Panel {
	p := &Panel{editor: editor, kit: editor.Kit, form: projectform.New(editor.Project, func(name string) ([]decl.Field, bool) {
		for _, slot := range editor.Game.Plugins().Slots() {
			if slot.Name() == name {
				return slot.Manifest().Options, true
			}
		}
		return nil, false
	})}
	p.form.Record = func(label, key string, deed action.Deed) {
		p.merging = true
		editor.Document.Record(label, key, deed)
	}
	return p
}

// Info describes the panel.
func (p *Panel) Info() panel.Info {
	return panel.Info{ID: "settings", Title: "Project Settings", Area: panel.Centre, Closed: true}
}

// Unsaved returns the file's name while there are edits to lose, and otherwise "".
func (p *Panel) Unsaved() string {
	if !p.form.Dirty() {
		return ""
	}
	return filepath.Base(p.editor.Project.ConfigPath)
}

// Update ends the undo step once a widget is let go.
func (p *Panel) Update(bool) {
	if p.merging && !imgui.IsAnyItemActive() {
		p.merging = false
		p.editor.Document.EndMerge()
	}
}

// Draw fills the window.
func (p *Panel) Draw() {
	if time.Since(p.looked) > lookEvery {
		p.looked = time.Now()
		p.form.Refresh()
	}
	p.drawBar()
	imgui.Separator()
	if imgui.BeginChildStrV("pages", p.kit.Size(112, 0), 0, 0) {
		for index, page := range p.form.Pages {
			if imgui.SelectableBoolV(page.Title, index == p.page, 0, imgui.Vec2{}) {
				p.page = index
			}
			p.kit.Mark("settings", page.Title)
		}
	}
	imgui.EndChild()
	imgui.SameLineV(0, p.kit.Px(12))
	if page := &p.form.Pages[p.page]; imgui.BeginChildStr(page.Title) {
		p.drawPage(page)
	}
	imgui.EndChild()
}

// drawBar is always as tall, so that the fields do not move as they are typed in.
func (p *Panel) drawBar() {
	imgui.BeginDisabledV(!p.form.Dirty() || p.form.Problem != nil)
	if p.kit.Primary("Save settings") {
		p.editor.Report(p.form.Save())
	}
	imgui.EndDisabled()
	imgui.SameLine()
	imgui.BeginDisabledV(!p.form.Dirty())
	if p.kit.Button("Revert") {
		p.form.Revert()
	}
	imgui.EndDisabled()
	color, status := ui.Dim, "Saving changes only the values that you edit. The file's comments stay."
	switch {
	case p.form.Problem != nil:
		color, status = ui.Bad, p.form.Problem.Error()
	case p.form.Dirty():
		color, status = ui.Accent, "There are changes to save."
	case len(p.form.Reopen) > 0:
		color, status = ui.Warning, "Saved. Open the project again to use "+strings.Join(p.form.Reopen, ", ")+"."
	}
	status = logbook.Headline(status)
	imgui.SameLineV(0, p.kit.Px(12))
	if imgui.BeginChildStrV("status", imgui.Vec2{Y: 2 * imgui.TextLineHeight()}, 0, imgui.WindowFlagsNoScrollbar) {
		if ui.Width(status) < imgui.ContentRegionAvail().X {
			imgui.AlignTextToFramePadding()
		}
		ui.Wrapped(color, status)
		ui.Tooltip(status)
	}
	imgui.EndChild()
	p.kit.Fact("settings", status)
}

func (p *Panel) drawPage(page *projectform.Page) {
	if page.Note != "" {
		ui.Wrapped(ui.Dim, page.Note)
	}
	if len(page.Adds) > 0 {
		imgui.SetNextItemWidth(p.kit.Px(150))
		imgui.InputTextWithHint("##new", "Name", &p.newName, 0, nil)
		p.kit.Mark("settings", "new name")
	}
	for _, kind := range page.Adds {
		ui.Flow(ui.Width("Add  " + kind.Label))
		if p.kit.Button("Add "+kind.Label) && !p.editor.Report(p.form.Add(kind, p.newName)) {
			p.newName = ""
		}
	}
	for index := range page.Sections {
		imgui.PushIDInt(int32(index))
		p.drawSection(&page.Sections[index], len(page.Adds) > 0)
		imgui.PopID()
	}
}

func (p *Panel) drawSection(section *projectform.Section, titled bool) {
	open, kept := true, true
	if label := ui.Label(logbook.Headline(section.Title)) + " ###section"; section.Keys != nil {
		open = p.kit.Fold(label, &kept, imgui.TreeNodeFlagsDefaultOpen)
	} else if titled {
		open = p.kit.Fold(label, nil, imgui.TreeNodeFlagsDefaultOpen)
	}
	if !kept {
		p.form.Set(section.Keys, value.Value{})
		return
	}
	if !open || !imgui.BeginTableV("fields", 3, 0, imgui.Vec2{}, 0) {
		return
	}
	imgui.TableSetupColumnV("key", imgui.TableColumnFlagsWidthFixed, p.kit.Px(170), 0)
	imgui.TableSetupColumnV("value", imgui.TableColumnFlagsWidthStretch, 0, 0)
	imgui.TableSetupColumnV("reset", imgui.TableColumnFlagsWidthFixed, p.kit.Px(52), 0)
	for index := range section.Fields {
		imgui.PushIDStr(section.Fields[index].Name)
		p.drawField(&section.Fields[index])
		imgui.PopID()
	}
	imgui.EndTable()
}

// SaveThen runs then if the file was written.
func (p *Panel) SaveThen(then func()) {
	if !p.editor.Report(p.form.Save()) {
		then()
	}
}
