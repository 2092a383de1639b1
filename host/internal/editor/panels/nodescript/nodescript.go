// Package nodescript is the Node Script panel: a canvas for one graph, its problems, and the Lua that it becomes.
package nodescript

import (
	"cmp"
	"fmt"
	"path"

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

// Panel edits one graph at a time.
type Panel struct {
	editor  *panel.Editor
	kit     *ui.Kit
	assets  *library.Library
	sheet   *graph.Sheet
	context *imnodes.Context
	preview *codeview.View
	canvas  canvas
	menu    menu
	keeping keeping
	// settings outlast the run.
	settings struct{ Preview bool }
}

// New returns the panel, with a new graph. It follows a graph that is moved in the library.
func New(editor *panel.Editor, assets *library.Library) *Panel {
	p := &Panel{editor: editor, kit: editor.Kit, assets: assets, context: imnodes.CreateContext()}
	p.preview = codeview.New(p.kit, "graph", "")
	p.preview.ReadOnly, p.preview.NoGutter, p.settings.Preview = true, true, true
	editor.Remember(panelID, &p.settings)
	setColors()
	p.show(graph.NewSheet(editor.Project))
	p.startKeeping()
	return p
}

// Info describes the panel.
func (p *Panel) Info() panel.Info {
	return panel.Info{ID: panelID, Title: "Node Script", Area: panel.Centre}
}

// Close leaves any unsaved work for the next editor.
func (p *Panel) Close() {
	p.stopKeeping()
	imnodes.DestroyContextV(p.context)
}

func (p *Panel) show(sheet *graph.Sheet) {
	p.sheet = sheet
	p.canvas = canvas{home: true, zoom: 1}
	p.choose(nil)
}

// Draw fills the window.
func (p *Panel) Draw() {
	if imgui.IsWindowFocusedV(imgui.FocusedFlagsChildWindows) {
		p.takeKeys()
	}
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
	p.drawGraph(height)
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
	button("Save", "Write the graph, and its script beside it (Ctrl+S).", true, func() { p.save(nil) })
	button("Save as", "Save under another name (Ctrl+Shift+S).", true, func() { p.saveAs(nil) })
	button("Undo", "Ctrl+Z", p.sheet.CanUndo(), p.undo)
	button("Redo", "Ctrl+Y", p.sheet.CanRedo(), p.redo)
	button("Attach", "Save, and put the script on the nodes that are selected in the scene.",
		len(p.editor.Document.Selected()) > 0 && p.editor.Document.Editable(), func() { p.save(p.attach) })
	p.kit.Tick("Lua", &p.settings.Preview)
	ui.Flow(ui.Width(p.title()))
	imgui.AlignTextToFramePadding()
	ui.Text(ui.Dim, p.title())
	ui.Tooltip(cmp.Or(p.sheet.Path, "Not saved yet."))
}

func (p *Panel) title() string {
	title := path.Base(cmp.Or(p.sheet.Path, "Untitled"))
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

// Update autosaves, and follows the graph's file.
func (p *Panel) Update(bool) {
	p.keepUp()
	if p.kit.Probed() {
		script := p.sheet.Script()
		p.kit.Fact("graph", p.title())
		p.kit.Fact("graph nodes", len(p.sheet.Graph().Nodes))
		p.kit.Fact("graph links", len(p.sheet.Graph().Links))
		p.kit.Fact("graph selected", p.canvas.selected)
		p.kit.Fact("graph problems", script.Problems)
		p.kit.Fact("graph lua", script.Lua)
		p.kit.Fact("graph kept", p.keeping.kept == snapshot{p.sheet.Graph(), p.sheet.Path})
	}
}
