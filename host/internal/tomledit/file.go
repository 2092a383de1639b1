package tomledit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// step is a table's key, or if item is not 0, a list's item counted from 1.
type step struct {
	key  string
	item int
}

type path []step

func (p path) key(name string) path { return append(slices.Clip(p), step{key: name}) }

func (p path) item(index int) path { return append(slices.Clip(p), step{item: index + 1}) }

func (p path) within(outer path) bool {
	return len(p) >= len(outer) && slices.Equal(p[:len(outer)], outer)
}

// entry is a `key = value` or an item of an array, by its offsets in the text.
type entry struct {
	path              path
	start, value, end int
	owner             *block
}

// block is what holds entries: the top of the file, a header's section, or a pair of brackets or braces.
type block struct {
	path   path
	inline bool
	// start and end span the header, or the brackets and all between them.
	start, end int
	entries    []*entry
}

// file is a text with the places of its parts. The text ends in a line end unless it is empty.
type file struct {
	text, newline string
	// blocks and entries are in the order that they begin in. The first block is the top of the file.
	blocks  []*block
	entries []*entry
	// err is the first failure, after which nothing more is changed.
	err error
}

func (f *file) parse() {
	section := &block{}
	f.blocks, f.entries = []*block{section}, nil
	lengths := map[string]int{}
	var parser unstable.Parser
	parser.Reset([]byte(f.text))
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			f.readPair(section, node)
		} else {
			section = f.readHeader(node, lengths)
		}
	}
	if err := parser.Error(); err != nil && f.err == nil {
		f.err = fmt.Errorf("not valid TOML: %w", err)
	}
}

// readHeader keeps the length so far of each list of tables, since a header means the last item of any that it passes through.
func (f *file) readHeader(node *unstable.Node, lengths map[string]int) *block {
	section := &block{}
	for keys := node.Key(); keys.Next(); {
		key := keys.Node()
		section.path = section.path.key(string(key.Data))
		section.start, section.end = f.lineStart(int(key.Raw.Offset)), f.skipSpaces(endOf(key))+len("]")
		name := fmt.Sprintf("%#v", section.path)
		if keys.IsLast() && node.Kind == unstable.ArrayTable {
			lengths[name]++
			section.end += len("]")
		}
		if lengths[name] > 0 {
			section.path = section.path.item(lengths[name] - 1)
		}
	}
	f.blocks = append(f.blocks, section)
	return section
}

func endOf(node *unstable.Node) int {
	return int(node.Raw.Offset + node.Raw.Length)
}

func (f *file) readPair(owner *block, node *unstable.Node) int {
	pair := &entry{path: owner.path, start: int(node.Raw.Offset), owner: owner}
	for keys := node.Key(); keys.Next(); {
		pair.path = pair.path.key(string(keys.Node().Data))
		pair.value = f.skipSpaces(f.skipSpaces(endOf(keys.Node())) + len("="))
	}
	return f.readValue(pair, node.Value())
}

// readValue returns where the value ends. The parser gives no span for brackets, so theirs follows from what they hold.
func (f *file) readValue(held *entry, node *unstable.Node) int {
	f.entries, held.owner.entries = append(f.entries, held), append(held.owner.entries, held)
	if node.Kind != unstable.Array && node.Kind != unstable.InlineTable {
		held.end = endOf(node)
		return held.end
	}
	inner := &block{path: held.path, inline: true, start: held.value}
	f.blocks = append(f.blocks, inner)
	next := f.skipBlank(held.value + 1)
	for children := node.Children(); children.Next(); {
		if node.Kind == unstable.InlineTable {
			next = f.readPair(inner, children.Node())
		} else {
			next = f.readValue(&entry{path: held.path.item(len(inner.entries)), start: next, value: next, owner: inner}, children.Node())
		}
		if next = f.skipBlank(next); f.text[next] == ',' {
			next = f.skipBlank(next + 1)
		}
	}
	held.end, inner.end = next+1, next+1
	return held.end
}

func (f *file) entryAt(at path) *entry {
	for _, candidate := range f.entries {
		if slices.Equal(candidate.path, at) {
			return candidate
		}
	}
	return nil
}

func (f *file) blockAt(at path) *block {
	for _, candidate := range f.blocks {
		if slices.Equal(candidate.path, at) {
			return candidate
		}
	}
	return nil
}

// mentions reports whether the file has a value at a path.
func (f *file) mentions(at path) bool {
	return slices.ContainsFunc(f.blocks, func(b *block) bool { return b.path.within(at) }) ||
		slices.ContainsFunc(f.entries, func(e *entry) bool { return e.path.within(at) })
}

// cut replaces a span of the text. Its own lines end in "\n", whatever the file's do.
type cut struct {
	start, end int
	text       string
}

// splice makes cuts that are in order and do not overlap.
func (f *file) splice(cuts ...cut) {
	var text strings.Builder
	kept := 0
	for _, each := range cuts {
		text.WriteString(f.text[kept:each.start] + strings.ReplaceAll(each.text, "\n", f.newline))
		kept = each.end
	}
	f.text = text.String() + f.text[kept:]
	f.parse()
}

func (f *file) skipSpaces(from int) int {
	return len(f.text) - len(strings.TrimLeft(f.text[from:], " \t"))
}

// skipBlank passes over spaces, line ends and comments.
func (f *file) skipBlank(from int) int {
	for from = f.skipSpaces(from); from < len(f.text) && f.endsLine(from); {
		from = f.skipSpaces(f.nextLine(from))
	}
	return from
}

func (f *file) lineStart(offset int) int {
	return strings.LastIndexByte(f.text[:offset], '\n') + 1
}

func (f *file) nextLine(offset int) int {
	return offset + strings.IndexByte(f.text[offset:], '\n') + 1
}

func (f *file) beginsLine(offset int) bool {
	return f.skipSpaces(f.lineStart(offset)) >= offset
}

// endsLine reports whether the line has at most a comment after an offset.
func (f *file) endsLine(offset int) bool {
	return strings.IndexByte("#\r\n", f.text[f.skipSpaces(offset)]) >= 0
}

func (f *file) indent(offset int) string {
	start := f.lineStart(offset)
	return f.text[start:f.skipSpaces(start)]
}

// aboveComments returns the start of the comment lines right above a line, which are taken to be about it.
func (f *file) aboveComments(offset int) int {
	start := f.lineStart(offset)
	for start > 0 && f.text[f.skipSpaces(f.lineStart(start-1))] == '#' {
		// The last line of a multi-line string can look like a comment.
		if slices.ContainsFunc(f.entries, func(e *entry) bool { return e.end < start && e.end > f.lineStart(start-1) }) {
			break
		}
		start = f.lineStart(start - 1)
	}
	return start
}
