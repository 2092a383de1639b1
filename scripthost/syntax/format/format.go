// Package format indents Lua by block depth and tidies the blanks at the ends of lines. It changes no token, moves
// nothing to another line, and leaves the spacing within a line alone.
package format

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

const (
	// indentWidth is the spaces in one level.
	indentWidth     = 2
	exemptDirective = "--@noformat"
	keepDirective   = "--@keep"
	lineEnds        = "\r\n"
)

// Source returns source formatted, which a second call leaves as it is. A byte order mark and each line's own line end
// are kept. A source that does not parse gives a *[syntax.Error] that names file.
func Source(file, source string) (string, error) {
	chunk, err := syntax.Parse(file, source)
	if err != nil {
		return "", err
	}
	if slices.ContainsFunc(chunk.Comments, func(comment syntax.Comment) bool { return comment.IsDirective(exemptDirective) }) {
		return source, nil
	}
	output := &printer{source: source, nesting: newNesting(chunk)}
	if err := syntax.Scan(file, source, func(token syntax.Token) { output.tokens = append(output.tokens, token) }); err != nil {
		return "", err
	}
	if strings.HasPrefix(source, syntax.ByteOrderMark) {
		output.text.WriteString(syntax.ByteOrderMark)
		output.copied = output.text.Len()
	}
	for len(output.tokens) > 0 && output.text.Len() <= syntax.MaxSourceBytes {
		output.line()
	}
	output.finish()
	if output.text.Len() > syntax.MaxSourceBytes {
		return "", fmt.Errorf("%s: indenting it would take it over the limit of %d MB", file, syntax.MaxSourceBytes>>20)
	}
	return output.text.String(), nil
}

type printer struct {
	source string
	// copied is how much of source has been dealt with, and tokens are those in the rest.
	copied  int
	tokens  []syntax.Token
	nesting *nesting
	text    strings.Builder
	// nextCode indexes the first of tokens that is not a comment, once it has been looked for.
	nextCode int
	// hanging is the comment that ended the last line of code, or the latest one aligned under it.
	hanging      syntax.Position
	hangingWidth int
}

// line writes the next line that has tokens, with the line ends before it. A token of several lines joins them.
func (output *printer) line() {
	count := 1
	for count < len(output.tokens) && output.tokens[count].Start.Line == output.tokens[count-1].End.Line {
		count++
	}
	first, last := output.tokens[0], output.tokens[count-1]
	gap := output.source[output.copied:first.Start.Offset]
	output.writeLineEnds(gap)

	level := output.nesting.startLine(output.upcomingCode(), first.Kind == syntax.CommentToken)
	hangs := count == 1 && first.Kind == syntax.CommentToken &&
		first.Start.Line == output.hanging.Line+1 && first.Start.Column == output.hanging.Column
	keeps := last.Kind == syntax.CommentToken && strings.HasSuffix(last.Text, keepDirective)
	indent := strings.Repeat(" ", level*indentWidth)
	if keeps {
		indent = gap[strings.LastIndexAny(gap, lineEnds)+1:]
	} else if hangs {
		indent = strings.Repeat(" ", output.hangingWidth)
	}
	output.text.WriteString(indent)
	output.text.WriteString(output.source[first.Start.Offset:last.End.Offset])

	output.hanging = syntax.Position{}
	if last.Kind == syntax.CommentToken && !keeps && (hangs || count > 1) && first.Start.Line == last.End.Line {
		output.hanging = last.Start
		output.hangingWidth = len(indent) + utf8.RuneCountInString(output.source[first.Start.Offset:last.Start.Offset])
	}
	for _, token := range output.tokens[:count] {
		output.nesting.pass(token, level)
	}
	output.copied = int(last.End.Offset)
	output.tokens = output.tokens[count:]
	output.nextCode = max(0, output.nextCode-count)
}

// upcomingCode is the next token that is not a comment, or the zero token.
func (output *printer) upcomingCode() syntax.Token {
	for ; output.nextCode < len(output.tokens); output.nextCode++ {
		if token := output.tokens[output.nextCode]; token.Kind != syntax.CommentToken {
			return token
		}
	}
	return syntax.Token{}
}

func (output *printer) writeLineEnds(gap string) {
	for _, character := range gap {
		if strings.ContainsRune(lineEnds, character) {
			output.text.WriteRune(character)
		}
	}
}

// finish ends the last line as it was ended, or failing that as the first line is.
func (output *printer) finish() {
	if strings.TrimPrefix(output.text.String(), syntax.ByteOrderMark) == "" {
		return
	}
	for _, text := range []string{output.source[output.copied:], output.source, "\n"} {
		if index := strings.IndexAny(text, lineEnds); index >= 0 {
			if strings.HasPrefix(text[index:], "\r\n") {
				output.text.WriteString("\r\n")
			} else {
				output.text.WriteByte(text[index])
			}
			return
		}
	}
}
