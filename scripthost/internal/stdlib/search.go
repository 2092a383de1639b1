package stdlib

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/stdlib/pattern"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
)

// The cache of compiled patterns is emptied when it is full.
const (
	cachedPatterns     = 128
	cachedPatternBytes = 128
)

// search is a pattern at work on a subject. Its captures lie in the matcher
// that every search shares, so they must be read before any Lua runs.
type search struct {
	pattern *pattern.Pattern
	subject string
	// from is where the next match is looked for.
	from  int
	match pattern.Span
}

func (c call) newSearch(subject, source string, from int) search {
	compiled := c.patterns[source]
	if compiled == nil {
		c.reserve(len(source), pattern.CostPerByte)
		compiled = pattern.Compile(source)
		if len(c.patterns) == cachedPatterns {
			clear(c.patterns)
		}
		if len(source) <= cachedPatternBytes {
			c.patterns[strings.Clone(source)] = compiled
		}
	}
	return search{pattern: compiled, subject: subject, from: from, match: pattern.Span{End: -1}}
}

func (c call) nextMatch(s *search) bool {
	c.matching = c.thread
	match, found, err := c.matcher.Find(s.pattern, s.subject, s.from, s.match.End)
	if err != nil {
		c.raise("%v", err)
	}
	if found {
		s.match = match
		s.from = match.End
	}
	return found
}

// capture counts from zero. In a pattern with no captures, the first is the whole match.
func (c call) capture(s *search, index int) lua.LValue {
	if index >= len(s.pattern.Captures) {
		if index > 0 {
			c.raise("invalid capture index %%%d", index+1)
		}
		return c.slice(s.subject, s.match.Start, s.match.End)
	}
	span := c.matcher.Captures[index]
	switch s.pattern.Captures[index] {
	case pattern.Position:
		return c.integerValue(span.Start + 1)
	case pattern.Unfinished:
		c.raise("unfinished capture")
	}
	return c.slice(s.subject, span.Start, span.End)
}

func (c call) pushCaptures(s *search, atLeast int) int {
	count := max(atLeast, len(s.pattern.Captures))
	for index := range count {
		c.thread.Push(c.capture(s, index))
	}
	return count
}

func stringFind(c call) int {
	subject, source := c.text(1), c.text(2)
	from := startOffset(c.optionalInteger(3, 1), len(subject))
	if lua.LVAsBool(c.thread.Get(4)) || !strings.ContainsAny(source, "^$*+?.([%-") {
		if start := c.indexPlain(subject, source, from); start >= 0 {
			return c.results(c.integerValue(start+1), c.integerValue(start+len(source)))
		}
		return c.results(lua.LNil)
	}
	finding := c.newSearch(subject, source, from)
	if !c.nextMatch(&finding) {
		return c.results(lua.LNil)
	}
	return c.results(c.integerValue(finding.match.Start+1), c.integerValue(finding.match.End)) + c.pushCaptures(&finding, 0)
}

// indexPlain looks for a long needle by its first bytes, since strings.Index can take quadratic time over one.
func (c call) indexPlain(subject, needle string, from int) int {
	head := needle[:min(len(needle), 32)]
	for ; from <= len(subject)-len(needle); from++ {
		skipped := strings.Index(subject[from:], head)
		if skipped < 0 {
			break
		}
		if from += skipped; strings.HasPrefix(subject[from:], needle) {
			return from
		}
		c.state.Poll(c.thread)
	}
	return -1
}

func stringMatch(c call) int {
	subject := c.text(1)
	finding := c.newSearch(subject, c.text(2), startOffset(c.optionalInteger(3, 1), len(subject)))
	if !c.nextMatch(&finding) {
		return c.results(lua.LNil)
	}
	return c.pushCaptures(&finding, 1)
}

func stringMatchAll(c call) int {
	subject, source := c.text(1), c.text(2)
	if strings.HasPrefix(source, "^") {
		// An anchor would end the iteration, so here a caret is an ordinary character.
		source = "%" + source
	}
	finding := c.newSearch(subject, source, startOffset(c.optionalInteger(3, 1), len(subject)))
	shared := c.runtime
	return c.results(c.state.NewClosure(func(thread *lua.LState) int {
		step := call{shared, thread, "gmatch"}
		if !step.nextMatch(&finding) {
			return 0
		}
		return step.pushCaptures(&finding, 1)
	}, c.thread.Get(1)))
}

func stringSubstitute(c call) int {
	subject := c.text(1)
	finding := c.newSearch(subject, c.text(2), 0)
	limit := c.optionalInteger(4, len(subject)+1)
	replacement := c.thread.Get(3)
	template, isTemplate := toText(replacement)
	if kind := vm.TypeName(replacement); !isTemplate && kind != "table" && kind != "function" {
		c.refuseType(3, "string/function/table")
	}
	result := buffer{owner: c}
	copied, count := 0, 0
	for count < limit && c.nextMatch(&finding) {
		c.tick(count)
		result.add(subject[copied:finding.match.Start])
		if isTemplate {
			c.expand(&result, &finding, template)
		} else {
			result.add(c.lookUpReplacement(&finding, replacement))
		}
		copied = finding.match.End
		count++
		if finding.pattern.Anchored {
			break
		}
	}
	if count == 0 {
		return c.results(lua.LString(subject), c.integerValue(0))
	}
	result.add(subject[copied:])
	return c.results(result.value(), c.integerValue(count))
}

func (c call) expand(result *buffer, s *search, template string) {
	for step := 0; ; step++ {
		c.tick(step)
		literal, rest, escaped := strings.Cut(template, "%")
		result.add(literal)
		switch {
		case !escaped:
			return
		case rest == "" || rest[0] != '%' && !isDigit(rest[0]):
			c.raise("invalid use of '%%' in replacement string")
		case rest[0] == '%':
			result.addByte('%')
		case rest[0] == '0':
			result.add(s.subject[s.match.Start:s.match.End])
		default:
			text, _ := toText(c.capture(s, int(rest[0]-'1')))
			result.add(text)
		}
		template = rest[1:]
	}
}

func (c call) lookUpReplacement(s *search, source lua.LValue) string {
	var found lua.LValue
	if source.Type() == lua.LTFunction {
		var room [pattern.MaxCaptures]lua.LValue
		captures := room[:max(1, len(s.pattern.Captures))]
		for index := range captures {
			captures[index] = c.capture(s, index)
		}
		found = c.callBack(source, captures...)
	} else {
		found = c.field(source, c.capture(s, 0))
	}
	if !lua.LVAsBool(found) {
		return s.subject[s.match.Start:s.match.End]
	}
	text, ok := toText(found)
	if !ok {
		c.raise("invalid replacement value (a %s)", vm.TypeName(found))
	}
	return text
}
