package machine

import (
	"math/rand/v2"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestATableAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		table, model := NewTable(0), map[lua.LValue]lua.LValue{}
		span, losses := 1+random.IntN(200), random.Float64()
		for step := range 600 {
			key := lua.LNumber(random.IntN(span) - 1)
			if step%3 == 0 {
				key = lua.LNumber(RawLength(table) + 1)
			}
			if random.Float64() < losses {
				RawSet(table, key, lua.LNil)
				delete(model, key)
			} else {
				RawSet(table, key, lua.LNumber(step))
				model[key] = lua.LNumber(step)
			}
			if length := lua.LNumber(RawLength(table)); length > 0 && model[length] == nil || model[length+1] != nil {
				t.Fatalf("%v is not a border of %v", length, model)
			}
		}
		for key, held, _ := Next(table, lua.LNil); !IsNil(key); key, held, _ = Next(table, key) {
			if model[key] != held || RawGet(table, key) != held {
				t.Fatalf("the traversal gives %v for %v, want %v", held, key, model[key])
			}
			delete(model, key)
			RawSet(table, key, lua.LNil)
		}
		if len(model) > 0 {
			t.Fatalf("a traversal that clears the table misses %v", model)
		}
	}
}

func TestFarKeysAndQueuesStaySmall(t *testing.T) {
	table := NewTable(0)
	RawSetNumber(table, 6e7, lua.LTrue)
	for tail := 1.0; tail < 100_000; tail++ {
		RawSetNumber(table, tail, lua.LTrue)
		RawSetNumber(table, tail-3, lua.LNil)
	}
	if layout := layoutOf(table); cap(layout.array)+len(layout.keys) > 200 {
		t.Errorf("4 entries take %d slots and %d keys", cap(layout.array), len(layout.keys))
	}
}
