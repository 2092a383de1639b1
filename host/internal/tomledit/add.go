package tomledit

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// addKey writes a key that the file lacks, in the manner of the table that it belongs to.
func (f *file) addKey(at path, held value.Value) {
	table := at[:len(at)-1]
	owner, last := f.homeOf(table)
	// Braces among a table's keys suggest braces for the next.
	braced := owner != nil && slices.ContainsFunc(owner.entries, func(e *entry) bool { return f.text[e.value] == '{' })
	switch {
	case owner == nil && !takesHeader(held):
		f.addSections(table, spellSections(table, value.Table(value.Named(at[len(table)].key, held))))
	case owner == nil, takesHeader(held) && !owner.inline && len(owner.path) == len(table) && !braced:
		f.addSections(table, spellSections(at, held))
	case owner.inline:
		f.appendInline(owner, spellPair(at[len(owner.path):], held))
	default:
		f.addLine(owner, last, spellPair(at[len(owner.path):], held)+"\n")
	}
}

// homeOf returns the block that a table's keys are written in, and the last of them.
// There is none for a table that only longer headers imply, or that has just lost its last key.
func (f *file) homeOf(table path) (owner *block, last *entry) {
	for _, candidate := range f.entries {
		if len(candidate.path) > len(table) && candidate.path.within(table) && len(candidate.owner.path) <= len(table) {
			owner, last = candidate.owner, candidate
		}
	}
	if owner != nil {
		return owner, last
	}
	for _, candidate := range f.blocks {
		if slices.Equal(candidate.path, table) || candidate.inline && table.within(candidate.path) {
			owner = candidate
		}
	}
	return owner, nil
}

func (f *file) addLine(section *block, after *entry, line string) {
	place := len(f.text)
	switch {
	case after != nil:
		place, line = f.nextLine(after.end), f.indent(after.start)+line
	case section != f.blocks[0]:
		place = f.nextLine(section.end)
	case len(f.blocks) > 1:
		place, line = f.aboveComments(f.blocks[1].start), line+"\n"
	}
	f.splice(cut{place, place, line})
}

// addSections puts sections after the last that is part of a table, or else of the nearest table around it.
func (f *file) addSections(table path, sections string) {
	place := len(f.text)
	for found := false; !found && len(table) > 0; table = table[:len(table)-1] {
		for _, section := range f.blocks {
			if !section.inline && section.path.within(table) {
				found, place = true, f.nextLine(section.end)
				if count := len(section.entries); count > 0 {
					place = f.nextLine(section.entries[count-1].end)
				}
			}
		}
	}
	if place == 0 || f.endsInBlankLine(place) {
		sections = sections[len("\n"):]
	}
	f.splice(cut{place, place, sections})
}

func (f *file) endsInBlankLine(offset int) bool {
	next := f.text[f.skipSpaces(f.lineStart(offset-1))]
	return next == '\r' || next == '\n'
}

func (f *file) addItem(list path, index int, item value.Value) {
	array, displaced := f.blockAt(list), f.blockAt(list.item(index))
	switch {
	case array == nil && displaced == nil:
		f.addSections(list, spellSections(list.item(index), item))
	case array == nil:
		place := f.aboveComments(displaced.start)
		f.splice(cut{place, place, spellSections(list.item(index), item)[len("\n"):] + "\n"})
	case index == len(array.entries):
		f.appendInline(array, Spell(item))
	case f.beginsLine(array.entries[index].start):
		start := array.entries[index].start
		place := f.aboveComments(start)
		f.splice(cut{place, place, f.indent(start) + Spell(item) + ",\n"})
	default:
		start := array.entries[index].start
		f.splice(cut{start, start, Spell(item) + ", "})
	}
}

// appendInline adds a last entry between brackets or braces, on a line of its own if the one before has one.
func (f *file) appendInline(owner *block, text string) {
	if len(owner.entries) == 0 {
		f.splice(cut{owner.start + 1, owner.start + 1, text})
		return
	}
	last := owner.entries[len(owner.entries)-1]
	comma, line := f.skipBlank(last.end), f.nextLine(last.end)
	switch trailing := f.text[comma] == ','; {
	case !f.beginsLine(last.start) || line >= owner.end || trailing && comma >= line:
		f.splice(cut{last.end, last.end, ", " + text})
	case trailing:
		f.splice(cut{line, line, f.indent(last.start) + text + ",\n"})
	default:
		f.splice(cut{last.end, last.end, ","}, cut{line, line, f.indent(last.start) + text + "\n"})
	}
}
