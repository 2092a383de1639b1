package prompt

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/assist"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/codeview"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/repl"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

const (
	// The oldest output is forgotten past either limit.
	maxBlocks, maxBytes = 4000, 1 << 20
	// marginCells is the width of the entries' numbers.
	marginCells = 5
)

type blockKind int

const (
	echo blockKind = iota
	result
	printed
	failure
	note
)

// block is one entry or one piece of output. Its number is an entry's.
type block struct {
	kind   blockKind
	text   string
	number int
}

// row is one line on the screen. Its spans are nil unless it is Lua.
type row struct {
	block        *block
	margin, text string
	spans        []assist.Span
}

type transcript struct {
	blocks []*block
	bytes  int
	// rows are the first laidOut blocks, wrapped at so many cells.
	rows           []row
	laidOut, cells int
	// detached says that the user has scrolled up, and jump goes back to the end.
	detached, jump bool
	scroll         float32
	// failure is the headline of one that came in this frame.
	failure string
}

func (t *transcript) show(line repl.Line) {
	switch line.Kind {
	case repl.Result:
		t.add(block{kind: result, text: line.Text})
	case repl.Printed:
		t.add(block{kind: printed, text: line.Text})
	case repl.Failure:
		t.add(block{kind: failure, text: line.String()})
		t.failure = logbook.Headline(line.String())
		// A stack of one place says no more than the message does.
		if strings.Count(line.Trace, entryName)+strings.Count(line.Trace, ".lua:") > 1 {
			t.add(block{kind: note, text: line.Trace})
		}
	}
}

func (t *transcript) add(added block) {
	t.blocks, t.bytes = append(t.blocks, &added), t.bytes+len(added.text)
	if len(t.blocks) <= maxBlocks && t.bytes <= maxBytes {
		return
	}
	// A quarter goes at once, since all the rest must then be laid out again.
	forgotten := 0
	for ; forgotten < len(t.blocks)-1 && (len(t.blocks)-forgotten > maxBlocks*3/4 || t.bytes > maxBytes*3/4); forgotten++ {
		t.bytes -= len(t.blocks[forgotten].text)
	}
	t.blocks, t.rows, t.laidOut = slices.Delete(t.blocks, 0, forgotten), nil, 0
}

func (t *transcript) all() string {
	var whole strings.Builder
	for _, each := range t.blocks {
		whole.WriteString(each.text + "\n")
	}
	return whole.String()
}

func (t *transcript) layOut(cells int) {
	if cells != t.cells {
		t.rows, t.laidOut, t.cells = nil, 0, cells
	}
	for ; t.laidOut < len(t.blocks); t.laidOut++ {
		each := t.blocks[t.laidOut]
		var state assist.State
		for index, line := range strings.Split(each.text, "\n") {
			whole := row{block: each, text: strings.Map(visible, strings.ReplaceAll(line, "\t", "    "))}
			if each.kind == echo || each.kind == result {
				whole.spans, state = assist.Highlight([]assist.Span{}, whole.text, state)
			}
			if each.kind == echo && index == 0 {
				whole.margin = fmt.Sprintf("%d>", each.number)
			} else if each.kind == echo {
				whole.margin = fmt.Sprintf(":%d", index+1)
			}
			t.wrap(whole)
		}
	}
}

func visible(character rune) rune {
	if unicode.IsControl(character) {
		return unicode.ReplacementChar
	}
	return character
}

// wrap adds a line as rows, and gives each the spans that fall in it.
func (t *transcript) wrap(line row) {
	start, filled := 0, 0
	cut := func(end int) {
		part := row{block: line.block, margin: line.margin, text: line.text[start:end]}
		for _, span := range line.spans {
			if span.End <= start {
				line.spans = line.spans[1:]
			} else if span.Start >= end {
				break
			} else {
				part.spans = append(part.spans, assist.Span{Start: max(span.Start, start) - start, End: min(span.End, end) - start, Class: span.Class})
			}
		}
		t.rows, line.margin, start = append(t.rows, part), "", end
	}
	for offset := range line.text {
		if filled >= t.cells {
			end := offset
			if space := strings.LastIndexByte(line.text[start:offset], ' '); space > (offset-start)/2 {
				end = start + space + 1
			}
			cut(end)
			filled = utf8.RuneCountInString(line.text[end:offset])
		}
		filled++
	}
	cut(len(line.text))
}

func (t *transcript) drawTranscript(kit *ui.Kit, height float32) {
	imgui.PushFont(kit.Fonts.Mono, 0)
	defer imgui.PopFont()
	defer imgui.EndChild()
	if !imgui.BeginChildStrV("transcript", imgui.Vec2{Y: height}, 0, imgui.WindowFlagsAlwaysVerticalScrollbar) {
		return
	}
	const sample = 100
	cell := ui.Width(strings.Repeat("m", sample)) / sample
	t.layOut(max(int(imgui.ContentRegionAvail().X/cell)-marginCells, 20))
	if len(t.rows) == 0 {
		ui.Wrapped(ui.Dim, `Try editor.create("Cube"). Each entry is one step to undo. Enter runs it, Shift+Enter adds a line, Tab completes, and Up recalls.`)
	}
	for index := range kit.Rows(len(t.rows), imgui.TextLineHeightWithSpacing()) {
		imgui.PushIDInt(int32(index))
		t.rows[index].draw(cell)
		imgui.PopID()
	}
	// Only the user scrolls up. Output and a growing entry move the end.
	scroll := imgui.ScrollY()
	t.detached, t.scroll = !t.jump && scroll < imgui.ScrollMaxY() && (t.detached || scroll < t.scroll), scroll
	if !t.detached {
		imgui.SetScrollYFloat(float32(len(t.rows)) * imgui.TextLineHeightWithSpacing())
	}
	if t.jump = false; kit.Probed() && len(t.blocks) > 0 {
		kit.Fact("repl/last", t.blocks[len(t.blocks)-1].text)
	}
}

func (r *row) draw(cell float32) {
	corner := imgui.CursorScreenPos()
	imgui.Dummy(imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: imgui.TextLineHeight()})
	if imgui.BeginPopupContextItemV("menu", imgui.PopupFlagsMouseButtonRight) {
		if imgui.MenuItemBool("Copy") {
			imgui.SetClipboardText(r.block.text)
		}
		imgui.EndPopup()
	}
	marginInk := ui.Dim
	if strings.HasSuffix(r.margin, ">") {
		marginInk = ui.Accent
	}
	ui.Paint(corner.Add(imgui.Vec2{X: float32(marginCells-1-len(r.margin)) * cell}), marginInk, r.margin)
	ink, painted := [...]ui.Color{echo: ui.Ink, result: ui.Ink, printed: ui.Ink, failure: ui.Bad, note: ui.Dim}[r.block.kind], 0
	corner.X += marginCells * cell
	paint := func(end int, color ui.Color) {
		if end > painted {
			ui.Paint(corner.Add(imgui.Vec2{X: ui.Width(r.text[:painted])}), color, r.text[painted:end])
			painted = end
		}
	}
	for _, span := range r.spans {
		paint(span.Start, ink)
		paint(span.End, codeview.ColorOf(span.Class))
	}
	paint(len(r.text), ink)
}
