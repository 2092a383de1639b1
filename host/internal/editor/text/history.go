package text

import "slices"

// editKind says which edits may share a step: those of one kind that follow each other on one line.
type editKind int

const (
	alone editKind = iota
	typing
	erasing
)

// step replaces a run of lines.
type step struct {
	first          int
	removed, added []string
	before, after  selection
}

type history struct {
	steps []step
	// done is how many of the steps are in effect.
	done int
	// merging is the kind of edit that would join the last step.
	merging editKind
}

// edit replaces the lines from first to last. Every change to the text but undo and redo is made here.
func (b *Buffer) edit(first, last int, lines []string, after selection, kind editKind) {
	if kind != alone && kind == b.merging && first == last && len(lines) == 1 {
		if open := &b.steps[b.done-1]; open.first == first && len(open.added) == 1 {
			b.splice(first, 1, lines, after)
			open.added, open.after, b.merging = lines, after, kind
			return
		}
	}
	b.steps = append(b.steps[:b.done], step{first, slices.Clone(b.lines[first : last+1]), lines, b.selection, after})
	b.splice(first, last+1-first, lines, after)
	b.done, b.merging = len(b.steps), kind
}

func (b *Buffer) splice(first, count int, lines []string, selected selection) {
	b.lines = slices.Replace(b.lines, first, first+count, lines...)
	b.selection, b.goal, b.merging = selected, -1, alone
	b.revision++
}

// EndMerge makes the next edit a step of its own.
func (b *Buffer) EndMerge() {
	b.merging = alone
}

// Undo takes back the last step, if there is one.
func (b *Buffer) Undo() {
	if b.done > 0 {
		b.done--
		taken := b.steps[b.done]
		b.splice(taken.first, len(taken.added), taken.removed, taken.before)
	}
}

// Redo does again what Undo took back.
func (b *Buffer) Redo() {
	if b.done < len(b.steps) {
		taken := b.steps[b.done]
		b.done++
		b.splice(taken.first, len(taken.removed), taken.added, taken.after)
		b.Select(b.anchor, b.cursor)
	}
}
