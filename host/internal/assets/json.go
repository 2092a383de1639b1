package assets

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// bytesPerValue turns the limit on a file's size into one on its keys and
// values, each of which takes far more memory than text.
const bytesPerValue = 64

func readJSON(at place, limit int64) (value.Value, error) {
	text, err := at.folder.ReadText(at.name, limit)
	if err != nil {
		return value.Value{}, err
	}
	source := jsonReader{Decoder: jsontext.NewDecoder(bytes.NewBuffer(text)), maxValues: limit / bytesPerValue}
	parsed, err := source.document()
	if err == nil {
		return parsed, nil
	}
	offset := source.InputOffset()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = syntax.ByteOffset
		err = syntax.Err
	}
	line := 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n"))
	return value.Value{}, fmt.Errorf("%s%s:%d: %w", at.scheme, at.name, line, err)
}

// jsonReader builds a value that keeps the order of keys and fits in a reply.
type jsonReader struct {
	*jsontext.Decoder
	values, maxValues int64
}

func (r *jsonReader) document() (value.Value, error) {
	parsed, err := r.value()
	if errors.Is(err, io.EOF) {
		return parsed, errors.New("the file is empty")
	}
	if err != nil {
		return parsed, err
	}
	if _, err := r.ReadToken(); !errors.Is(err, io.EOF) {
		return parsed, errors.New("there is more after the end of the JSON")
	}
	return parsed, nil
}

func (r *jsonReader) value() (value.Value, error) {
	token, err := r.ReadToken()
	r.values++
	switch {
	case err != nil:
		return value.Value{}, err
	case r.values > r.maxValues:
		return value.Value{}, fmt.Errorf("it holds more than the limit of %d keys and values", r.maxValues)
	case r.StackDepth() > value.MaxDepth:
		return value.Value{}, fmt.Errorf("it is nested deeper than the limit of %d", value.MaxDepth)
	}
	switch token.Kind() {
	case 't', 'f':
		return value.Bool(token.Bool()), nil
	case '"':
		return value.String(token.String()), nil
	case '0':
		number, err := strconv.ParseFloat(token.String(), 64)
		if err != nil {
			err = fmt.Errorf("the number %.40s is too large", token.String())
		}
		return value.Number(number), err
	case '[':
		items, err := r.until(']')
		return value.List(items...), err
	case '{':
		items, err := r.until('}')
		entries := make([]value.Entry, len(items)/2)
		for index := range entries {
			entries[index] = value.Entry{Key: items[2*index], Value: items[2*index+1]}
		}
		return value.Table(entries...), err
	}
	return value.Value{}, nil
}

func (r *jsonReader) until(end jsontext.Kind) ([]value.Value, error) {
	var items []value.Value
	for r.PeekKind() != end {
		item, err := r.value()
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	_, err := r.ReadToken()
	return items, err
}

func encodeJSON(contents value.Value) ([]byte, error) {
	if !isUTF8(contents) {
		return nil, errors.New("JSON cannot hold a string that is not UTF-8; use assets.writeBytes or save.set")
	}
	text, err := json.MarshalIndent(contents, "", "  ")
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return append(text, '\n'), err
}

func isUTF8(held value.Value) bool {
	for _, item := range held.Items() {
		if !isUTF8(item) {
			return false
		}
	}
	for key, item := range held.Entries() {
		if !isUTF8(key) || !isUTF8(item) {
			return false
		}
	}
	return utf8.ValidString(held.Text())
}
