package tomledit

import (
	"slices"
	"strings"
)

// remove takes out every header and key of the value at a path.
func (f *file) remove(at path) {
	// An item is removed once, since the next then has its path.
	if item := f.entryAt(at); item != nil && item.owner.inline && f.err == nil {
		f.removeInline(item)
		return
	}
	var cuts []cut
	for _, section := range f.blocks {
		if section.inline {
			continue
		}
		if section.path.within(at) {
			cuts = append(cuts, f.eraseHeader(section))
		}
		for _, pair := range section.entries {
			if pair.path.within(at) {
				cuts = append(cuts, f.erase(pair.start, pair.end))
			}
		}
	}
	if f.err == nil && len(cuts) > 0 {
		f.splice(cuts...)
		return
	}
	// What is left is dotted keys between braces.
	for f.err == nil {
		index := slices.IndexFunc(f.entries, func(e *entry) bool { return e.path.within(at) })
		if index < 0 {
			return
		}
		f.removeInline(f.entries[index])
	}
}

// eraseHeader also takes the empty line that set the section apart.
func (f *file) eraseHeader(section *block) cut {
	header := f.erase(section.start, section.end)
	if header.start > 0 && f.endsInBlankLine(header.start) {
		header.start = f.lineStart(header.start - 1)
	}
	return header
}

// erase returns the cut of a span and the spaces after it, or of its whole lines if nothing else is on them.
func (f *file) erase(start, end int) cut {
	end = f.skipSpaces(end)
	if f.beginsLine(start) && f.endsLine(end) && f.text[end] != '#' {
		return cut{start: f.lineStart(start), end: f.nextLine(end)}
	}
	return cut{start: start, end: end}
}

// removeInline takes an entry out from between brackets or braces, with one comma.
func (f *file) removeInline(gone *entry) {
	comma, place := f.skipBlank(gone.end), slices.Index(gone.owner.entries, gone)
	switch trailing := f.text[comma] == ','; {
	case trailing && comma == f.skipSpaces(gone.end):
		f.splice(f.erase(gone.start, comma+1))
	case trailing:
		f.splice(f.erase(gone.start, gone.end), cut{start: comma, end: comma + 1})
	case place == 0:
		f.splice(f.erase(gone.start, gone.end))
	default:
		comma = f.skipBlank(gone.owner.entries[place-1].end)
		if strings.Contains(f.text[comma:gone.start], "\n") {
			f.splice(cut{start: comma, end: comma + 1}, f.erase(gone.start, gone.end))
		} else {
			f.splice(cut{start: comma, end: gone.end})
		}
	}
}
