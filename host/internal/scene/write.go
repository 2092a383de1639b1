package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// longestInlineList is the most items of a list that share a line.
const longestInlineList = 8

// Encode returns a scene's file. The same scene gives the same bytes: keys have a fixed order,
// defaults are left out, and each field has a line of its own, so a small edit is a small diff.
func (s *Scene) Encode() ([]byte, error) {
	w := &writer{}
	w.open('{')
	w.member("format", value.Number(Format))
	if s.Name != Stem(s.Path) {
		w.optional("name", s.Name)
	}
	w.unless("gravity", s.Gravity, DefaultGravity())
	w.optional("script", s.Script)
	w.optional("defaultState", s.DefaultState)
	w.optional("defaultMode", s.DefaultMode)
	w.entities("entities", s.Entities)
	w.close('}')
	if w.fault == nil && len(w.text) >= MaxBytes {
		w.fault = fmt.Errorf("the scene is past the limit of %d MB", MaxBytes>>20)
	}
	return append(w.text, '\n'), w.fault
}

// DefaultGravity returns that of a scene which gives none.
func DefaultGravity() geom.Vec3 {
	return geom.V(0, -9.81, 0)
}

// Storable returns an error unless a file can hold a value, and give it back. Only a script's params are nullable.
func Storable(data value.Value, nullable bool) error {
	w := &writer{strict: !nullable}
	w.value(data, 0)
	return w.fault
}

// writer builds indented JSON, and keeps the first fault.
type writer struct {
	text  []byte
	depth int
	// empty says that the innermost list or object has nothing in it yet.
	empty bool
	// strict refuses nil.
	strict bool
	fault  error
}

func (w *writer) open(bracket byte) {
	w.text, w.empty = append(w.text, bracket), true
	w.depth++
}

func (w *writer) close(bracket byte) {
	if w.depth--; !w.empty {
		w.newLine()
	}
	w.text, w.empty = append(w.text, bracket), false
}

func (w *writer) newLine() {
	w.text = append(w.text, '\n')
	for range w.depth {
		w.text = append(w.text, "  "...)
	}
}

func (w *writer) item() {
	if !w.empty {
		w.text = append(w.text, ',')
	}
	w.empty = false
	w.newLine()
}

func (w *writer) key(name string) {
	w.item()
	w.string(name)
	w.text = append(w.text, ": "...)
}

func (w *writer) member(name string, held value.Value) {
	w.key(name)
	w.value(held, 0)
}

func (w *writer) optional(name, text string) {
	if text != "" {
		w.member(name, value.String(text))
	}
}

func (w *writer) unless(name string, vector, usual geom.Vec3) {
	if vector != usual {
		w.member(name, value.Vector(vector))
	}
}

func (w *writer) entities(name string, entities []Entity) {
	w.key(name)
	w.open('[')
	for index := range entities {
		w.item()
		w.entity(&entities[index])
	}
	w.close(']')
}

func (w *writer) entity(entity *Entity) {
	w.open('{')
	w.optional("id", entity.ID)
	w.member("name", value.String(entity.Name))
	w.optional("prefab", entity.Prefab)
	w.unless("position", entity.Position, geom.Vec3{})
	w.unless("rotation", geom.V(entity.Angles.Yaw, entity.Angles.Pitch, entity.Angles.Roll), geom.Vec3{})
	w.unless("scale", entity.Scale, geom.V(1, 1, 1))
	if len(entity.Tags) > 0 {
		w.member("tags", Strings(entity.Tags))
	}
	w.optional("layer", entity.Layer)
	if !entity.Enabled {
		w.member("enabled", value.Bool(false))
	}
	if len(entity.Components) > 0 {
		w.key("components")
		w.open('{')
		for _, part := range entity.Components {
			w.member(part.Name, part.Fields)
		}
		w.close('}')
	}
	if len(entity.Scripts) > 0 {
		w.scripts(entity.Scripts)
	}
	if len(entity.Children) > 0 {
		w.entities("children", entity.Children)
	}
	w.close('}')
}

// Strings returns texts as a list.
func Strings(texts []string) value.Value {
	items := make([]value.Value, len(texts))
	for index, text := range texts {
		items[index] = value.String(text)
	}
	return value.List(items...)
}

func (w *writer) scripts(scripts []Script) {
	w.key("scripts")
	w.open('[')
	for _, script := range scripts {
		w.item()
		w.open('{')
		w.member("path", value.String(script.Path))
		if script.Params.Len() > 0 {
			w.member("params", script.Params)
		}
		w.close('}')
	}
	w.close(']')
}

func (w *writer) value(held value.Value, level int) {
	kind := held.Kind()
	if level == value.MaxDepth && (kind == value.KindList || kind == value.KindTable || kind == value.KindVector) {
		w.fault = cmp.Or(w.fault, fmt.Errorf("lists and tables nest at most %d levels deep", value.MaxDepth))
		return
	}
	switch kind {
	case value.KindNil:
		if w.strict {
			w.fault = cmp.Or(w.fault, errors.New("a component's list cannot hold nil"))
		}
		w.text = append(w.text, "null"...)
	case value.KindBool:
		w.text = strconv.AppendBool(w.text, held.Bool())
	case value.KindNumber:
		w.number(held.Number())
	case value.KindString:
		w.string(held.Text())
	case value.KindVector:
		vector := held.Vector()
		w.list([]value.Value{value.Number(vector.X), value.Number(vector.Y), value.Number(vector.Z)}, level)
	case value.KindList:
		w.list(held.Items(), level)
	case value.KindTable:
		w.table(held, level)
	default:
		w.fault = cmp.Or(w.fault, errors.New("a scene cannot hold a node's handle or a function"))
	}
}

func (w *writer) number(number float64) {
	size, style := math.Abs(number), byte('f')
	switch {
	case math.IsNaN(number) || math.IsInf(number, 0):
		w.fault = cmp.Or(w.fault, fmt.Errorf("a scene cannot hold the number %v", number))
	case size == 0:
		number = 0 // Not -0.
	case size < 1e-6 || size >= 1e21:
		style = 'e'
	}
	w.text = strconv.AppendFloat(w.text, number, style, -1, 64)
}

func (w *writer) string(text string) {
	var err error
	if w.text, err = jsontext.AppendQuote(w.text, text); err != nil {
		w.fault = cmp.Or(w.fault, fmt.Errorf("the text %s is not UTF-8", value.String(text)))
	}
}

func (w *writer) list(items []value.Value, level int) {
	nested := func(item value.Value) bool {
		return item.Kind() == value.KindList || item.Kind() == value.KindTable || item.Kind() == value.KindVector
	}
	inline := len(items) <= longestInlineList && !slices.ContainsFunc(items, nested)
	w.open('[')
	for index, item := range items {
		if !inline {
			w.item()
		} else if index > 0 {
			w.text = append(w.text, ", "...)
		}
		w.value(item, level+1)
	}
	w.close(']')
}

func (w *writer) table(table value.Value, level int) {
	entries := make([]value.Entry, 0, table.Len())
	for key, held := range table.Entries() {
		if key.Kind() != value.KindString {
			w.fault = cmp.Or(w.fault, fmt.Errorf("a scene cannot hold the key %s; keys are strings", key))
		}
		entries = append(entries, value.Entry{Key: key, Value: held})
	}
	slices.SortFunc(entries, func(a, b value.Entry) int { return cmp.Compare(a.Key.Text(), b.Key.Text()) })
	w.open('{')
	for _, entry := range entries {
		w.key(entry.Key.Text())
		w.value(entry.Value, level+1)
	}
	w.close('}')
}
