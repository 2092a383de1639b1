package nodescript

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imnodes"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

// tab is one open graph, and how it is looked at.
type tab struct {
	sheet  *graph.Sheet
	canvas canvas
	// serial outlasts a change of path, and trail finds the file after one.
	serial int
	trail  library.Trail
}

func nameOf(sheet *graph.Sheet) string {
	return cmp.Or(sheet.Path, "Untitled")
}

func (p *Panel) tabOf(sheet *graph.Sheet) *tab {
	if p.tabs[sheet] == nil {
		p.opened++
		p.tabs[sheet] = &tab{sheet: sheet, canvas: canvas{home: true, zoom: 1}, serial: p.opened}
	}
	return p.tabs[sheet]
}

// show puts a graph on the canvas, as it was left. imnodes has one selection and one view, which the tabs take in turn.
func (p *Panel) show(sheet *graph.Sheet) {
	if p.tab != nil && p.sheet == sheet {
		return
	}
	p.tab = p.tabOf(sheet)
	imnodes.EditorContextResetPanning(p.canvas.panning)
	p.choose(p.canvas.selected)
}

// raise is show for a graph whose tab the user has not clicked.
func (p *Panel) raise(sheet *graph.Sheet) {
	p.show(sheet)
	p.bar.Raise()
	p.editor.Animate()
}

// raiseNext waits for the end of the frame, in which a field that is being typed in hands over its value.
func (p *Panel) raiseNext(step int) {
	p.editor.Later(func() {
		sheets := p.binder.Sheets
		p.raise(sheets[(slices.Index(sheets, p.sheet)+step+len(sheets))%len(sheets)])
	})
}

func (p *Panel) drawTabs() {
	var names []string
	for _, sheet := range p.binder.Sheets {
		names = append(names, nameOf(sheet))
	}
	p.bar.Draw("graphs", func() {
		for index, sheet := range p.binder.Sheets {
			chosen, closed := p.bar.File(ui.FileTab{Path: names[index], Serial: p.tabOf(sheet).serial, Dirty: sheet.Dirty(), Front: sheet == p.sheet}, names)
			p.kit.Mark("graph tab", names[index])
			ui.Tooltip(cmp.Or(sheet.Path, "Not saved yet."))
			if chosen {
				p.show(sheet)
			}
			if closed {
				p.askToClose(sheet)
			}
		}
	})
}

func (p *Panel) askToClose(sheet *graph.Sheet) {
	p.editor.Later(func() {
		closeIt := func() { p.closeTab(sheet) }
		if sheet.Dirty() {
			p.editor.AskToSave(describe(sheet), func() { p.save(sheet, func(bool) { closeIt() }) }, closeIt)
		} else {
			closeIt()
		}
	})
}

func (p *Panel) closeTab(sheet *graph.Sheet) {
	index := slices.Index(p.binder.Sheets, sheet)
	if index < 0 {
		return
	}
	p.editor.Report(p.binder.Drop(sheet))
	if delete(p.tabs, sheet); sheet == p.sheet {
		p.raise(p.binder.Sheets[min(index, len(p.binder.Sheets)-1)])
	}
}
