// Package pattern matches Lua's string patterns, and knows nothing else of Lua.
//
// A pattern has no alternation and repeats only single characters, so it
// compiles to a flat list of items. Matching walks the list with one remembered
// choice for each repetition: it does not recurse, and its memory follows the
// pattern's length, never the subject's. Its time can be exponential, so it polls.
package pattern

import (
	"errors"
	"fmt"
	"strings"
)

const (
	// MaxCaptures is the most captures that a pattern may have.
	MaxCaptures = 32
	// CostPerByte bounds the memory that compiling and matching take for each byte of a pattern.
	CostPerByte = 96
)

type operation uint8

const (
	one operation = iota
	optional
	longest
	longestNotEmpty
	shortest
	openCapture
	closeCapture
	positionCapture
	backReference
	balanced
	frontier
	subjectEnd
	malformed
)

type item struct {
	members          set
	operation        operation
	capture          uint8
	opening, closing byte
}

// Kind says what a capture holds.
type Kind uint8

// The kinds of capture. An Unfinished one lacks its closing parenthesis.
const (
	Text Kind = iota
	Position
	Unfinished
)

// Pattern is a compiled pattern. It never changes, so matches may share it.
type Pattern struct {
	// Anchored says that it matches only where a search starts.
	Anchored bool
	// Captures has the kind of each capture, in order.
	Captures []Kind

	items []item
	// fault is what is wrong with the source after the last good item.
	fault error
}

// Compile never fails: as in Lua, a malformed part is an error only once a match reaches it.
func Compile(source string) *Pattern {
	pattern := &Pattern{items: make([]item, 0, len(source))}
	source, pattern.Anchored = strings.CutPrefix(source, "^")
	for source != "" {
		next, width, err := pattern.parseItem(source)
		if err != nil {
			pattern.items = append(pattern.items, item{operation: malformed})
			pattern.fault = err
			break
		}
		pattern.items = append(pattern.items, next)
		source = source[width:]
	}
	return pattern
}

func (p *Pattern) parseItem(source string) (next item, width int, err error) {
	switch {
	case source == "$":
		return item{operation: subjectEnd}, 1, nil
	case source[0] == '(':
		return p.parseOpening(source)
	case source[0] == ')':
		return p.parseClosing()
	case strings.HasPrefix(source, "%b"):
		if len(source) < 4 {
			return item{}, 0, errors.New("malformed pattern (missing arguments to '%b')")
		}
		return item{operation: balanced, opening: source[2], closing: source[3]}, 4, nil
	case strings.HasPrefix(source, "%f"):
		if !strings.HasPrefix(source, "%f[") {
			return item{}, 0, errors.New("missing '[' after '%f' in pattern")
		}
		members, width, err := parseClass(source[2:])
		return item{operation: frontier, members: members}, 2 + width, err
	case len(source) > 1 && source[0] == '%' && source[1] >= '0' && source[1] <= '9':
		number := int(source[1] - '0')
		if number == 0 || number > len(p.Captures) || p.Captures[number-1] == Unfinished {
			return item{}, 0, fmt.Errorf("invalid capture index %%%d", number)
		}
		return item{operation: backReference, capture: uint8(number - 1)}, 2, nil
	}
	return parseRepetition(source)
}

func (p *Pattern) parseOpening(source string) (item, int, error) {
	capture := uint8(len(p.Captures))
	if capture == MaxCaptures {
		return item{}, 0, errors.New("too many captures")
	}
	if strings.HasPrefix(source, "()") {
		p.Captures = append(p.Captures, Position)
		return item{operation: positionCapture, capture: capture}, 2, nil
	}
	p.Captures = append(p.Captures, Unfinished)
	return item{operation: openCapture, capture: capture}, 1, nil
}

func (p *Pattern) parseClosing() (item, int, error) {
	for capture := len(p.Captures) - 1; capture >= 0; capture-- {
		if p.Captures[capture] == Unfinished {
			p.Captures[capture] = Text
			return item{operation: closeCapture, capture: uint8(capture)}, 1, nil
		}
	}
	return item{}, 0, errors.New("invalid pattern capture")
}

func parseRepetition(source string) (item, int, error) {
	members, width, err := parseClass(source)
	if err != nil || width == len(source) {
		return item{members: members}, width, err
	}
	switch source[width] {
	case '?':
		return item{members: members, operation: optional}, width + 1, nil
	case '*':
		return item{members: members, operation: longest}, width + 1, nil
	case '+':
		return item{members: members, operation: longestNotEmpty}, width + 1, nil
	case '-':
		return item{members: members, operation: shortest}, width + 1, nil
	}
	return item{members: members}, width, nil
}

func parseClass(source string) (members set, width int, err error) {
	switch source[0] {
	case '.':
		members.invert()
	case '%':
		if len(source) == 1 {
			return members, 0, errors.New("malformed pattern (ends with '%')")
		}
		members.addEscaped(source[1])
		return members, 2, nil
	case '[':
		end := bracketEnd(source)
		if end < 0 {
			return members, 0, errors.New("malformed pattern (missing ']')")
		}
		return parseSet(source[1:end]), end + 1, nil
	default:
		members.addRange(source[0], source[0])
	}
	return members, 1, nil
}
