package stdlib

import (
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// runBriefly fails the test if a panic of Go's has come out as an error of Lua's.
func runBriefly(t *testing.T, source string, shared map[string]lua.LValue) {
	var interrupt atomic.Uint32
	state := newState(&interrupt)
	for name, held := range shared {
		state.Share(name, held)
	}
	chunk, failure := state.Compile("test.lua", source)
	if failure == nil {
		defer time.AfterFunc(20*time.Millisecond, func() { interrupt.Store(1) }).Stop()
		environment := state.NewEnvironment(1, 2)
		failure = state.Call(environment, state.Instantiate(chunk, environment))
	}
	if failure != nil && strings.Contains(failure.Error(), "runtime error:") && !strings.Contains(fmt.Sprint(source, shared), "runtime") {
		t.Fatal(failure)
	}
}

func FuzzNoFormatPanics(f *testing.F) {
	for _, format := range []string{"%-5d %+.3f %q %s", "%5s%c%x%a%%", "<!4 i3 Xi8 s2 z c5 d", "!%Y-%m-%d %c", "(%a+)%1%f[%w]%b()", "0x1p-2"} {
		f.Add(format, "text \xe2\x82\xac", 3.0)
	}
	f.Fuzz(func(t *testing.T, format, text string, number float64) {
		shared := map[string]lua.LValue{"f": lua.LString(format), "s": lua.LString(text), "n": lua.LNumber(number)}
		for _, call := range []string{
			"string.format(f, n, n, s, s)", "string.format(f, s, n, n, n)", "string.packsize(f)", "string.unpack(f, s, n)", "string.unpack(f, s)",
			"if string.packsize((f:gsub('[sz]', 'b'))) < 1e6 then string.unpack(f, string.pack(f, n, s, s, s, n)) end",
			"os.date(f, n)", "tonumber(f)", "tonumber(s, n)", "s:gsub(f, s)", "s:find(f, n)",
			"utf8.len(s, n, -1, true)", "utf8.offset(s, n)", "utf8.codepoint(s, 1, n)", "for _ in utf8.codes(s) do end",
		} {
			runBriefly(t, call, shared)
		}
	})
}

func FuzzNoProgramPanics(f *testing.F) {
	f.Add("local t <close> = nil for i, v in ipairs{1, 2, ...} do if v & 1 == 1 then continue end x = (x or 0) + v // 2 end goto a ::a::")
	f.Add("local c = coroutine.wrap(function(...) return coroutine.yield(select('#', ...)) end) c(1, nil) table.sort({c(3), 2}, math.max)")
	f.Add("local m = setmetatable({}, {__index = function(_, k) return k end}) repeat local n = m[1] n += 1 until n > 1 return #tostring(m.a)")
	f.Fuzz(func(t *testing.T, source string) {
		// This state has no memory limit, so it is kept from whatever makes long strings.
		if !regexp.MustCompile(`\.\.[^.]|rep|pack|concat|gsub|format`).MatchString(strings.NewReplacer("...", "", "repeat", "").Replace(source)) {
			runBriefly(t, source, nil)
		}
	})
}
