package project

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// document is a TOML file as plain data. Declarations check it, rather than the
// library's struct decoding, which ignores the case of keys and accepts nan.
type document struct {
	file string
	text string
}

// keyPath leads to a value by table keys and list indices from 0.
type keyPath []string

func (p keyPath) to(steps ...string) keyPath {
	return slices.Concat(p, steps)
}

func (d *document) refuse(at keyPath, format string, arguments ...any) error {
	return &Refusal{File: d.file, Line: lineOf(d.text, at), Message: fmt.Sprintf(format, arguments...)}
}

// check tests the table at a path against its fields.
func (d *document) check(at keyPath, fields []decl.Field, given value.Value) (decl.Values, error) {
	name := strings.Join(at, ".")
	checked, err := decl.TableOf(fields...).Check(name, given)
	if refusal, refused := errors.AsType[*decl.Refusal](err); refused {
		if name != "" && given.Kind() == value.KindTable {
			err = fmt.Errorf("in [%s], %w", name, err)
		}
		return decl.Values{}, d.refuse(at.to(refusal.Path...), "%v", err)
	}
	return decl.Read(fields, checked), err
}

// parse returns the whole file as a table, with keys in the file's order.
func (d *document) parse() (value.Value, error) {
	if err := d.checkNesting(); err != nil {
		return value.Value{}, err
	}
	var decoded map[string]any
	meta, err := toml.Decode(d.text, &decoded)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		message := "not valid TOML: " + syntax.Message
		if strings.Contains(syntax.Message, "escape") || strings.Contains(syntax.Message, "hexadecimal digits after") {
			message += "; " + BackslashAdvice
		}
		return value.Value{}, &Refusal{File: d.file, Line: syntax.Position.Line, Message: message}
	}
	if err != nil {
		return value.Value{}, &Refusal{File: d.file, Message: err.Error()}
	}
	conversion := converter{source: d, order: map[string]int{}}
	for index, key := range slices.Backward(meta.Keys()) {
		for length := range min(len(key), value.MaxDepth) {
			conversion.order[key[:length+1].String()] = index
		}
	}
	return conversion.convert(nil, nil, decoded)
}

// converter turns what the TOML library decoded into values.
type converter struct {
	source *document
	// order ranks each dotted key by where it first appears.
	order map[string]int
}

// convert takes the value's path twice: with list indices, and as TOML spells it.
func (c converter) convert(at keyPath, key toml.Key, decoded any) (value.Value, error) {
	if len(at) > value.MaxDepth {
		return value.Value{}, c.source.refuse(at, tooDeep, value.MaxDepth)
	}
	switch decoded := decoded.(type) {
	case bool:
		return value.Bool(decoded), nil
	case int64:
		return value.Number(float64(decoded)), nil
	case float64:
		return value.Number(decoded), nil
	case string:
		return value.String(decoded), nil
	case []any:
		return convertList(c, at, key, decoded)
	case []map[string]any:
		return convertList(c, at, key, decoded)
	case map[string]any:
		return c.convertTable(at, key, decoded)
	default:
		return value.Value{}, c.source.refuse(at, "`%s` is a date or a time, which no key takes; put it in quotes to make it a string", key)
	}
}

func convertList[Item any](c converter, at keyPath, key toml.Key, decoded []Item) (value.Value, error) {
	items := make([]value.Value, len(decoded))
	for index, item := range decoded {
		converted, err := c.convert(at.to(strconv.Itoa(index)), key, item)
		if err != nil {
			return value.Value{}, err
		}
		items[index] = converted
	}
	return value.List(items...), nil
}

func (c converter) convertTable(at keyPath, key toml.Key, decoded map[string]any) (value.Value, error) {
	child := func(name string) toml.Key { return append(slices.Clip(key), name) }
	names := slices.Sorted(maps.Keys(decoded))
	rank := make(map[string]int, len(names))
	for _, name := range names {
		rank[name] = c.order[child(name).String()]
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank[a], rank[b]) })
	entries := make([]value.Entry, len(names))
	for index, name := range names {
		converted, err := c.convert(at.to(name), child(name), decoded[name])
		if err != nil {
			return value.Value{}, err
		}
		entries[index] = value.Named(name, converted)
	}
	return value.Table(entries...), nil
}
