package differential

import (
	"fmt"
	"slices"
	"strings"
)

// A generated program ends because its loops are short and each call spends
// fuel. Its variables hold only small whole numbers, where one number type makes
// no difference, and it does nothing whose order Lua leaves open: a function
// that assigns is never called inside a larger expression.
const (
	prologue = `local fuel, kept, t = 150, {}, { 1, 2, 3, x = 4, y = 5 }
local function same(...) return ... end
local function steps(limit, last) if last < limit then return last + 1, last * 2 end end
function t:shifted(by, ...) return self.x - by, ... end
local a, b, c = 1, 2, 3
g, h = 6, 7
`
	epilogue = `
for index = 1, math.min(#kept, 40) do print(pcall(kept[index], index, 2)) end
print(a, b, c, g, h, t[1], t[2], t[3], t.x, t.y, fuel)`
)

// scope is what code at one place of a generated program can use.
type scope struct {
	dice
	// names counts the names that the program has made up.
	names *int
	depth int

	readable, assignable, functions []string
	// labels lie ahead, at the end of enclosing blocks of the same function.
	labels                       []string
	inLoop, varargs, inCoroutine bool
}

func generateProgram(d dice) string {
	variables := []string{"a", "b", "c", "g", "h"}
	top := scope{dice: d, names: new(int), readable: variables, assignable: variables}
	return prologue + top.block(4, 9) + epilogue
}

func (s *scope) newName(prefix string) string {
	*s.names++
	return fmt.Sprint(prefix, *s.names)
}

func with(names []string, more ...string) []string {
	return slices.Concat(names, more)
}

func (s *scope) declare(names ...string) {
	s.readable = with(s.readable, names...)
	s.assignable = with(s.assignable, names...)
}

// block works on a copy of the scope, so what it declares ends with it.
func (s scope) block(least, most int) string {
	s.depth++
	return s.several(least, most, ";\n", s.statement) + ";\n"
}

func (s *scope) statement() string {
	kinds := []func() string{s.local, s.assignment, s.assignment, s.printing, s.printing, s.constructor, s.jump, s.capture, s.calling}
	if s.depth <= 3 {
		kinds = append(kinds, s.conditional, s.loop, s.loop, s.labelled, s.function, s.protected, s.coroutine)
	}
	return kinds[s.IntN(len(kinds))]()
}

func (s *scope) local() string {
	first, second := s.pick("a", "b", s.newName("v")), s.newName("v")
	text := fmt.Sprintf("local %s, %s = %s, %s", first, second, s.number(2), s.number(2))
	s.declare(first, second)
	return text
}

func (s *scope) assignment() string {
	candidates := slices.Compact(slices.Sorted(slices.Values(with(s.assignable, "t.x", "t.y", "t[a % 3 + 1]"))))
	var targets, values []string
	for _, place := range s.Perm(len(candidates))[:1+s.IntN(3)] {
		targets = append(targets, candidates[place])
		values = append(values, s.number(s.IntN(3)))
	}
	list := strings.Join(values, ", ")
	switch s.IntN(5) {
	case 0:
		list = "same(" + list + ")"
	case 1:
		slices.Reverse(targets)
		list = strings.Join(targets, ", ")
		slices.Reverse(targets)
	case 2:
		list += ", " + s.anything(1)
	}
	return strings.Join(targets, ", ") + " = " + list
}

func (s *scope) printing() string {
	return "print(" + s.values() + ")"
}

func (s *scope) constructor() string {
	named := []string{"x = ", "y = ", "[-1] = "}
	fields := s.several(0, 5, s.pick(", ", "; "), func() string {
		if len(named) == 0 || !s.oneIn(3) {
			return s.pick(s.anything(1), s.multiple())
		}
		key := named[0]
		named = named[1:]
		return key + s.pick(s.anything(1), s.multiple())
	})
	return fmt.Sprintf("do local made = { %s }; print(made.x, made.y, made[-1], table.unpack(made, 1, 7)) end", fields)
}

func (s *scope) jump() string {
	jumps := []string{`print("stays")`}
	for _, label := range s.labels {
		jumps = append(jumps, "goto "+label)
	}
	if s.inLoop {
		jumps = append(jumps, "break", "do local inner = a; kept[#kept + 1] = function() return inner end; break end")
	}
	if s.inCoroutine {
		jumps = append(jumps, "print(coroutine.yield("+s.values()+"))")
	}
	return fmt.Sprintf("if %s then %s end", s.anything(2), s.pick(jumps...))
}

func (s *scope) capture() string {
	latest := s.assignable[len(s.assignable)-1]
	return fmt.Sprintf("kept[#kept + 1] = function() %[1]s = %[1]s + 1; return %[1]s, %[2]s end", latest, s.pick(s.readable...))
}

func (s *scope) calling() string {
	callee := s.pick(with(s.functions, "same")...)
	return fmt.Sprintf(s.pick("print(%s(%s, %s))", "print((%s(%s, %s)))", "%s(%s, %s)"), callee, s.number(1), s.values())
}

func (s *scope) conditional() string {
	return fmt.Sprintf("if %s then\n%selseif %s then\n%selse\n%send", s.anything(3), s.block(1, 3), s.anything(2), s.block(0, 2), s.block(0, 2))
}

func (s *scope) labelled() string {
	inner := *s
	label := s.newName("label")
	inner.labels = with(s.labels, label)
	return fmt.Sprintf("do\n%s::%s:: end", inner.block(2, 4), label)
}

func (s *scope) loop() string {
	counter, label, own := s.newName("i"), s.newName("continue"), s.newName("v")
	inner := *s
	inner.readable = with(s.readable, counter)
	inner.declare(own)
	inner.labels = with(s.labels, label)
	kind := s.IntN(6)
	inner.inLoop = s.inLoop || kind < 5
	start := fmt.Sprintf("local %s = %s", own, counter)
	body := inner.block(1, 4)
	switch kind {
	case 0, 1:
		return fmt.Sprintf("for %s = %s do %s\n%s::%s:: end", counter, s.word("1,3 3,1,-1 0,5,2 1,0 1,a%4"), start, body, label)
	case 2:
		return fmt.Sprintf("for %s in %s do %s\n%s::%s:: end", counter, s.word("ipairs({7,8,9}) steps,2,0 pairs({5,6}) same(steps,3,1)"), start, body, label)
	case 3:
		return fmt.Sprintf("do local %[1]s = 0 while %[1]s < 3 do %[1]s = %[1]s + 1 %[2]s\n%[3]s::%[4]s:: end end", counter, start, body, label)
	case 4:
		return fmt.Sprintf("do local %[1]s = 0 repeat %[1]s = %[1]s + 1 local last = %[1]s > 2 %[2]s do\n%[3]send ::%[4]s:: until last end", counter, start, body, label)
	}
	return fmt.Sprintf("do local %[1]s = 0 ::again%[1]s:: %[1]s = %[1]s + 1 %[2]s do\n%[3]send ::%[4]s:: if %[1]s < 3 then goto again%[1]s end end", counter, start, body, label)
}

// functionBody starts at the parameters. A function that may yield must not outlive its coroutine.
func (s *scope) functionBody(mayYield, mayRaise bool) string {
	inner := *s
	inner.labels, inner.inLoop, inner.inCoroutine, inner.varargs = nil, false, mayYield, s.oneIn(2)
	parameters := s.newName("p")
	inner.declare(parameters)
	if inner.varargs {
		parameters += ", ..."
	}
	body, ending := inner.block(1, 4), "return "+inner.values()
	if mayRaise && s.oneIn(2) {
		ending = s.pick("error("+inner.number(1)+")", `error("thrown")`, "return t.missing.field", "return #t.x", "return a < t")
	} else if len(s.functions) > 0 && s.oneIn(4) {
		ending = fmt.Sprintf("return %s(%s)", s.pick(s.functions...), inner.number(1))
	}
	return fmt.Sprintf("(%s) fuel = fuel - 1 if fuel < 0 then return end\n%s%s end", parameters, body, ending)
}

func (s *scope) function() string {
	name := s.newName("f")
	text := fmt.Sprintf(s.pick("local function %s%s", "local %s = function%s"), name, s.functionBody(false, false))
	s.functions = with(s.functions, name)
	return text + "; kept[#kept + 1] = " + name
}

func (s *scope) protected() string {
	form := s.pick("print(pcall(function%s, %s))", `print(xpcall(function%s, function(thrown) return "handled " .. thrown end, %s))`)
	return fmt.Sprintf(form, s.functionBody(s.inCoroutine, true), s.number(1))
}

func (s *scope) coroutine() string {
	return fmt.Sprintf("do local co = coroutine.create(function%s)\nprint(coroutine.resume(co, %s)) print(coroutine.resume(co)) print(coroutine.resume(co, %s)) print(coroutine.status(co)) end",
		s.functionBody(true, true), s.number(1), s.values())
}
