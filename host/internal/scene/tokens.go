package scene

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// tokens streams the JSON of one file. It keeps the first fault, after which
// every loop ends and every read gives nil, so a caller tests for one only
// where it must. A place in the file is a byte offset until a fault needs its line.
type tokens struct {
	file    string
	text    []byte
	decoder *jsontext.Decoder
	fault   error

	// The parts of the lists and tables that are being read, innermost last.
	items   []value.Value
	entries []value.Entry
	// words shares the memory of the keys and short strings that a scene repeats.
	words   map[string]string
	scratch []byte
}

// Bounds on tokens.words, which would otherwise keep every name of a large scene.
const (
	mostWords   = 4096
	longestWord = 64
)

func newTokens(file string, text []byte) *tokens {
	// The decoder reads a bytes.Buffer in place, without a copy.
	return &tokens{file: file, text: text, decoder: jsontext.NewDecoder(bytes.NewBuffer(text)), words: map[string]string{}}
}

// here returns the offset at which the next token starts.
func (t *tokens) here() int {
	offset := int(t.decoder.InputOffset())
	for offset < len(t.text) && (t.text[offset] <= ' ' || t.text[offset] == ',' || t.text[offset] == ':') {
		offset++
	}
	return offset
}

func (t *tokens) refuse(offset int, format string, arguments ...any) {
	if t.fault == nil {
		line := 1 + bytes.Count(t.text[:offset], []byte("\n"))
		t.fault = &project.Refusal{File: t.file, Line: line, Message: fmt.Sprintf(format, arguments...)}
	}
}

// ok records an error of the decoder, and reports whether reading can go on.
func (t *tokens) ok(err error) bool {
	if err != nil {
		t.refuseSyntax(err)
	}
	return t.fault == nil
}

// step passes over one token.
func (t *tokens) step() bool {
	_, err := t.decoder.ReadToken()
	return t.ok(err)
}

// open enters a list or an object, or refuses whatever is there instead.
func (t *tokens) open(kind jsontext.Kind, name, accepted string) bool {
	if t.decoder.PeekKind() == kind {
		return t.step()
	}
	start := t.here()
	t.refuse(start, "`%s = %s` is not accepted; it takes %s", name, t.value(name), accepted)
	return false
}

// keys yields each key of the object just opened, with its offset. The loop's
// body reads the key's value.
func (t *tokens) keys() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for t.fault == nil && t.decoder.PeekKind() != '}' {
			start := t.here()
			key := t.string()
			if t.fault != nil || !yield(key, start) {
				return
			}
		}
		t.step()
	}
}

// more reports whether the list just opened has another item, and closes it if not.
func (t *tokens) more() bool {
	if t.decoder.PeekKind() == ']' {
		t.step()
		return false
	}
	return t.fault == nil
}

func (t *tokens) string() string {
	quoted, err := t.decoder.ReadValue()
	if !t.ok(err) {
		return ""
	}
	if t.scratch, err = jsontext.AppendUnquote(t.scratch[:0], quoted); !t.ok(err) {
		return ""
	}
	word, known := t.words[string(t.scratch)]
	if !known {
		word = string(t.scratch)
		if len(t.words) < mostWords && len(word) <= longestWord {
			t.words[word] = word
		}
	}
	return word
}

func (t *tokens) number(name string) value.Value {
	start := t.here()
	digits, err := t.decoder.ReadValue()
	if !t.ok(err) {
		return value.Value{}
	}
	number, err := strconv.ParseFloat(string(digits), 64)
	if err != nil {
		t.refuse(start, "`%.60s = %.60s` is too large; it takes a finite number", name, digits)
	}
	return value.Number(number)
}

// value reads any value, which messages call name. It refuses null anywhere
// inside, which a table would drop and so hide from the checks.
func (t *tokens) value(name string) value.Value {
	return t.nested(name, 0, false)
}

// data is like value, but reads null as nil.
func (t *tokens) data(name string) value.Value {
	return t.nested(name, 0, true)
}

func (t *tokens) nested(name string, depth int, nullable bool) value.Value {
	kind := t.decoder.PeekKind()
	switch {
	case kind == '"':
		return value.String(t.string())
	case kind == '0':
		return t.number(name)
	case kind == 'n' && !nullable && bytes.HasPrefix(t.text[t.here():], []byte("null")):
		t.refuse(t.here(), "`%.60s = null` is not accepted; give it a value or leave it out", name)
	case (kind == '[' || kind == '{') && depth == value.MaxDepth:
		t.refuse(t.here(), "`%.60s` nests lists and objects deeper than the limit of %d levels", name, value.MaxDepth)
	case !t.step():
	case kind == '[':
		return t.list(name, depth+1, nullable)
	case kind == '{':
		return t.table(depth+1, nullable)
	case kind == 't' || kind == 'f':
		return value.Bool(kind == 't')
	}
	return value.Value{}
}

func (t *tokens) list(name string, depth int, nullable bool) value.Value {
	first := len(t.items)
	for t.more() {
		item := t.nested(name, depth, nullable)
		t.items = append(t.items, item)
	}
	list := value.List(slices.Clone(t.items[first:])...)
	t.items = t.items[:first]
	return list
}

func (t *tokens) table(depth int, nullable bool) value.Value {
	first := len(t.entries)
	for key := range t.keys() {
		held := t.nested(key, depth, nullable)
		t.entries = append(t.entries, value.Named(key, held))
	}
	table := value.Table(t.entries[first:]...)
	t.entries = t.entries[:first]
	return table
}

// find returns the offset of a part of the value that starts at an offset, by
// keys and list indices. If the path leads nowhere it is that of the last part reached.
func (t *tokens) find(start int, path []string) (offset int, found bool) {
	again := newTokens(t.file, t.text[start:])
	for _, step := range path {
		if !again.enter(step) {
			return start + offset, false
		}
		offset = again.here()
	}
	return start + offset, true
}

// enter moves to one member or item of the next value, and reports whether it is there.
func (t *tokens) enter(step string) bool {
	kind := t.decoder.PeekKind()
	switch {
	case !t.step():
	case kind == '{':
		for key := range t.keys() {
			if key == step {
				return true
			}
			t.ok(t.decoder.SkipValue())
		}
	case kind == '[':
		for index := 0; t.more(); index++ {
			if strconv.Itoa(index) == step {
				return true
			}
			t.ok(t.decoder.SkipValue())
		}
	}
	return false
}
