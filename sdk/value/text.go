package value

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// How much of a value String shows.
const (
	shownRunes = 60
	shownItems = 4
)

// String spells the value for a message: short, quoted and on one line.
func (v Value) String() string {
	switch v.kind {
	case KindBool:
		return strconv.FormatBool(v.Bool())
	case KindNumber:
		return spellNumber(v.Number())
	case KindString:
		if len(v.text) > shownRunes {
			return fmt.Sprintf("%.*q…", shownRunes, v.text)
		}
		return strconv.Quote(v.text)
	case KindVector:
		return fmt.Sprintf("vec3(%s, %s, %s)", spellNumber(v.numbers.X), spellNumber(v.numbers.Y), spellNumber(v.numbers.Z))
	case KindNode:
		return fmt.Sprintf("node %d", v.Node().Index)
	case KindFunction:
		return "function"
	case KindList:
		return "[" + v.spellItems() + "]"
	case KindTable:
		if v.Len() == 0 {
			return "{}"
		}
		return "{…}"
	default:
		return "nil"
	}
}

func (v Value) spellItems() string {
	var parts []string
	for index, item := range v.items {
		if index == shownItems || item.kind == KindList {
			parts = append(parts, "…")
			break
		}
		parts = append(parts, item.String())
	}
	return strings.Join(parts, ", ")
}

func spellNumber(number float64) string {
	if number == math.Trunc(number) && math.Abs(number) < 1e15 {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return strconv.FormatFloat(number, 'g', -1, 64)
}

// MarshalJSON writes a vector as a list of three numbers. It refuses what JSON
// cannot hold: nodes, keys that are not strings, and numbers that are not finite.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.kind {
	case KindBool:
		return json.Marshal(v.Bool())
	case KindNumber:
		return json.Marshal(v.Number())
	case KindString:
		return json.Marshal(v.text)
	case KindVector:
		return json.Marshal([]float64{v.numbers.X, v.numbers.Y, v.numbers.Z})
	case KindNode:
		return nil, errors.New("a node cannot be written as JSON")
	case KindFunction:
		return nil, errors.New("a function cannot be written as JSON")
	case KindList:
		return json.Marshal(append([]Value{}, v.items...))
	case KindTable:
		object := make(map[string]Value, v.Len())
		for key, held := range v.Entries() {
			if key.kind != KindString {
				return nil, fmt.Errorf("the key %s cannot be written as JSON, whose keys are strings", key)
			}
			object[key.text] = held
		}
		return json.Marshal(object)
	default:
		return []byte("null"), nil
	}
}

// UnmarshalJSON reads any JSON. An object becomes a table sorted by key.
func (v *Value) UnmarshalJSON(data []byte) error {
	var decoded any
	if err := json.Unmarshal(data, &decoded); err != nil {
		return err
	}
	*v = fromJSON(decoded)
	return nil
}

func fromJSON(decoded any) Value {
	switch decoded := decoded.(type) {
	case bool:
		return Bool(decoded)
	case float64:
		return Number(decoded)
	case string:
		return String(decoded)
	case []any:
		items := make([]Value, len(decoded))
		for index, item := range decoded {
			items[index] = fromJSON(item)
		}
		return List(items...)
	case map[string]any:
		var entries []Entry
		for _, name := range slices.Sorted(maps.Keys(decoded)) {
			entries = append(entries, Named(name, fromJSON(decoded[name])))
		}
		return Table(entries...)
	default:
		return Value{}
	}
}
