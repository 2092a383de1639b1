package syntax

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
)

func parse(t *testing.T, source string) *Chunk {
	t.Helper()
	chunk, err := Parse("a.lua", source)
	if err != nil {
		t.Fatalf("%.80q: %v", source, err)
	}
	return chunk
}

func returned(t *testing.T, expression string) Expression {
	t.Helper()
	return parse(t, "return "+expression).Main.Body.Statements[0].(*Return).Values[0]
}

func grouping(expression Expression) string {
	switch expression := expression.(type) {
	case *Binary:
		return fmt.Sprintf("(%s %s %s)", grouping(expression.Left), expression.Operator, grouping(expression.Right))
	case *Unary:
		return fmt.Sprintf("(%s %s)", expression.Operator, grouping(expression.Operand))
	}
	return expression.(*Name).Name
}

func TestOperatorsGroupAsInLua(t *testing.T) {
	for source, want := range map[string]string{
		"a - b - c":                   "((a - b) - c)",
		"a .. b .. c + d":             "(a .. (b .. (c + d)))",
		"-a ^ -b ^ c * d":             "((- (a ^ (- (b ^ c)))) * d)",
		"not a == b":                  "((not a) == b)",
		"a or b and c < d":            "(a or (b and (c < d)))",
		"a ~= b | c ~ d & e << f":     "(a ~= (b | (c ~ (d & (e << f)))))",
		"a >> b .. c // d % e >= ~#f": "((a >> (b .. ((c // d) % e))) >= (~ (# f)))",
	} {
		if got := grouping(returned(t, source)); got != want {
			t.Errorf("%s groups as %s, want %s", source, got, want)
		}
	}
}

func TestLiteralsHaveLuasValues(t *testing.T) {
	for source, want := range map[string]float64{
		"010": 10, "3.": 3, ".5e1": 5, "1E-2": 0.01, "0xA": 10, "0x.8": 0.5, "0X1p-1": 0.5, "0xe": 14,
		"0xffffffffffffffff": -1, "1e999": math.Inf(1),
	} {
		if got := returned(t, source).(*Number).Value; got != want {
			t.Errorf("%s is %v, want %v", source, got, want)
		}
	}
	for source, want := range map[string]string{
		`"\65\0659\x41\t\"\\"`: "AA9A\t\"\\", "'a\\z \r\n b'": "ab", "'a\\\r\nb'": "a\nb", "'\x00\xff'": "\x00\xff",
		`"\u{e9}\u{20AC}\u{1F600}"`: "é€😀", `"\u{7FFFFFFF}"`: "\xfd\xbf\xbf\xbf\xbf\xbf",
		"[[\r\na\r\nb\rc\\n]]": "a\nb\nc\\n", "[==[]]]=]]==]": "]]]=]",
	} {
		if got := returned(t, source).(*String).Value; got != want {
			t.Errorf("%q is %q, want %q", source, got, want)
		}
	}
}

func TestPositionsSurviveEveryWayOfSavingAFile(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		for _, mark := range []string{"", ByteOrderMark} {
			source := mark + strings.ReplaceAll("#!/bin/lua\n--[[\n]] x = [[\n]] -- note \ny = 'é'; f()\n", "\n", lineEnd)
			chunk := parse(t, source)
			want := Position{Offset: int32(strings.Index(source, "f()")), Line: 5, Column: 10}
			if got := chunk.Main.Body.Statements[2].Range().Start; got != want {
				t.Errorf("%q: the call is at %v, want %v", source, got, want)
			}
			if note := chunk.Comments[1]; note.Text != "-- note" || note.Line() != 4 {
				t.Errorf("%q: the comment is %+v", source, note)
			}
		}
	}
}

func TestNamesPointToTheirDeclarations(t *testing.T) {
	chunk := parse(t, `
		local a, b, c = 1, 2, 3
		local a = a
		function b:method() return function() a += 1; c = self; return a, g end end
		local _ENV = {}
		h = 1`)
	statements := chunk.Main.Body.Statements
	locals := statements[0].(*Declare).Locals
	locals = append(locals, statements[1].(*Declare).Locals...)
	var facts []string
	for _, local := range locals {
		facts = append(facts, fmt.Sprint(local.Name, local.Reads, local.Captured, local.Assigned))
	}
	if got, want := strings.Join(facts, ", "), "a1 false false, b1 false false, c0 true true, a2 true true"; got != want {
		t.Errorf("the locals are %s, want %s", got, want)
	}
	var upvalues []string
	Walk(chunk.Main, func(node Node) bool {
		if function, isFunction := node.(*Function); isFunction {
			for _, local := range function.Upvalues {
				upvalues = append(upvalues, function.Name+">"+local.Name)
			}
		}
		return true
	})
	if got, want := strings.Join(upvalues, " "), "b:method>a b:method>c >a >c >self"; got != want {
		t.Errorf("the upvalues are %s, want %s", got, want)
	}
	if object := statements[4].(*Assign).Targets[0].(*Index).Object.(*Name); object.Local.Name != "_ENV" {
		t.Errorf("a free name under a local _ENV indexes %s", object.Name)
	}
}

func TestContinueIsAKeywordOnlyAsAStatement(t *testing.T) {
	for body, want := range map[string]bool{
		"continue": true, "if a then continue end": true, "continue x = 1": true, "continue ::a::": true,
		"goto continue; local x ::continue::": false, "local continue = 1; continue += 1": false,
		"continue()": false, "continue.x, continue = 1, continue": false, "continue 'a'": false,
		"while b do continue end": false,
	} {
		loop := parse(t, "while a do "+body+" end").Main.Body.Statements[0].(*While)
		if loop.HasContinue != want {
			t.Errorf("%s: HasContinue is %v", body, loop.HasContinue)
		}
	}
}

func TestGotoFindsTheVisibleLabel(t *testing.T) {
	chunk := parse(t, "do ::a:: end\ndo goto a end\n::a::\ndo goto a end")
	Walk(chunk.Main, func(node Node) bool {
		if jump, isGoto := node.(*Goto); isGoto && (jump.Label.Line() != 3 || !jump.Label.Used) {
			t.Errorf("the goto at line %d finds %+v", jump.Line(), jump.Label)
		}
		return true
	})
}

var faults = map[string]string{
	"if a then\n  f()\n":                        "3:1: expected 'end' to close 'if' at line 1, found the end of the file",
	"function f()\n  if a then\n    g()\nend\n": "it is 'if' at line 2 that lacks its 'end'",
	"f(1,\n2\nx = 1":                            "3:1: expected ')' to close '(' at line 1",
	"t = {a = 1\nb = 2}":                        "2:1: expected '}' to close '{' at line 1, found 'b'; a table's fields",
	"f() end":                                   "1:5: unexpected 'end': no block is open",
	"if a != b then end":                        "1:6: unexpected '!='; Lua writes \"not equal\" as '~='",
	"x = a && b":                                "1:7: unexpected '&&'; Lua writes it as 'and'",
	"x = a || b":                                "as 'or'",
	"x = “a”":                                   "1:5: unexpected “; a string takes straight quotes",
	"x\u00a0= 1":                                "1:2: unexpected character U+00A0",
	"x = \x1b":                                  `unexpected character '\x1b'`,
	"if a = b then end":                         "'==' compares",
	"// note":                                   "a comment starts with '--'",
	"i++":                                       "write '+= 1'",
	"x = 'a\n'":                                 "1:5: unfinished string",
	"--[=[ ]]":                                  "1:1: unfinished long comment: no ']=]' closes it",
	`x = "C:\dir"`:                              `1:8: invalid escape sequence '\d'`,
	`x = "\256"`:                                "too large",
	`x = "\u{80000000}"`:                        "up to 7FFFFFFF",
	"x = 1_000":                                 "malformed number '1_000'",
	"x = 0x":                                    "malformed number",
	"t.end = 1":                                 "the reserved word 'end'",
	"f() = 1":                                   "only a variable or a field",
	"return 1 x()":                              "must be the last statement",
	"local a <const> = 1; a += 1":               "1:22: attempt to assign to const variable 'a'",
	"local a <close> = 1; function a() end":     "const variable 'a'",
	"local a <close>, b <close>":                "only one variable",
	"local a <static>":                          "the attribute 'const' or 'close'",
	"function f() return ... end":               "cannot use '...' outside a vararg function",
	"while a do f(function() break end) end":    "'break' outside a loop",
	"continue":                                  "'continue' outside a loop",
	"::a:: function f() goto a end":             "1:20: no visible label 'a'",
	"goto a; do ::a:: end":                      "no visible label 'a'",
	"::a:: do ::a:: end":                        "label 'a' is already defined at line 1",
	"do goto a end local x ::a:: f()":           "jumps into the scope of local 'x'",
	"repeat goto a; local x ::a:: until x":      "jumps into the scope of local 'x'",
	"repeat continue; local x until x":          "whose declaration the 'continue' at line 1 skips",
	"\xff\xfex\x00":                             "UTF-16",
}

func TestFaultsSayWhereAndWhy(t *testing.T) {
	for source, want := range faults {
		if _, err := Parse("a.lua", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", source, err, want)
		}
	}
}

func TestLimitsHoldExactly(t *testing.T) {
	for _, limit := range []struct {
		start, open, middle, close string
		most                       int
		message                    string
	}{
		{"x=", "(", "1", ")", MaxNesting, "200 levels"},
		{"x=", "{", "", "}", MaxNesting, "200 levels"},
		{"x=", "f(", "1", ")", MaxNesting, "200 levels"},
		{"x=", "a[", "1", "]", MaxNesting, "200 levels"},
		{"x=", "- ", "1", "", MaxNesting, "200 levels"},
		{"x=", "2^", "1", "", MaxNesting, "200 levels"},
		{"x=", "function() return ", "", " end", MaxNesting, "200 levels"},
		{"", "do ", "", " end", MaxNesting, "200 levels"},
		{"x=", "", "1", "+1", MaxChain, "chain of 100000"},
		{"x=", "", "a", "..a", MaxChain, "chain of 100000"},
		{"x=", "", "a", "()", MaxChain, "chain of 100000"},
		{"x=", "(", "a", strings.Repeat(".b", MaxChain/4) + ")", 4, "chain of 100000"},
		{"", "", "", " ", MaxSourceBytes, "limit of 8 MB"},
	} {
		build := func(count int) string {
			return limit.start + strings.Repeat(limit.open, count) + limit.middle + strings.Repeat(limit.close, count)
		}
		Walk(parse(t, build(limit.most)).Main, func(Node) bool { return true })
		if _, err := Parse("a.lua", build(limit.most+1)); err == nil || !strings.Contains(err.Error(), limit.message) {
			t.Errorf("%.30q past its limit gives %v", build(3), err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for source := range faults {
		f.Add(source)
	}
	f.Add("for i, v in f{[1] = 2, ...} do local a <const> = -i ^ 2 .. [[x]] if a then continue else v:m'\\u{41}' end end")
	f.Fuzz(func(t *testing.T, source string) {
		chunk, err := Parse("a.lua", source)
		if err != nil {
			if fault, isFault := errors.AsType[*Error](err); !isFault || fault.Line < 1 || fault.Column < 1 {
				t.Fatalf("the error %v has no place", err)
			}
			return
		}
		Walk(chunk.Main, func(node Node) bool {
			if span := node.Range(); span.Start.Offset > span.End.Offset || int(span.End.Offset) > len(source) {
				t.Fatalf("%T spans %v", node, span)
			}
			if jump, isGoto := node.(*Goto); isGoto && jump.Label.Name != jump.Name {
				t.Fatalf("goto %s finds %s", jump.Name, jump.Label.Name)
			}
			return true
		})
	})
}
