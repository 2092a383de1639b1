// Package syntax reads Bulkhead's Lua: Lua 5.4 with compound assignment and continue, and one number type.
//
// [Parse] gives a tree with every name resolved and every jump checked, which the runtime, lint and the formatter
// share. [Scan] gives the bare tokens. The tree is never deeper than [MaxNesting] blocks and brackets plus [MaxChain]
// links of operators, calls and indexes, so it may be walked by plain recursion.
package syntax

import (
	"fmt"
	"strings"
)

// Limits on a source, past which it is refused.
const (
	// MaxSourceBytes is the size of the largest source.
	MaxSourceBytes = 8 << 20
	// MaxNesting is how deeply blocks, brackets and unary operators may nest.
	MaxNesting = 200
	// MaxChain is how many binary operators, calls and indexes may hang one from another. It bounds the stack of
	// whatever recurses over the tree.
	MaxChain = 100_000
)

// Position is a place in a source. Offset counts bytes from 0, a byte order mark included. Line and Column count
// from 1, and Column counts characters.
type Position struct {
	Offset, Line, Column int32
}

// Span is a stretch of source, from Start up to but not including End.
type Span struct {
	Start, End Position
}

// Range returns the span itself, which makes whatever embeds a Span a [Node].
func (span Span) Range() Span { return span }

// Line is the line on which the span starts.
func (span Span) Line() int { return int(span.Start.Line) }

// LastLine is the line on which the span ends.
func (span Span) LastLine() int { return int(span.End.Line) }

// Error is the first fault found in a source.
type Error struct {
	File         string
	Line, Column int
	Message      string
}

// Error reads "file:line:column: message".
func (fault *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", fault.File, fault.Line, fault.Column, fault.Message)
}

// Chunk is a parsed source.
type Chunk struct {
	File string
	// Main is the top-level code, as a vararg function without parameters.
	Main *Function
	// Comments are in source order.
	Comments []Comment
}

// Comment is a comment of either form. Text starts with its two dashes and leaves out the line end and any blanks
// before it.
type Comment struct {
	Span
	Text string
}

// IsDirective reports whether the comment starts with the whole word directive, such as "--@nolint".
func (comment Comment) IsDirective(directive string) bool {
	rest, found := strings.CutPrefix(comment.Text, directive)
	return found && (rest == "" || !isLetter(rest[0]))
}

// Node is an [Expression], a [Statement] or a *[Block]. Every implementation is a pointer.
type Node interface {
	Range() Span
	Line() int
	LastLine() int
}

// Attribute is what stands in angle brackets after a local's name.
type Attribute uint8

// The attributes of a local. Both Const and Close forbid assignment.
const (
	Plain Attribute = iota
	Const
	Close
)

// Local is one declaration of a local variable, parameter or loop variable. Every [Name] that means it points here.
type Local struct {
	Span
	Name      string
	Attribute Attribute
	// Owner is the function that declares it.
	Owner *Function
	// Captured is true if a function inside Owner uses it.
	Captured bool
	// Assigned is true if it is the target of an assignment, compound assignment or function statement anywhere.
	// The declaration's own value does not count.
	Assigned bool
	// Reads counts the names that read it. The target of a compound assignment is one.
	Reads int
}
