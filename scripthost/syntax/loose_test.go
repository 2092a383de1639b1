package syntax

import (
	"reflect"
	"strings"
	"testing"
)

const looseSample = `local count <const> = 0x1p2 -- note
--[==[ long
comment ]==] local text = "a\x41\u{42}\
b" .. [[c
]]
function M.go(a, ...) for i = 1, #a do if a[i] then continue elseif b then break end end goto out ::out:: end
repeat local t = { 1, k = -2, [3] = f"x":g{} } t.k += 1 until t
while true do return (1) end`

func checkLooseReading(t *testing.T, source string) {
	loose, err := ParseLoosely("a.lua", source)
	if err == nil {
		Walk(loose.Main, func(Node) bool { return true })
	}
	if strict, fault := Parse("a.lua", source); fault == nil && !reflect.DeepEqual(strict, loose) {
		t.Errorf("the trees of %q differ", source)
	}
	var state LineState
	for line := range strings.SplitSeq(source, "\n") {
		state = ScanLine(line, state, func(Token) {})
	}
}

func FuzzLooseReading(f *testing.F) {
	f.Add(looseSample)
	f.Fuzz(checkLooseReading)
}

func TestEveryCutOfAScriptIsReadLoosely(t *testing.T) {
	for cut := range len(looseSample) {
		for _, source := range []string{looseSample[:cut], looseSample[cut:], looseSample[:cut] + looseSample[cut+1:]} {
			if _, err := ParseLoosely("a.lua", source); err != nil {
				t.Fatalf("%q: %v", source, err)
			}
			checkLooseReading(t, source)
		}
	}
}

func TestALooseReadingKeepsTheLimits(t *testing.T) {
	if _, err := ParseLoosely("a.lua", strings.Repeat("(", 10*MaxNesting)); err == nil {
		t.Error("it was accepted")
	}
}
