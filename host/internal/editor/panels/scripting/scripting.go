// Package scripting is the Scripting tab: the editor of a project's Lua.
package scripting

import (
	"fmt"
	"path/filepath"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/assist"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/drafts"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/codeview"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
)

const (
	panelID = "scripting"
	suffix  = ".lua"
	// tendEvery is the time between looks at the disk, and bounds the work that is lost if the editor is killed outright.
	tendEvery = 400 * time.Millisecond
)

// Panel is the Scripting tab.
type Panel struct {
	*panel.Editor
	assets *library.Library
	files  *drafts.Set
	kept   struct {
		FormatOnSave bool `json:"formatOnSave"`
		ShowWarnings bool `json:"showWarnings"`
	}

	tabs []*tab
	// current is nil while the Docs page is in front.
	current *tab
	bar     ui.TabBar
	opened  int

	language
	finder     finder
	results    results
	completion completion
	hover      hover
	failures   failures
	tended     time.Time
	// complaint is the last error of tending, which is reported only once.
	complaint string
}

// tab is one open script.
type tab struct {
	*drafts.File
	view *codeview.View
	// serial outlasts a change of path, and trail finds the file after one.
	serial int
	trail  library.Trail
	// problems are those of the revision checked.
	problems []assist.Problem
	checked  uint64
	checking bool
	// edited is when the revision seen first was.
	seen   uint64
	edited time.Time
}

// New returns the panel, and offers the unsaved scripts that an earlier editor left.
func New(editor *panel.Editor, assets *library.Library) *Panel {
	p := &Panel{Editor: editor, assets: assets, failures: newFailures(editor.Book)}
	editor.Remember(panelID, &p.kept)
	// The shell reports that there is no such folder.
	autosaves, err := document.AutosaveFolder(editor.Project)
	if err == nil {
		autosaves = filepath.Join(autosaves, "scripts")
	}
	p.files, err = drafts.New(editor.Project, autosaves)
	p.Report(err)
	p.registerCommands()
	p.OfferRecovery(panel.Recovery{Title: "Recover unsaved scripts", Recover: p.restore}, p.files.Offers())
	return p
}

// Info describes the panel to the shell.
func (*Panel) Info() panel.Info {
	return panel.Info{ID: panelID, Title: "Scripting", Area: panel.Centre}
}

// Open shows a script at a line, or where it was for line 0. It declines any other kind of file.
func (p *Panel) Open(path string, line int) bool {
	if library.KindOf(path) != library.Script {
		return false
	}
	if opened := p.open(path); opened != nil && line > 0 {
		opened.goToLine(line)
	}
	return true
}

// open brings a script to the front, or reports why not and returns nil.
func (p *Panel) open(path string) *tab {
	file, err := p.files.Open(path)
	if p.Report(err) {
		return nil
	}
	p.Show(panelID)
	p.raise(p.tabOf(file))
	return p.current
}

func (p *Panel) tabOf(file *drafts.File) *tab {
	for _, each := range p.tabs {
		if each.File == file {
			return each
		}
	}
	p.opened++
	made := &tab{File: file, view: codeview.New(p.Kit, "script", ""), serial: p.opened}
	made.view.Buffer, made.view.BeforeKeys, made.view.Menu = file.Buffer, p.takeCompletionKeys, p.drawCodeMenu
	p.tabs = append(p.tabs, made)
	return made
}

func (p *Panel) raise(front *tab) {
	p.bar.Raise()
	if p.current = front; front != nil {
		front.view.Focus()
	}
	p.Animate()
}

func (t *tab) show(from, to text.Position) {
	t.Buffer.Select(from, to)
	t.view.Reveal()
	t.view.Focus()
}

// goToLine counts from 1.
func (t *tab) goToLine(line int) {
	at := text.Position{Line: min(line, len(t.Buffer.Lines())) - 1}
	t.show(at, at)
	t.Buffer.Move(text.LineStart, false)
}

// Draw fills the window.
func (p *Panel) Draw() {
	p.followDeclarations()
	if imgui.IsWindowFocusedV(imgui.FocusedFlagsChildWindows|imgui.FocusedFlagsNoPopupHierarchy) && !imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) {
		p.takeKeys()
	}
	// After a click on a tab or a button, typing goes on in the code.
	idle := imgui.IsWindowFocused() && !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown()
	p.drawTabs()
	p.drawToolbar()
	if p.current == nil {
		p.docs().Draw()
		return
	}
	if idle && p.finder.focus == noField {
		p.current.view.Focus()
	}
	imgui.PushIDInt(int32(p.current.serial))
	defer imgui.PopID()
	p.drawScript(p.current)
}

func (p *Panel) drawScript(front *tab) {
	p.check(front)
	p.drawBanners(front)
	p.drawFinder(front)
	front.view.Markers = p.markers(front)
	front.view.Matches = p.finder.matchesIn(front.Buffer)
	below := p.resultsHeight() + p.stripHeight(front)
	front.view.Draw(imgui.Vec2{Y: max(imgui.ContentRegionAvail().Y-below, imgui.FrameHeight())})
	p.drawResults()
	p.drawStrip(front)
	p.drawCompletion(front)
	p.drawHover(front)
}

// Update follows the disk and the log, and keeps unsaved work safe.
func (p *Panel) Update(inSight bool) {
	p.failures.follow()
	if time.Since(p.tended) >= tendEvery {
		p.tended = time.Now()
		p.tend()
	}
	if !inSight {
		p.completion.close()
	}
	if p.Kit.Probed() {
		p.Kit.Fact("scripting/unsaved", p.Unsaved())
		p.Kit.Fact("scripting/tabs", len(p.tabs))
		if p.current != nil {
			p.Kit.Fact("scripting/file", p.current.Path)
		}
	}
}

// Close keeps what is unsaved for the next run to offer.
func (p *Panel) Close() {
	p.results.stop()
	p.working.Wait()
	if err := p.files.Close(); err != nil {
		p.Report(fmt.Errorf("the unsaved scripts are lost: %w", err))
	}
}
