package machine

import (
	"math"
	"testing"
)

func FuzzANumeralThatReadsIsSpelledAsOneThatReadsTheSame(f *testing.F) {
	for _, text := range []string{" -12.5e3\t", "0x.8p1", "0xffffffffffffffff", "1e999", "nan", "1_000", "."} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		number, read := ParseNumber(text)
		if !read || math.IsInf(number, 0) {
			return
		}
		if again, read := ParseNumber(FormatNumber(number)); !read || !(math.Abs(again-number) <= math.Abs(number)*1e-13) {
			t.Errorf("%q is %v, which is spelled %s", text, number, FormatNumber(number))
		}
	})
}
