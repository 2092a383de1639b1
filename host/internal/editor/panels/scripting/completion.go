package scripting

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/assist"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/codeview"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
)

const (
	// shownEntries is the most rows that the popup has.
	shownEntries = 7
	// popupWidth is in points.
	popupWidth = 440
)

// moment is a place in one revision of a script.
type moment struct {
	script   *tab
	revision uint64
	at       text.Position
}

func (t *tab) now() moment {
	return moment{t, t.Buffer.Revision(), t.Buffer.Cursor()}
}

// completion is the popup of what can be typed.
type completion struct {
	// open has the popup follow the word that begins at start.
	open  bool
	start text.Position
	// wanted is where the cursor was last seen, and answered what the entries are for.
	wanted, answered moment
	asking           bool
	assist.Completion
	chosen, top int
	// pointed says that the pointer is on the popup, a click on which takes the keyboard for a moment.
	pointed bool
}

func (c *completion) close() {
	*c = completion{asking: c.asking}
}

func (c *completion) take(answer assist.Completion, about moment) {
	c.Completion, c.answered, c.chosen, c.top = answer, about, 0, 0
	// A word that is typed in full needs no help, and Enter should break the line.
	buffer := about.script.Buffer
	if len(c.Entries) == 1 && c.Entries[0].Name == buffer.Slice(text.Range{From: buffer.WordStart(), To: about.at}) {
		c.Entries = nil
	}
}

// follow opens the popup as a member is typed, and closes it when the cursor leaves its word.
func (c *completion) follow(script *tab) {
	now, start := script.now(), script.Buffer.WordStart()
	switch typed := script.view.Typed(); {
	case !script.view.Focused() && !c.pointed:
		c.close()
	case now == c.wanted:
	case typed && c.open && start == c.start:
	case typed && assist.OpensByItself(script.Buffer.Lines()[start.Line], start.Column, script.view.State(start.Line)):
		c.close()
		c.open, c.start = true, start
	default:
		c.close()
	}
	c.wanted = now
}

// takeCompletionKeys never takes Tab, which always indents.
func (p *Panel) takeCompletionKeys() {
	c, script := &p.completion, p.current
	if script == nil {
		return
	}
	if codeview.Take(ctrl | imgui.KeySpace) {
		c.close()
		c.open, c.start, c.wanted = true, script.Buffer.WordStart(), script.now()
	}
	if c.open && c.wanted == script.now() && c.answered != c.wanted && steering() {
		// A key that is pressed ahead of the answer means what it would have meant after it.
		asked := p.about(script, c.wanted.at)
		c.take(asked.Complete(asked.path, asked.source, asked.at), c.wanted)
	}
	switch count := len(c.Entries); {
	case count == 0 || c.wanted != script.now():
		if codeview.Take(imgui.KeyEscape) {
			p.closeFinder(script)
		}
	case codeview.Take(imgui.KeyEscape):
		c.open, c.Entries = false, nil
	case codeview.Take(imgui.KeyDownArrow):
		c.choose((c.chosen + 1) % count)
	case codeview.Take(imgui.KeyUpArrow):
		c.choose((c.chosen + count - 1) % count)
	case codeview.TakeEnter(0):
		c.accept(script, c.chosen)
	}
}

func steering() bool {
	return ui.ArrowStep() != 0 || imgui.IsKeyPressedBool(imgui.KeyEnter) || imgui.IsKeyPressedBool(imgui.KeyKeypadEnter) || imgui.IsKeyPressedBool(imgui.KeyEscape)
}

func (c *completion) choose(index int) {
	c.chosen, c.top = index, min(max(c.top, index-shownEntries+1), index)
}

func (c *completion) accept(script *tab, index int) {
	script.Buffer.Replace(text.Range{From: script.Buffer.WordStart(), To: script.Buffer.Cursor()}, c.Entries[index].Name)
	script.view.Focus()
	c.close()
}

func (p *Panel) askCompletion(script *tab) {
	c := &p.completion
	if !c.open || c.asking || c.answered == c.wanted {
		return
	}
	about, asked := c.wanted, p.about(script, c.wanted.at)
	c.asking = true
	inBackground(p, func() assist.Completion { return asked.Complete(asked.path, asked.source, asked.at) }, func(answer assist.Completion) {
		if c.asking = false; c.open && about == script.now() && c.answered != about {
			c.take(answer, about)
		}
	})
}

func (p *Panel) drawCompletion(script *tab) {
	c := &p.completion
	c.follow(script)
	p.askCompletion(script)
	if len(c.Entries) == 0 {
		return
	}
	p.placePopup(script.view.Place(c.start))
	imgui.PushStyleColorVec4(imgui.ColWindowBg, *imgui.StyleColorVec4(imgui.ColPopupBg))
	imgui.BeginV("##completion", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoNav|imgui.WindowFlagsNoDocking|
		imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoFocusOnAppearing|imgui.WindowFlagsNoScrollWithMouse)
	imgui.PopStyleColor()
	defer imgui.End()
	imgui.InternalBringWindowToDisplayFront(imgui.InternalCurrentWindow())
	if c.pointed = imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem); c.pointed {
		c.choose(min(max(c.chosen-int(imgui.CurrentIO().MouseWheel()), 0), len(c.Entries)-1))
	}
	clicked := p.drawEntries()
	imgui.Separator()
	p.describe(c.Entries[c.chosen], "scripting/completion/doc")
	if clicked >= 0 {
		c.accept(script, clicked)
	} else if imgui.IsWindowFocused() && !imgui.IsAnyMouseDown() {
		script.view.Focus()
	}
}

// placePopup puts the next window under a place in the code, or over it if there is more room there.
func (p *Panel) placePopup(top, bottom imgui.Vec2) {
	screen, width := imgui.MainViewport().Size(), p.Kit.Px(popupWidth)
	at, pivot := bottom, imgui.Vec2{}
	if screen.Y-bottom.Y < min(top.Y, p.Kit.Px(340)) {
		at, pivot.Y = top, 1
	}
	at.X = max(min(at.X-imgui.CurrentStyle().WindowPadding().X, screen.X-width), 0)
	imgui.SetNextWindowPosV(at, imgui.CondAlways, pivot)
	imgui.SetNextWindowSize(imgui.Vec2{X: width})
}

// drawEntries returns the index of one that was clicked, or -1.
func (p *Panel) drawEntries() (clicked int) {
	c, clicked := &p.completion, -1
	for index := c.top; index < min(c.top+shownEntries, len(c.Entries)); index++ {
		entry, corner, width := c.Entries[index], imgui.CursorScreenPos(), imgui.ContentRegionAvail().X
		imgui.PushFont(p.Kit.Fonts.Mono, 0)
		if imgui.SelectableBoolV(ui.Label(entry.Name), index == c.chosen, 0, imgui.Vec2{}) {
			clicked = index
		}
		imgui.PopFont()
		p.Kit.Mark("completion", entry.Name)
		ui.Paint(corner.Add(imgui.Vec2{X: width - ui.Width(string(entry.Kind))}), ui.Dim, string(entry.Kind))
	}
	if hidden := len(c.Entries) - shownEntries; hidden > 0 {
		ui.Text(ui.Dim, "and "+ui.Counted(hidden, "other"))
	}
	p.Kit.Fact("scripting/completion", c.Entries[c.chosen].Name)
	return clicked
}

// describe shows an entry's signature, documentation and example.
func (p *Panel) describe(entry assist.Entry, fact string) {
	codeview.Describe(p.Kit, p.Kit.Px(popupWidth)-2*imgui.CurrentStyle().WindowPadding().X, entry.Signature, entry.Doc, entry.Example)
	p.Kit.Fact(fact, []string{entry.Signature, entry.Doc, entry.Example})
}

// hover is what is known about the name under the pointer.
type hover struct {
	asked moment
	// entry has no name until there is an answer.
	entry assist.Entry
}

func (p *Panel) drawHover(script *tab) {
	at, resting := script.view.Pointed()
	if !resting || len(p.completion.Entries) > 0 {
		return
	}
	if about := (moment{script, script.Buffer.Revision(), at}); about != p.hover.asked {
		asked := p.about(script, at)
		p.hover = hover{asked: about}
		inBackground(p, func() assist.Entry {
			entry, _ := asked.Hover(asked.path, asked.source, asked.at)
			return entry
		}, func(entry assist.Entry) {
			if p.hover.asked == about {
				p.hover.entry = entry
			}
		})
	}
	if p.hover.entry.Name != "" && imgui.BeginTooltip() {
		p.describe(p.hover.entry, "scripting/hover")
		imgui.EndTooltip()
	}
}
