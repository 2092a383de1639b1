package convert

import (
	"runtime"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func record(item func(place int) value.Value) value.Value {
	var entries []value.Entry
	for place, name := range []string{"x", "y", "z", "nx", "ny", "nz", "distance", "t"} {
		entries = append(entries, value.Named(name, item(place)))
	}
	return value.Table(entries...)
}

func TestTheNumbersOfARecordAreItsOwnAndShareOneAllocation(t *testing.T) {
	var converter Converter
	numbers := record(func(place int) value.Value { return value.Number(float64(place) + 0.5) })
	flags := record(func(int) value.Value { return value.Bool(true) })
	first := converter.ToTable(numbers)
	converter.ToTable(record(func(int) value.Value { return value.Number(-1) }))
	cost := func(held value.Value) float64 { return testing.AllocsPerRun(100, func() { converter.ToTable(held) }) }
	if extra := cost(numbers) - cost(flags); extra != 1 {
		t.Errorf("eight numbers cost %v allocations, want 1", extra)
	}
	runtime.GC()
	if x, distance := first.RawGetString("x"), first.RawGetString("distance"); x != lua.LNumber(0.5) || distance != lua.LNumber(6.5) {
		t.Errorf("x is %v and distance %v", x, distance)
	}
}
