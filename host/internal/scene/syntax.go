package scene

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const whitespace = " \t\r\n"

// refuseSyntax words an error of the decoder, naming the slips that people make by hand.
func (t *tokens) refuseSyntax(err error) {
	syntax, located := errors.AsType[*jsontext.SyntacticError](err)
	if !located || errors.Is(err, io.ErrUnexpectedEOF) {
		t.refuse(len(bytes.TrimRight(t.text, whitespace)), "not valid JSON: the file ends before the scene does; look for a missing }, ] or \"")
		return
	}
	offset := min(int(syntax.ByteOffset), len(t.text))
	cause := syntax.Err.Error()
	rest := t.text[offset:]
	switch {
	case errors.Is(err, jsontext.ErrDuplicateName):
		t.refuse(offset, "the key %s appears twice in one object; keep one", value.String(syntax.JSONPointer.LastToken()))
	case startsComment(rest):
		t.refuse(offset, "not valid JSON: a comment is not allowed; remove it")
	case trailingComma(t.text, offset) >= 0:
		t.refuse(trailingComma(t.text, offset), "not valid JSON: a trailing comma is not allowed; remove it")
	case strings.Contains(cause, "escape sequence"):
		t.refuse(offset, "not valid JSON: %s; %s", cause, project.BackslashAdvice)
	case strings.Contains(cause, "UTF-8"):
		t.refuse(offset, "the text is not UTF-8; save the file as UTF-8")
	default:
		line, _, _ := bytes.Cut(rest, []byte("\n"))
		t.refuse(offset, "not valid JSON: %s, at `%.30s`", cause, bytes.TrimSpace(line))
	}
}

func startsComment(text []byte) bool {
	return bytes.HasPrefix(text, []byte("//")) || bytes.HasPrefix(text, []byte("/*")) || bytes.HasPrefix(text, []byte("#"))
}

// trailingComma returns the offset of a comma just before a closing bracket,
// given that of either, or else -1.
func trailingComma(text []byte, offset int) int {
	if offset < len(text) && text[offset] != ',' {
		offset = len(bytes.TrimRight(text[:offset], whitespace)) - 1
	}
	if offset < 0 || offset == len(text) || text[offset] != ',' {
		return -1
	}
	after := bytes.TrimLeft(text[offset+1:], whitespace)
	if len(after) == 0 || (after[0] != '}' && after[0] != ']') {
		return -1
	}
	return offset
}
