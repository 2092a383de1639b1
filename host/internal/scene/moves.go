package scene

import (
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Moves says where files and folders have gone: the new clean path for each old one.
type Moves map[string]string

// Path returns where a file is now. Text with no extension is taken for a word, not a file.
func (m Moves) Path(typed string) string {
	if path.Ext(typed) == "" {
		return typed
	}
	clean, err := project.CleanPath(typed)
	if err != nil {
		return typed
	}
	for above := clean; above != "." && above != "/"; above = path.Dir(above) {
		if to, moved := m[above]; moved {
			return to + clean[len(above):]
		}
	}
	return typed
}

// Data returns a value in which every path has followed its file.
func (m Moves) Data(data value.Value) value.Value {
	return data.Map(func(leaf value.Value) value.Value {
		if leaf.Kind() == value.KindString {
			return value.String(m.Path(leaf.Text()))
		}
		return leaf
	})
}

// Entity has one entity follow the moves, but not its children. Its slices are replaced, never written to.
func (m Moves) Entity(entity *Entity) {
	entity.Prefab = m.Path(entity.Prefab)
	entity.Components, entity.Scripts = slices.Clone(entity.Components), slices.Clone(entity.Scripts)
	for index, part := range entity.Components {
		entity.Components[index].Fields = m.Data(part.Fields)
	}
	for index, script := range entity.Scripts {
		entity.Scripts[index] = Script{m.Path(script.Path), m.Data(script.Params)}
	}
}

// File returns a scene's text with its paths changed, and every other byte as it was.
func (m Moves) File(text []byte) ([]byte, error) {
	body := bytes.TrimPrefix(text, []byte("\uFEFF"))
	rewritten, copied := slices.Clone(text[:len(text)-len(body)]), 0
	decoder := jsontext.NewDecoder(bytes.NewBuffer(body))
	for {
		if decoder.PeekKind() != '"' {
			if _, err := decoder.ReadToken(); errors.Is(err, io.EOF) {
				return append(rewritten, body[copied:]...), nil
			} else if err != nil {
				return nil, err
			}
			continue
		}
		quoted, err := decoder.ReadValue()
		if err != nil {
			return nil, err
		}
		old, _ := jsontext.AppendUnquote(nil, quoted) // The decoder has checked it.
		if now := m.Path(string(old)); now != string(old) && holdsPath(decoder) {
			end := int(decoder.InputOffset())
			rewritten, copied = append(rewritten, body[copied:end-len(quoted)]...), end
			if rewritten, err = jsontext.AppendQuote(rewritten, now); err != nil {
				return nil, err
			}
		}
	}
}

// holdsPath reports whether the string just read is somewhere that a path can be.
func holdsPath(decoder *jsontext.Decoder) bool {
	if kind, read := decoder.StackIndex(decoder.StackDepth()); kind == '{' && read%2 == 1 {
		return false
	}
	at := string(decoder.StackPointer())
	return at == "/script" || strings.HasSuffix(at, "/prefab") || strings.Contains(at, "/components/") || strings.Contains(at, "/scripts/")
}
