package saves

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// A value is written as itself where JSON can hold it exactly. Any other is an
// object with one of these keys.
const (
	tagBytes  = "bytes"  // a string that is not UTF-8, in base 64
	tagNumber = "number" // "NaN", "+Inf" or "-Inf"
	tagVector = "vec3"   // three numbers
	tagTable  = "table"  // a list of [key, value] pairs, in order
)

var errNotAValue = errors.New("it holds something that is not a saved value")

// encoder writes values as JSON, and keeps the first reason that one cannot be saved.
type encoder struct {
	text []byte
	err  error
}

func (e *encoder) put(text string) {
	e.text = append(e.text, text...)
}

func (e *encoder) tagged(tag string, body func()) {
	e.put(`{"` + tag + `":`)
	body()
	e.put("}")
}

func (e *encoder) value(held value.Value, depthLeft int) {
	kind := held.Kind()
	switch {
	case e.err != nil:
	case len(e.text)+len(held.Text()) > maxSlotBytes:
		e.err = errSlotFull
	case kind == value.KindBool:
		e.text = strconv.AppendBool(e.text, held.Bool())
	case kind == value.KindNumber:
		e.number(held.Number())
	case kind == value.KindString:
		e.string(held.Text())
	case kind == value.KindVector:
		vector := held.Vector()
		e.tagged(tagVector, func() { e.list(0, value.Number(vector.X), value.Number(vector.Y), value.Number(vector.Z)) })
	case kind == value.KindNode || kind == value.KindFunction || kind == value.KindNil:
		e.err = fmt.Errorf("it holds %s, which means nothing in a later game; save numbers, strings, booleans, vectors and tables of them", held)
	case depthLeft == 0:
		e.err = fmt.Errorf("its tables are nested deeper than the limit of %d", maxDepth)
	case kind == value.KindList:
		e.list(depthLeft-1, held.Items()...)
	default:
		e.tagged(tagTable, func() { e.pairs(held, depthLeft-1) })
	}
}

func (e *encoder) number(number float64) {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		e.tagged(tagNumber, func() { e.string(strconv.FormatFloat(number, 'g', -1, 64)) })
		return
	}
	e.text = strconv.AppendFloat(e.text, number, 'g', -1, 64)
}

func (e *encoder) string(text string) {
	if !utf8.ValidString(text) {
		e.tagged(tagBytes, func() { e.string(base64.StdEncoding.EncodeToString([]byte(text))) })
		return
	}
	e.text, _ = jsontext.AppendQuote(e.text, text) // It fails only on what is not UTF-8.
}

func (e *encoder) list(depthLeft int, items ...value.Value) {
	e.put("[")
	for index, item := range items {
		if index > 0 {
			e.put(",")
		}
		e.value(item, depthLeft)
	}
	e.put("]")
}

func (e *encoder) pairs(table value.Value, depthLeft int) {
	e.put("[")
	separator := ""
	for key, held := range table.Entries() {
		e.put(separator)
		e.list(depthLeft, key, held)
		separator = ","
	}
	e.put("]")
}

// encodeRow returns `[key, value]`.
func encodeRow(key string, held value.Value) ([]byte, error) {
	var row encoder
	row.list(maxDepth, value.String(key), held)
	return row.text, row.err
}

// decodeRow undoes encodeRow.
func decodeRow(row []byte) (string, value.Value, error) {
	var parsed any
	if err := json.Unmarshal(row, &parsed); err != nil {
		return "", value.Value{}, err
	}
	pair := decodeItems(parsed, maxDepth)
	if len(pair) != 2 || pair[0].Kind() != value.KindString {
		return "", value.Value{}, errNotAValue
	}
	return pair[0].Text(), pair[1], nil
}

// decodeValue returns nil for what no encoder wrote, since nil is never saved.
func decodeValue(parsed any, depthLeft int) value.Value {
	switch parsed := parsed.(type) {
	case bool:
		return value.Bool(parsed)
	case float64:
		return value.Number(parsed)
	case string:
		return value.String(parsed)
	case []any:
		if items := decodeItems(parsed, depthLeft-1); items != nil {
			return value.List(items...)
		}
	case map[string]any:
		if len(parsed) == 1 {
			return decodeTagged(parsed, depthLeft)
		}
	}
	return value.Value{}
}

// decodeItems returns nil unless it is given a list of values.
func decodeItems(parsed any, depthLeft int) []value.Value {
	list, isList := parsed.([]any)
	if !isList || depthLeft < 0 {
		return nil
	}
	items := make([]value.Value, len(list))
	for index := range list {
		if items[index] = decodeValue(list[index], depthLeft); items[index].IsNil() {
			return nil
		}
	}
	return items
}

func decodeTagged(object map[string]any, depthLeft int) value.Value {
	if text, ok := object[tagBytes].(string); ok {
		if data, err := base64.StdEncoding.DecodeString(text); err == nil {
			return value.String(string(data))
		}
	}
	if text, ok := object[tagNumber].(string); ok {
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			return value.Number(number)
		}
	}
	if parts := decodeItems(object[tagVector], 0); len(parts) == 3 {
		if parts[0].Kind() == value.KindNumber && parts[1].Kind() == value.KindNumber && parts[2].Kind() == value.KindNumber {
			return value.Vector(geom.V(parts[0].Number(), parts[1].Number(), parts[2].Number()))
		}
	}
	if pairs, ok := object[tagTable].([]any); ok && depthLeft > 0 {
		return decodeTable(pairs, depthLeft-1)
	}
	return value.Value{}
}

func decodeTable(pairs []any, depthLeft int) value.Value {
	entries := make([]value.Entry, len(pairs))
	for index := range pairs {
		pair := decodeItems(pairs[index], depthLeft)
		if len(pair) != 2 || !isKey(pair[0]) {
			return value.Value{}
		}
		entries[index] = value.Entry{Key: pair[0], Value: pair[1]}
	}
	return value.Table(entries...)
}

func isKey(key value.Value) bool {
	kind := key.Kind()
	return kind == value.KindString || kind == value.KindBool || kind == value.KindNumber && !math.IsNaN(key.Number())
}
