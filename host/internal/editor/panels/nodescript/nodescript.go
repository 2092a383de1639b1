// Package nodescript is the Node Script panel: a canvas for each open graph, its problems, and the Lua that it becomes.
package nodescript

import (
	"fmt"
	"path"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imnodes"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/codeview"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

const (
	panelID = "nodescript"
	// problemRows is how many problems show without scrolling.
	problemRows = 4
)

// Panel edits graphs, each in a tab.
type Panel struct {
	editor  *panel.Editor
	kit     *ui.Kit
	assets  *library.Library
	context *imnodes.Context
	preview *codeview.View
	menu    menu

	binder *graph.Binder
	// tab is the one in front, and opened counts those that there have been.
	*tab
	tabs   map[*graph.Sheet]*tab
	opened int
	bar    ui.TabBar

	tended time.Time
	// complaint is the last error of autosaving, which is reported only once.
	complaint string
	// settings outlast the run.
	settings struct{ Preview bool }
}

// New returns the panel, with a new graph. It follows a graph that is moved in the library.
func New(editor *panel.Editor, assets *library.Library) *Panel {
	p := &Panel{editor: editor, kit: editor.Kit, assets: assets, context: imnodes.CreateContext(), tabs: map[*graph.Sheet]*tab{}}
	p.preview = codeview.New(p.kit, "graph", "")
	p.preview.ReadOnly, p.preview.NoGutter, p.settings.Preview = true, true, true
	editor.Remember(panelID, &p.settings)
	setColors()
	p.openBinder()
	return p
}

// Info describes the panel.
func (p *Panel) Info() panel.Info {
	return panel.Info{ID: panelID, Title: "Node Script", Area: panel.Centre}
}

// Close leaves any unsaved work for the next editor.
func (p *Panel) Close() {
	p.editor.Report(p.binder.Close())
	imnodes.DestroyContextV(p.context)
}

// Draw fills the window.
func (p *Panel) Draw() {
	if imgui.IsWindowFocusedV(imgui.FocusedFlagsChildWindows) {
		p.takeKeys()
	}
	p.drawTabs()
	p.drawBar()
	columns := int32(1)
	if p.settings.Preview {
		columns++
	}
	if !imgui.BeginTableV(fmt.Sprint("split", columns), columns, imgui.TableFlagsResizable|imgui.TableFlagsNoPadOuterX, imgui.Vec2{}, 0) {
		return
	}
	imgui.TableSetupColumnV("graph", imgui.TableColumnFlagsWidthStretch, 2, 0)
	if p.settings.Preview {
		imgui.TableSetupColumnV("lua", imgui.TableColumnFlagsWidthStretch, 1, 0)
	}
	imgui.TableNextColumn()
	height := imgui.ContentRegionAvail().Y - imgui.CurrentStyle().CellPadding().Y
	imgui.PushIDInt(int32(p.serial))
	p.drawGraph(height)
	imgui.PopID()
	if p.settings.Preview {
		imgui.TableNextColumn()
		p.drawPreview(height)
	}
	imgui.EndTable()
	if !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() {
		p.sheet.EndMerge()
	}
}

func (p *Panel) drawBar() {
	button := func(label, help string, enabled bool, do func()) {
		imgui.BeginDisabledV(!enabled)
		if imgui.Button(label) {
			do()
		}
		p.kit.Mark("graph", label)
		ui.Tooltip(help)
		imgui.EndDisabled()
		ui.Flow(p.kit.Px(64))
	}
	button("New", "Start another graph (Ctrl+N).", true, p.startNew)
	button("Open", "Open a graph of the project (Ctrl+O).", true, p.chooseFile)
	button("Save", "Write the graph, and its script beside it (Ctrl+S).", true, func() { p.save(p.sheet, nil) })
	button("Save as", "Save under another name (Ctrl+Shift+S).", true, func() { p.saveAs(p.sheet, nil) })
	button("Undo", "Ctrl+Z", p.sheet.CanUndo(), p.undo)
	button("Redo", "Ctrl+Y", p.sheet.CanRedo(), p.redo)
	button("Attach", "Save, and put the script on the nodes that are selected in the scene.",
		len(p.editor.Document.Selected()) > 0 && p.editor.Document.Editable(), p.saveAndAttach)
	p.kit.Tick("Lua", &p.settings.Preview)
}

func (p *Panel) title() string {
	title := path.Base(nameOf(p.sheet))
	if p.sheet.Dirty() {
		title += "*"
	}
	return title
}

// drawGraph draws the canvas over its problems.
func (p *Panel) drawGraph(height float32) {
	problems, row := p.sheet.Script().Problems, imgui.TextLineHeightWithSpacing()
	listed := float32(0)
	if len(problems) > 0 {
		listed = min(height/2, row*float32(min(len(problems)+1, problemRows)))
		height -= listed + imgui.CurrentStyle().ItemSpacing().Y
	}
	if imgui.BeginChildStrV("canvas", imgui.Vec2{Y: max(height, 1)}, 0, imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse) {
		p.drawCanvas()
	}
	imgui.EndChild()
	if listed <= 0 {
		return
	}
	if imgui.BeginChildStrV("problems", imgui.Vec2{Y: listed}, 0, 0) {
		for _, problem := range problems {
			ui.Wrapped(ui.Bad, problem.Message)
			p.kit.Mark("graph problem", fmt.Sprint(problem.Node))
			if imgui.IsItemHovered() {
				imgui.SetMouseCursor(imgui.MouseCursorHand)
			}
			if imgui.IsItemClicked() {
				p.goTo(problem.Node)
			}
		}
	}
	imgui.EndChild()
}

func (p *Panel) drawPreview(height float32) {
	script := p.sheet.Script()
	if len(script.Problems) > 0 {
		ui.Wrapped(ui.Dim, "There is no script while the graph has problems. Click one to go to its node.")
		return
	}
	p.preview.SetText(script.Lua)
	p.preview.Draw(imgui.Vec2{Y: max(height, 1)})
}

// Update autosaves, and follows the graphs' files.
func (p *Panel) Update(bool) {
	if time.Since(p.tended) >= tendEvery {
		p.tended = time.Now()
		p.tend()
	}
	if p.kit.Probed() {
		script := p.sheet.Script()
		p.kit.Fact("graph", p.title())
		p.kit.Fact("graph nodes", len(p.sheet.Graph().Nodes))
		p.kit.Fact("graph links", len(p.sheet.Graph().Links))
		p.kit.Fact("graph selected", p.canvas.selected)
		p.kit.Fact("graph problems", script.Problems)
		p.kit.Fact("graph lua", script.Lua)
		p.kit.Fact("graph kept", p.sheet.Kept())
		p.kit.Fact("graph tabs", len(p.binder.Sheets))
	}
}
