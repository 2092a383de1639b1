package stdlib

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

func (d *directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has('+'):
		return "+"
	case d.has(' '):
		return " "
	}
	return ""
}

func (d *directive) addInteger(result *buffer, integer int) {
	magnitude, base, prefix := uint64(integer), 10, ""
	switch d.verb {
	case 'd', 'i':
		prefix = d.sign(integer < 0)
		if integer < 0 {
			magnitude = -magnitude
		}
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
		if d.has('#') && integer != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(magnitude, base)
	if integer == 0 && d.precision == 0 {
		digits = ""
	}
	if len(digits) < d.precision {
		digits = strings.Repeat("0", d.precision-len(digits)) + digits
	}
	if d.verb == 'o' && d.has('#') && !strings.HasPrefix(digits, "0") {
		prefix = "0"
	}
	if d.verb == 'X' {
		prefix, digits = strings.ToUpper(prefix), strings.ToUpper(digits)
	}
	d.justify(result, prefix, digits, d.precision < 0)
}

func (d *directive) addFloat(result *buffer, number float64) {
	prefix := d.sign(math.Signbit(number) && !math.IsNaN(number))
	verb := lowerByte(d.verb)
	var digits string
	finite := false
	switch {
	case math.IsNaN(number):
		digits = "nan"
	case math.IsInf(number, 0):
		digits = "inf"
	default:
		finite = true
		digits = d.floatDigits(verb, math.Abs(number))
		if verb == 'a' {
			prefix += "0x"
		}
	}
	if verb != d.verb {
		prefix, digits = strings.ToUpper(prefix), strings.ToUpper(digits)
	}
	d.justify(result, prefix, digits, finite)
}

func (d *directive) floatDigits(verb byte, magnitude float64) string {
	precision := d.precision
	if precision < 0 && verb != 'a' {
		precision = 6
	}
	digits, exponentMark := "", "e"
	switch verb {
	case 'a':
		digits, exponentMark = hexadecimalDigits(magnitude, precision), "p"
	case 'g':
		digits = significantDigits(magnitude, max(precision, 1))
	default:
		digits = strconv.FormatFloat(magnitude, verb, precision, 64)
	}
	mantissa, _, _ := strings.Cut(digits, exponentMark)
	exponent := digits[len(mantissa):]
	hasPoint := strings.Contains(mantissa, ".")
	switch {
	case d.has('#') && !hasPoint:
		return mantissa + "." + exponent
	case verb == 'g' && !d.has('#') && hasPoint:
		return strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".") + exponent
	}
	return digits
}

// significantDigits is C's %g with its trailing zeros still on.
func significantDigits(magnitude float64, count int) string {
	scientific := strconv.FormatFloat(magnitude, 'e', count-1, 64)
	_, power, _ := strings.Cut(scientific, "e")
	exponent, _ := strconv.Atoi(power)
	if exponent < -4 || exponent >= count {
		return scientific
	}
	return strconv.FormatFloat(magnitude, 'f', count-1-exponent, 64)
}

// hexadecimalDigits is C's %a after the 0x. Unlike strconv's, it keeps the
// exponent when rounding carries, and does not normalise a subnormal.
func hexadecimalDigits(magnitude float64, precision int) string {
	const fractionBits, fractionDigits, bias = 52, 13, 1023
	bits := math.Float64bits(magnitude)
	significand, exponent := bits&(1<<fractionBits-1), int(bits>>fractionBits)-bias
	switch {
	case magnitude == 0:
		exponent = 0
	case exponent == -bias:
		exponent++
	default:
		significand |= 1 << fractionBits
	}
	if precision >= 0 && precision < fractionDigits {
		dropped := 4 * (fractionDigits - precision)
		significand = uint64(math.Ldexp(math.RoundToEven(math.Ldexp(float64(significand), -dropped)), dropped))
	}
	digits := fmt.Sprintf("%014x", significand)
	fraction := strings.TrimRight(digits[1:], "0")
	fraction += strings.Repeat("0", max(0, precision-len(fraction)))
	if fraction != "" {
		fraction = "." + fraction
	}
	return fmt.Sprintf("%c%sp%+d", digits[0], fraction, exponent)
}
