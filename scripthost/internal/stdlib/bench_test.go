package stdlib

import (
	"sync/atomic"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func BenchmarkLibrary(b *testing.B) {
	const prologue = `local text, list, result = ("the quick fox, 42 "):rep(10), {}
		for i = 1, 1000 do list[i] = i * 7919 % 1009 end
		for turn = 1, turns do result = `
	for _, work := range []struct{ name, expression string }{
		{"sin", `math.sin(turn)`}, {"floor", `math.floor(turn / 3)`}, {"max", `math.max(turn, 5)`}, {"abs", `math.abs(-turn)`},
		{"format", `("%s: %5d %.2f"):format("name", turn, 1.5)`}, {"tonumber", `tonumber("12.5")`},
		{"match", `text:match("(%a+), (%d+)")`}, {"gsub", `text:gsub("%s+", "_")`}, {"concat", `table.concat(list, ",")`},
		{"queue", `table.insert(list, table.remove(list, 1))`}, {"sort", `table.sort(table.move(list, 1, 1000, 1, {}))`},
	} {
		b.Run(work.name, func(b *testing.B) {
			state := newState(new(atomic.Uint32))
			environment := state.NewEnvironment(1, 2)
			environment.Set("turns", lua.LNumber(b.N))
			function := load(b, state, environment, prologue+work.expression+" end")
			b.ReportAllocs()
			b.ResetTimer()
			if failure := state.Call(environment, function); failure != nil {
				b.Fatal(failure)
			}
		})
	}
}
