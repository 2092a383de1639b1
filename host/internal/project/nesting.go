package project

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const tooDeep = "tables and lists nest deeper than the limit of %d levels"

// structure matches a string or a comment whole, or one mark outside them that bears on nesting.
var structure = regexp.MustCompile(`(?s)"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*|[][{}.=,\n]`)

// checkNesting refuses deep brackets and long dotted keys before the TOML
// library sees them. It has no limit of its own, and takes seconds over a few
// kilobytes of either.
func (d *document) checkNesting() error {
	brackets, dots := 0, 0
	for _, span := range structure.FindAllStringIndex(d.text, -1) {
		switch d.text[span[0]] {
		case '[', '{':
			brackets++
		case ']', '}':
			brackets--
		case '.':
			dots++
		case '=', ',', '\n':
			dots = 0
		}
		if brackets > value.MaxDepth || dots > value.MaxDepth {
			line := 1 + strings.Count(d.text[:span[0]], "\n")
			return &Refusal{File: d.file, Line: line, Message: fmt.Sprintf(tooDeep, value.MaxDepth)}
		}
	}
	return nil
}
