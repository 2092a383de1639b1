// Package tomledit changes the values of a TOML file and nothing else in it: comments,
// order, spacing, a byte-order mark and line ends stay as their author left them.
package tomledit

import (
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const byteOrderMark = "\uFEFF"

// Rewrite returns text, which decodes to the table before, changed so that it decodes to the table after.
// The only comments that go are those inside a value that goes. The text is parsed once for each change.
func Rewrite(text string, before, after value.Value) (string, error) {
	body, marked := strings.CutPrefix(text, byteOrderMark)
	f := &file{text: body, newline: "\n"}
	if first, _, found := strings.Cut(body, "\n"); found && strings.HasSuffix(first, "\r") {
		f.newline = "\r\n"
	}
	unended := body != "" && !strings.HasSuffix(body, "\n")
	if unended {
		f.text += f.newline
	}
	f.parse()
	f.change(nil, before, after)
	if unended {
		f.text = strings.TrimSuffix(f.text, f.newline)
	}
	if marked {
		f.text = byteOrderMark + f.text
	}
	return f.text, f.err
}

// Same reports whether two values are equal but for the order of their tables' keys.
func Same(a, b value.Value) bool {
	switch {
	case a.Kind() != b.Kind() || a.Len() != b.Len():
		return false
	case a.Kind() == value.KindList:
		return slices.EqualFunc(a.Items(), b.Items(), Same)
	case a.Kind() != value.KindTable:
		return a.Equal(b)
	}
	for key, held := range a.Entries() {
		if !Same(held, b.Get(key.Text())) {
			return false
		}
	}
	return true
}

func (f *file) change(at path, before, after value.Value) {
	if f.err != nil || Same(before, after) {
		return
	}
	written := f.entryAt(at)
	switch alike := before.Kind() == after.Kind(); {
	case after.IsNil():
		f.remove(at)
		return
	case alike && after.Kind() == value.KindTable:
		f.changeTable(at, before, after)
	case alike && after.Kind() == value.KindList && (written != nil || isTableList(after)):
		f.changeList(at, before.Items(), after.Items())
	case written != nil:
		f.splice(cut{written.value, written.end, Spell(after)})
	default:
		f.remove(at)
	}
	// What has no header or braces of its own is gone with its last key.
	if f.err == nil && !f.mentions(at) {
		f.addKey(at, after)
	}
}

// changeTable adds before it removes, so that a table of dotted keys keeps its place.
func (f *file) changeTable(at path, before, after value.Value) {
	for key, held := range after.Entries() {
		f.change(at.key(key.Text()), before.Get(key.Text()), held)
	}
	for key := range before.Entries() {
		if after.Get(key.Text()).IsNil() {
			f.remove(at.key(key.Text()))
		}
	}
}

// changeList leaves the items that the two lists begin and end with alone, and their comments with them.
func (f *file) changeList(at path, before, after []value.Value) {
	first := 0
	for len(before) > 0 && len(after) > 0 && Same(before[0], after[0]) {
		before, after, first = before[1:], after[1:], first+1
	}
	for len(before) > 0 && len(after) > 0 && Same(before[len(before)-1], after[len(after)-1]) {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	for index, item := range after {
		if index < len(before) {
			f.change(at.item(first+index), before[index], item)
		} else if f.err == nil {
			f.addItem(at, first+index, item)
		}
	}
	for range len(before) - len(after) {
		f.remove(at.item(first + len(after)))
	}
}
