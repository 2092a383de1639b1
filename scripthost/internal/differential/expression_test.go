package differential

import (
	"fmt"
	"strconv"
)

// number is an expression with no side effect whose value is a small whole number.
func (s *scope) number(depth int) string {
	if depth == 0 {
		return s.pick(s.pick(s.readable...), s.pick(s.readable...), strconv.Itoa(s.IntN(12)), s.word("t.x t.y t[1] t[b%3+1] #t"))
	}
	left, right := s.number(depth-1), s.number(s.IntN(depth))
	switch s.IntN(9) {
	case 0, 1:
		return fmt.Sprintf("((%s %s %s %s %s) %% 1009 - 300)", left, s.word("+ - * & | ~"), right, s.word("+ - * & | ~"), s.number(0))
	case 2:
		return fmt.Sprintf("(%s %s %s)", left, s.word("// %"), s.word("1 2 7 -3"))
	case 3:
		return fmt.Sprintf("((%s & 0xff) %s %s %% 9 - 4)", left, s.word("<< >>"), right)
	case 4:
		return fmt.Sprintf("(%s %s)", s.word("- ~"), left)
	case 5:
		return fmt.Sprintf("((%s) and %s or %s)", s.anything(depth-1), left, right)
	case 6:
		return fmt.Sprintf("((%s or %s) and %s)", s.word("t.missing nil false t.x"), left, right)
	case 7:
		return fmt.Sprintf("(same(%s, %s))", left, right)
	}
	return fmt.Sprintf(`select("#", %s)`, s.multiple())
}

// anything is an expression with no side effect whose value may also be nil, a boolean or a string.
func (s *scope) anything(depth int) string {
	if depth == 0 {
		return s.pick(s.number(0), s.number(0), s.word(`nil false true "text" t.missing`))
	}
	switch s.IntN(8) {
	case 0, 1:
		return fmt.Sprintf("%s %s %s", s.number(depth-1), s.word("< <= > >= == ~="), s.number(depth-1))
	case 2:
		return fmt.Sprintf("%s %s %s", s.anything(depth-1), s.word("and or"), s.anything(depth-1))
	case 3:
		return fmt.Sprintf("(%s) %s (%s)", s.anything(depth-1), s.word("and or == ~="), s.anything(depth-1))
	case 4:
		return "not (" + s.anything(depth-1) + ")"
	case 5:
		return fmt.Sprintf(`(%s) .. ":" .. (%s)`, s.number(depth-1), s.number(0))
	}
	return s.number(depth)
}

// multiple is an expression with any number of values.
func (s *scope) multiple() string {
	if s.varargs && s.oneIn(2) {
		return s.pick("...", "(...)", "same(...)", "select(2, 0, ...)", "t:shifted(1, ...)")
	}
	return s.pick("same()", "same("+s.anything(0)+", "+s.anything(0)+")", "t:shifted("+s.number(0)+", nil)")
}

func (s *scope) values() string {
	return s.several(1, 3, ", ", func() string {
		if s.oneIn(4) {
			return s.multiple()
		}
		return s.anything(2)
	})
}
