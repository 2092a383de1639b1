// Package codeview is a widget that shows and edits code. It draws only the lines that are in sight.
package codeview

import (
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
)

const (
	// lineSpacing is a line's height, in heights of the font.
	lineSpacing = 1.2
	// marginCells is kept in sight beside the cursor.
	marginCells = 4
)

// Marker flags a line in the gutter, and underlines the word at its place.
type Marker struct {
	At    text.Position
	Color ui.Color
	// Note is shown while the pointer is on the line's number.
	Note string
}

// View is one text and how it is scrolled. While it has the keyboard it counts
// as a text field, and the keys that it uses reach no shortcut.
type View struct {
	Buffer *text.Buffer
	// ReadOnly still lets the user select and copy.
	ReadOnly bool
	// Plain turns off the colours, which are Lua's.
	Plain    bool
	NoGutter bool
	// Matches are lit, and one that is selected is outlined. They are in order, and each lies within a line. An edit clears them.
	Matches []text.Range
	Markers []Marker
	// BeforeKeys, if set, is called in each frame in which the view has the keyboard. The view never sees a key that it has [Take]n.
	BeforeKeys func()
	// Menu, if set, adds items to the top of the right-click menu.
	Menu func()

	kit  *ui.Kit
	name string
	grid
	colors
	pointer
	focused, wantsFocus, typed bool
	reveal                     revealing
	// widest is the most cells of any line that has been in sight.
	widest int
	// copiedLine is what the clipboard holds if that was copied as a whole line.
	copiedLine string
}

type revealing int

const (
	nowhere revealing = iota
	nearest
	centred
)

// grid is where the text lies on the screen in this frame.
type grid struct {
	// corner and size are those of the window, less its scroll bars.
	corner, size, scroll imgui.Vec2
	cell                 imgui.Vec2
	gutter               float32
}

// New returns a view of a text. A test finds it as "code/NAME", which must be unique in its window.
func New(kit *ui.Kit, name, content string) *View {
	return &View{Buffer: text.New(content), kit: kit, name: name}
}

// SetText shows another text with nothing to undo, unless it is the same. It may be called in every frame.
func (v *View) SetText(content string) {
	if v.Buffer.String() != content {
		v.Buffer, v.widest, v.colors = text.New(content), 0, colors{}
	}
}

// Focus gives the view the keyboard when it is next drawn.
func (v *View) Focus() {
	v.wantsFocus = true
}

// Focused reports whether the view had the keyboard when it was last drawn.
func (v *View) Focused() bool {
	return v.focused
}

// Typed reports whether the user typed or rubbed out a character when the view was last drawn.
func (v *View) Typed() bool {
	return v.typed
}

// Reveal brings the cursor to the middle of the view, if it is out of sight.
func (v *View) Reveal() {
	v.reveal = centred
}

// Place returns the top and the bottom of a position on the screen.
func (v *View) Place(at text.Position) (top, bottom imgui.Vec2) {
	top = v.spot(at.Line, text.CellOf(v.Buffer.Lines()[at.Line], at.Column))
	return top, top.Add(imgui.Vec2{Y: v.cell.Y})
}

func (g *grid) spot(line, cell int) imgui.Vec2 {
	return g.corner.Sub(g.scroll).Add(imgui.Vec2{X: g.gutter + float32(cell)*g.cell.X, Y: float32(line) * g.cell.Y})
}

// Draw takes input and draws. The size is as a child window's: 0 takes the room that is left.
func (v *View) Draw(size imgui.Vec2) {
	imgui.PushFont(v.kit.Fonts.Mono, 0)
	defer imgui.PopFont()
	v.measure()
	imgui.SetNextWindowContentSize(v.spot(len(v.Buffer.Lines()), v.widest+marginCells).Sub(v.corner).Add(v.scroll))
	hadFocus := v.focused
	if v.wantsFocus {
		imgui.SetNextWindowFocus()
	}
	imgui.PushStyleColorVec4(imgui.ColChildBg, ui.Well.Vec4())
	imgui.PushStyleVarFloat(imgui.StyleVarGrabMinSize, v.kit.Px(28))
	shown := imgui.BeginChildStrV("code "+v.name, size, 0, imgui.WindowFlagsHorizontalScrollbar|imgui.WindowFlagsNoNav|imgui.WindowFlagsNoMove)
	imgui.PopStyleVar()
	imgui.PopStyleColor()
	defer imgui.EndChild()
	v.wantsFocus, v.typed, v.focused = false, false, shown && imgui.IsWindowFocused()
	if !shown {
		return
	}
	inner := imgui.InternalCurrentWindow().InnerRect()
	v.corner, v.size, v.scroll = inner.Min, inner.Max.Sub(inner.Min), imgui.Vec2{X: imgui.ScrollX(), Y: imgui.ScrollY()}
	revision := v.Buffer.Revision()
	v.heedPointer()
	if v.focused {
		// The key that brought the keyboard here was meant for another widget.
		v.heedKeyboard(hadFocus)
	}
	v.drawMenu()
	if v.Buffer.Revision() != revision {
		v.Matches, v.resting, v.typedAt = nil, false, imgui.MousePos()
	}
	v.measure()
	v.scrollToCursor()
	v.paint()
	v.publish()
}

func (v *View) measure() {
	// ImGui rounds a text's width up, so one character would measure too wide.
	const sample = 100
	v.cell = imgui.Vec2{X: ui.Width(strings.Repeat("m", sample)) / sample, Y: float32(int(imgui.FontSize() * lineSpacing))}
	if v.gutter = v.cell.X / 2; !v.NoGutter {
		v.gutter = float32(max(len(strconv.Itoa(len(v.Buffer.Lines()))), 2)+4) * v.cell.X
	}
}

func (v *View) scrollToCursor() {
	if v.reveal == nowhere {
		return
	}
	top, _ := v.Place(v.Buffer.Cursor())
	at := top.Sub(v.corner).Add(v.scroll)
	down := min(max(v.scroll.Y, at.Y+v.cell.Y-v.size.Y), at.Y)
	if down != v.scroll.Y && v.reveal == centred {
		down = min(at.Y-v.size.Y/2, float32(len(v.Buffer.Lines()))*v.cell.Y-v.size.Y)
	}
	margin := marginCells * v.cell.X
	across := min(max(v.scroll.X, at.X+margin-v.size.X), at.X-v.gutter-margin)
	v.scroll, v.reveal = imgui.Vec2{X: max(across, 0), Y: max(down, 0)}, nowhere
	imgui.SetScrollXFloat(v.scroll.X)
	imgui.SetScrollYFloat(v.scroll.Y)
}

// publish tells a test what is in sight, and where the cursor is.
func (v *View) publish() {
	if !v.kit.Probed() {
		return
	}
	first, last := v.inSight()
	cursor, name := v.Buffer.Cursor(), "code/"+v.name
	top, bottom := v.Place(cursor)
	v.kit.MarkRect(v.corner, v.corner.Add(v.size), name)
	v.kit.MarkRect(top, bottom, name, "cursor")
	v.kit.Fact(name, strings.Join(v.Buffer.Lines()[first:last], "\n"))
	v.kit.Fact(name+"/line", cursor.Line+1)
	v.kit.Fact(name+"/selected", v.Buffer.Slice(v.Buffer.Selection()))
	v.kit.Fact(name+"/focused", v.focused)
}
