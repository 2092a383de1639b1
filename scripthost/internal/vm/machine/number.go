package machine

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// maxInteger bounds the whole numbers that a float holds exactly, and so the bit operators.
const maxInteger = 1 << 53

var numeral = regexp.MustCompile(`^[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|(0[xX])(?:[[:xdigit:]]+\.?[[:xdigit:]]*|\.[[:xdigit:]]+)([pP][+-]?\d+)?)$`)

// FormatNumber spells a whole number in full, and any other with 14 digits.
func FormatNumber(number float64) string {
	switch {
	case math.IsNaN(number):
		return "nan"
	case math.IsInf(number, 1):
		return "inf"
	case math.IsInf(number, -1):
		return "-inf"
	case number == math.Floor(number) && math.Abs(number) <= maxInteger:
		return strconv.FormatInt(int64(number), 10)
	}
	return strconv.FormatFloat(number, 'g', 14, 64)
}

// ParseNumber reads a Lua numeral, with an optional sign and spaces around it.
func ParseNumber(text string) (float64, bool) {
	text = strings.Trim(text, " \t\n\v\f\r")
	match := numeral.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	if match[1] != "" && match[2] == "" {
		text += "p0"
	}
	// The only error left is one of range, which comes with the infinity that Lua wants.
	number, _ := strconv.ParseFloat(text, 64)
	return number, true
}

// modulo is Lua's %, whose result has the divisor's sign.
func modulo(a, b float64) float64 {
	var rest float64
	if x, y := int64(a), int64(b); float64(x) == a && float64(y) == b && y > 0 && math.Abs(a) <= maxInteger && b <= maxInteger {
		rest = float64(x % y)
	} else {
		rest = math.Mod(a, b)
	}
	if rest != 0 && (rest < 0) != (b < 0) {
		rest += b
	}
	return rest
}

// shift is a logical shift, to the left for a positive count. What does not fit in 53 bits is lost.
func shift(bits, count int64) int64 {
	const mask = maxInteger - 1
	if count < 0 {
		if bits < 0 {
			bits &= mask
		}
		return bits >> -count
	}
	shifted := bits << count
	if shifted>>count == bits && shifted >= -maxInteger && shifted <= maxInteger {
		return shifted
	}
	return shifted & mask
}
