package vm_test

import (
	"fmt"
	"strings"
	"testing"
)

func BenchmarkPrograms(b *testing.B) {
	for _, program := range []struct{ name, source string }{
		{"calls", `local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end fib(23)`},
		{"arithmetic", `local sum = 0 for i = 1, 1e5 do sum += i * i % 7 end`},
		{"lists", `local t = {} for i = 1, 1e5 do t[#t + 1] = i end for _, v in ipairs(t) do t[1] = v end`},
		{"pcall", `local function f() end for _ = 1, 1e5 do pcall(f) end`},
		{"yields", `local step = coroutine.wrap(function() while true do coroutine.yield() end end) for _ = 1, 1e5 do step() end`},
		{"coroutines", `for _ = 1, 1e3 do coroutine.wrap(function() coroutine.yield() end)() end`},
	} {
		b.Run(program.name, func(b *testing.B) {
			state := newState()
			b.ReportAllocs()
			for b.Loop() {
				if _, failure := run(state, program.source); failure != nil {
					b.Fatal(failure)
				}
			}
		})
	}
}

// BenchmarkCompile should give the same speed at each size.
func BenchmarkCompile(b *testing.B) {
	for _, lines := range []int{10_000, 100_000} {
		var source strings.Builder
		for line := range lines {
			fmt.Fprintf(&source, "g%d = f(t.k%d + %d.5, {x = 's%d'})\n", line, line, line, line)
		}
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			state := newState()
			b.SetBytes(int64(source.Len()))
			b.ReportAllocs()
			for b.Loop() {
				if _, failure := state.Compile("big.lua", source.String()); failure != nil {
					b.Fatal(failure)
				}
			}
		})
	}
}
