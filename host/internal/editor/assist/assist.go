// Package assist is what the code editor knows about Lua: colours, completion, hover, definitions, references, warnings,
// formatting and search. It runs no script, and works on code that does not parse.
//
// A source is a script's lines joined by "\n", with no byte order mark.
package assist

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/reference"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax/format"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax/lint"
)

// Position is a place in a source. Both count from 0, and Column counts bytes.
type Position struct{ Line, Column int }

// Range runs from Start up to but not including End.
type Range struct{ Start, End Position }

// Location is a stretch of one line of a script.
type Location struct {
	Path string
	Range
	// Text is the whole line.
	Text string
}

// Options say which project a Service answers for.
type Options struct {
	// Reference is all that the engine and the plugins declare. Nil is the script host's API alone.
	Reference *reference.Reference
	// Files holds the other scripts. It may be nil.
	Files *project.Project
	// ObjectStyle is the style of a script whose first line names none.
	ObjectStyle bool
	// Unsaved returns the text of a script that is open, which counts in place of its file. It may be nil.
	Unsaved func(path string) (source string, isOpen bool)
}

// Service answers questions about a project's scripts. It is safe for concurrent use if Options.Unsaved is.
type Service struct {
	options                Options
	nodeStyle, objectStyle catalog
	linter                 *lint.Linter

	guard sync.Mutex
	// latest is the script last asked about, which the next question is most likely about too.
	latest *script
}

// New returns a service. Make another when the declarations change.
func New(options Options) *Service {
	if options.Reference == nil {
		options.Reference = reference.New(nil)
	}
	return &Service{
		options:   options,
		nodeStyle: newCatalog(options.Reference, false), objectStyle: newCatalog(options.Reference, true),
		linter: lint.New(lint.Options{ObjectStyle: options.ObjectStyle}),
	}
}

// Problem is an error or a warning.
type Problem struct {
	Position
	Rule, Message string
	// IsError says that the script cannot run. Such a problem is the only one.
	IsError bool
}

// Check returns what `bulkhead lint` finds in a source, in order.
func (s *Service) Check(path, source string) []Problem {
	var problems []Problem
	lines := newLines(source)
	for _, finding := range s.linter.Source(path, source) {
		at := Position{Line: min(max(finding.Line, 1), len(lines.starts)) - 1}
		line := lines.line(at.Line)
		for range finding.Column - 1 {
			_, size := utf8.DecodeRuneInString(line[at.Column:])
			at.Column += size
		}
		problems = append(problems, Problem{at, string(finding.Rule), finding.Message, finding.Rule == lint.Syntax})
	}
	return problems
}

// Format returns a source as `bulkhead fmt` leaves it. The error is one of syntax.
func Format(path, source string) (string, error) {
	return format.Source(path, source)
}

// lines turns offsets into positions and back.
type lines struct {
	source string
	starts []int
}

func newLines(source string) lines {
	starts := make([]int, 1, strings.Count(source, "\n")+1)
	for line := range strings.Lines(source) {
		if strings.HasSuffix(line, "\n") {
			starts = append(starts, starts[len(starts)-1]+len(line))
		}
	}
	return lines{source, starts}
}

func (l lines) line(index int) string {
	text, _, _ := strings.Cut(l.source[l.starts[index]:], "\n")
	return text
}

// clamp returns the nearest position that the source has.
func (l lines) clamp(at Position) Position {
	at.Line = min(max(at.Line, 0), len(l.starts)-1)
	at.Column = min(max(at.Column, 0), len(l.line(at.Line)))
	return at
}

func (l lines) offset(at Position) int {
	at = l.clamp(at)
	return l.starts[at.Line] + at.Column
}

func (l lines) position(offset int) Position {
	line, isStart := slices.BinarySearch(l.starts, offset)
	if !isStart {
		line--
	}
	return Position{line, offset - l.starts[line]}
}

func (l lines) location(path string, offset, length int) Location {
	start := l.position(offset)
	return Location{path, Range{start, Position{start.Line, start.Column + length}}, l.line(start.Line)}
}
