package pattern

// set holds one bit for each byte value.
type set [4]uint64

func (s *set) has(character byte) bool {
	return s[character>>6]>>(character&63)&1 != 0
}

func (s *set) addRange(low, high byte) {
	for character := int(low); character <= int(high); character++ {
		s[character>>6] |= 1 << (character & 63)
	}
}

func (s *set) invert() {
	for word := range s {
		s[word] = ^s[word]
	}
}

// addEscaped adds what a percent sign before the character stands for: a class,
// its complement when the letter is a capital, or else the character itself.
func (s *set) addEscaped(character byte) {
	capital := character >= 'A' && character <= 'Z'
	letter := character
	if capital {
		letter += 'a' - 'A'
	}
	bounds := classBounds(letter)
	if bounds == "" {
		s.addRange(character, character)
		return
	}
	var class set
	for ; bounds != ""; bounds = bounds[2:] {
		class.addRange(bounds[0], bounds[1])
	}
	if capital {
		class.invert()
	}
	for word := range s {
		s[word] |= class[word]
	}
}

// classBounds returns the first and last byte of each range of a class, in the C locale.
func classBounds(letter byte) string {
	switch letter {
	case 'a':
		return "AZaz"
	case 'c':
		return "\x00\x1f\x7f\x7f"
	case 'd':
		return "09"
	case 'g':
		return "!~"
	case 'l':
		return "az"
	case 'p':
		return "!/:@[`{~"
	case 's':
		return "\t\r  "
	case 'u':
		return "AZ"
	case 'w':
		return "09AZaz"
	case 'x':
		return "09AFaf"
	case 'z':
		return "\x00\x00"
	}
	return ""
}

// bracketEnd returns the place of the bracket that closes the set at the start of source, or -1.
func bracketEnd(source string) int {
	first := 1
	if len(source) > 1 && source[1] == '^' {
		first = 2
	}
	for place := first; place < len(source); place++ {
		if source[place] == '%' {
			place++
		} else if source[place] == ']' && place > first {
			return place
		}
	}
	return -1
}

// parseSet reads what stands between a set's brackets.
func parseSet(body string) set {
	var members set
	negated := body[0] == '^'
	if negated {
		body = body[1:]
	}
	for body != "" {
		switch {
		case body == "%":
			// A range took the first half of "%%", so this half escapes the closing bracket.
			members.addEscaped(']')
			body = ""
		case body[0] == '%':
			members.addEscaped(body[1])
			body = body[2:]
		case len(body) > 2 && body[1] == '-':
			members.addRange(body[0], body[2])
			body = body[3:]
		default:
			members.addRange(body[0], body[0])
			body = body[1:]
		}
	}
	if negated {
		members.invert()
	}
	return members
}
