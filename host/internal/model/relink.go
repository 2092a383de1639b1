package model

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Relink returns a .glb or .gltf file in which change has replaced the URI of each outside buffer and image.
// All else keeps its bytes.
func Relink(data []byte, change func(uri string) string) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte("glTF")) {
		return relinkJSON(data, change)
	}
	const start = fileHeader + chunkHeader
	text, _, err := splitChunks(data)
	if err != nil {
		return nil, err
	}
	if string(data[start-4:start]) != "JSON" {
		return nil, errors.New("its first chunk is not JSON")
	}
	bare := bytes.TrimRight(text, "\x00 ")
	changed, err := relinkJSON(bare, change)
	if err != nil || bytes.Equal(changed, bare) {
		return data, err
	}
	changed = append(changed, "   "[:-len(changed)&3]...)
	whole := slices.Concat(data[:start], changed, data[start+len(text):binary.LittleEndian.Uint32(data[8:])])
	binary.LittleEndian.PutUint32(whole[8:], uint32(len(whole)))
	binary.LittleEndian.PutUint32(whole[fileHeader:], uint32(len(changed)))
	return whole, nil
}

func relinkJSON(text []byte, change func(uri string) string) ([]byte, error) {
	return ReplaceStrings(text, func(old string, at func() jsontext.Pointer) string {
		keys := slices.Collect(at().Tokens())
		if len(keys) != 3 || keys[2] != "uri" || keys[0] != "buffers" && keys[0] != "images" || strings.HasPrefix(old, "data:") {
			return old
		}
		return change(old)
	})
}

// ReplaceStrings returns JSON in which change has replaced each string that is not a key. All else keeps its bytes.
func ReplaceStrings(text []byte, change func(old string, at func() jsontext.Pointer) string) ([]byte, error) {
	body := bytes.TrimPrefix(text, []byte("\uFEFF"))
	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var changed []byte
	at, copied := decoder.StackPointer, 0
	for {
		before := len(text) - len(body) + int(decoder.InputOffset())
		within, count := decoder.StackIndex(decoder.StackDepth())
		token, err := decoder.ReadToken()
		switch {
		case errors.Is(err, io.EOF) && changed == nil:
			return text, nil
		case errors.Is(err, io.EOF):
			return append(changed, text[copied:]...), nil
		case err != nil:
			return nil, err
		case token.Kind() != '"' || within == '{' && count%2 == 0:
			continue
		}
		old := token.String()
		if replaced := change(old, at); replaced != old {
			changed = append(changed, text[copied:before+bytes.IndexByte(text[before:], '"')]...)
			if changed, err = jsontext.AppendQuote(changed, replaced); err != nil {
				return nil, err
			}
			copied = len(text) - len(body) + int(decoder.InputOffset())
		}
	}
}
