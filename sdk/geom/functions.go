package geom

import "math"

// On amd64, package math picks its Exp at run time by whether the CPU has FMA,
// and Pow is built on it, so one binary gives two answers. Exp and Pow here use
// only arithmetic. The rest of math has one code path in a given binary; it is
// named here so that simulation code takes everything from one place.

// Sin returns the sine of an angle.
func Sin(angle float64) float64 { return math.Sin(angle) }

// Cos returns the cosine of an angle.
func Cos(angle float64) float64 { return math.Cos(angle) }

// Sincos returns Sin(angle) and Cos(angle).
func Sincos(angle float64) (sin, cos float64) { return math.Sincos(angle) }

// Tan returns the tangent of an angle.
func Tan(angle float64) float64 { return math.Tan(angle) }

// Asin returns the angle whose sine is x.
func Asin(x float64) float64 { return math.Asin(x) }

// Acos returns the angle whose cosine is x.
func Acos(x float64) float64 { return math.Acos(x) }

// Atan2 returns the angle of the point (x, y) from +X.
func Atan2(y, x float64) float64 { return math.Atan2(y, x) }

// Log returns the natural logarithm of x.
func Log(x float64) float64 { return math.Log(x) }

// ln 2 in two parts. The first has 32 bits, so its product with any exponent
// of a float64 is exact.
const (
	ln2High = 2977044471.0 / (1 << 32)
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns e to the power x, to within about one unit in the last place.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	// With x = k ln 2 + r and |r| <= ln 2 / 2, the Taylor series of e^r is
	// within rounding after its term in r^13.
	doublings := math.Round(x / math.Ln2)
	rest := (x - doublings*ln2High) - doublings*ln2Low
	series := 1.0
	for term := 13.0; term >= 2; term-- {
		series = 1 + series*rest/term
	}
	return math.Ldexp(1+series*rest, int(doublings))
}

// Pow returns x to the power y, with the special cases of [math.Pow].
func Pow(x, y float64) float64 {
	if y == 2 {
		return x * x
	}
	whole, fraction := math.Modf(y)
	ordinary := x > 0 && !math.IsInf(x, 0) && !math.IsInf(y, 0) && !math.IsNaN(y)
	if !ordinary || fraction == 0 || math.Abs(y) == 0.5 {
		// These cases of math.Pow only multiply and take square roots.
		return math.Pow(x, y)
	}
	return math.Pow(x, whole) * Exp(fraction*Log(x))
}
