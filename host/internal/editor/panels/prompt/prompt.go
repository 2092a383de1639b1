// Package prompt is the panel in which the user types the editor's Lua.
package prompt

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/codeview"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/repl"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
)

const (
	id = "repl"
	// entryName and a number are what errors call an entry.
	entryName = "entry "
	// An entry may have as much of each frame as the rest of the editor took, within these bounds. Tests of commands have testShare.
	leastShare, mostShare = 8 * time.Millisecond, 50 * time.Millisecond
	testShare             = time.Millisecond
	// inputShare is the most of the panel's height that the entry takes.
	inputShare = 0.6
)

// Panel is a transcript over an entry. Its process starts when it is first seen.
type Panel struct {
	editor  *panel.Editor
	kit     *ui.Kit
	session *repl.Session
	input   *codeview.View
	history repl.History
	transcript
	suggestions suggestions

	entries        int
	warmed, closed bool
	worked         time.Time
}

// New returns the panel.
func New(editor *panel.Editor) *Panel {
	p := &Panel{editor: editor, kit: editor.Kit, input: codeview.New(editor.Kit, id, "")}
	p.session = repl.New(repl.Options{
		Document: editor.Document, Book: editor.Book, Show: p.show, Seed: rand.Uint64(),
		Wake: func() { editor.Later(p.work) },
	})
	p.input.BeforeKeys = p.takeKeys
	editor.Remember(id, &p.history)
	editor.Document.Register(document.Command{Name: id, Title: "Lua REPL", Shortcut: "Ctrl+Shift+L", Body: func(document.Context) error {
		editor.Later(func() {
			editor.Show(id)
			p.input.Focus()
		})
		return nil
	}})
	editor.Document.Register(document.Command{
		Name: "repl.interrupt", Title: "Interrupt Lua",
		Enabled: func(document.Context) (bool, error) { return p.session.Running(), nil },
		Body: func(document.Context) error {
			p.session.Interrupt()
			return nil
		},
	})
	return p
}

// Info describes the panel.
func (p *Panel) Info() panel.Info {
	return panel.Info{ID: id, Title: "Lua", Area: panel.Bottom, Closed: true}
}

func (p *Panel) work() {
	if p.closed {
		return
	}
	defer p.editor.Time("lua")()
	share := testShare
	if p.session.Running() {
		share = min(max(time.Since(p.worked), leastShare), mostShare)
	}
	p.session.Work(share)
	p.worked = time.Now()
}

// Update lets the session see frames pass, and tells of a failure that the user could not see.
func (p *Panel) Update(inSight bool) {
	if !p.editor.Document.Busy() {
		p.session.Framed()
	}
	if p.failure != "" && !inSight {
		p.editor.Toast(p.failure)
	}
	p.failure = ""
	p.kit.Fact("repl/running", p.session.Running())
}

// Close ends the process.
func (p *Panel) Close() {
	p.closed = true
	p.session.Close()
}

// Draw fills the window.
func (p *Panel) Draw() {
	if !p.warmed {
		// An empty entry brings the names that complete.
		p.warmed = true
		p.session.Enter("start", "")
	}
	p.drawBar()
	room, lines := imgui.ContentRegionAvail().Y, len(p.input.Buffer.Lines())
	height := min((float32(lines)+0.25)*imgui.TextLineHeightWithSpacing(), max(room*inputShare, imgui.FrameHeight()))
	p.drawTranscript(p.kit, -height-imgui.CurrentStyle().ItemSpacing().Y)
	p.input.NoGutter = lines == 1
	p.input.Draw(imgui.Vec2{Y: height})
	p.suggest()
}

func (p *Panel) drawBar() {
	imgui.BeginDisabledV(!p.session.Running())
	if p.kit.Button("Interrupt") {
		p.session.Interrupt()
	}
	imgui.EndDisabled()
	ui.Tooltip("Abandons what is running (Ctrl+C). Its edits stay, and one Undo takes them back.")
	imgui.SameLine()
	if p.kit.Button("Restart") {
		p.session.Restart()
		p.add(block{kind: note, text: "Restarted: globals, commands and subscriptions are gone."})
		p.warmed = false
	}
	imgui.SameLine()
	if p.kit.Button("Clear Output") {
		p.transcript = transcript{}
	}
	imgui.SameLine()
	if p.kit.Button("Copy Output") {
		imgui.SetClipboardText(p.all())
	}
	if p.session.Running() {
		imgui.SameLine()
		ui.Text(ui.Accent, "Running…")
	}
}

func (p *Panel) takeKeys() {
	if p.takeSuggestionKeys() {
		return
	}
	buffer := p.input.Buffer
	switch line := buffer.Cursor().Line; {
	case codeview.TakeEnter(imgui.ModCtrl):
		p.submit()
	case codeview.TakeEnter(0):
		if repl.Unfinished(buffer.String()) {
			buffer.NewLine()
		} else {
			p.submit()
		}
	case line == 0 && codeview.Take(imgui.KeyUpArrow), codeview.Take(imgui.ModCtrl | imgui.KeyUpArrow):
		p.recall(1)
	case line == buffer.End().Line && codeview.Take(imgui.KeyDownArrow), codeview.Take(imgui.ModCtrl | imgui.KeyDownArrow):
		p.recall(-1)
	case p.session.Running() && buffer.Selection().Empty() && codeview.Take(imgui.ModCtrl|imgui.KeyC):
		p.session.Interrupt()
	case codeview.Take(imgui.ModCtrl | imgui.KeyL):
		p.transcript = transcript{}
	case buffer.End() == text.Position{} && codeview.Take(imgui.ModCtrl|imgui.KeyZ):
		p.editor.Run("undo")
	case buffer.End() == text.Position{} && codeview.Take(imgui.ModCtrl|imgui.KeyY):
		p.editor.Run("redo")
	}
}

func (p *Panel) recall(back int) {
	p.input.SetText(p.history.Move(back, p.input.Buffer.String()))
	p.input.Buffer.Move(text.TextEnd, false)
}

func (p *Panel) submit() {
	source := strings.TrimSpace(p.input.Buffer.String())
	if source == "" {
		return
	}
	p.entries++
	p.history.Add(source)
	p.add(block{kind: echo, text: source, number: p.entries})
	p.jump = true
	p.session.Enter(fmt.Sprint(entryName, p.entries), source)
	p.input.SetText("")
}
