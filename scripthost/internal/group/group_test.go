package group_test

import (
	"runtime"
	"strconv"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const mover = `
defaults = { speed = 1, height = 2 }
local phase = 0
function update(node, dt)
  node.yaw = node.yaw + params.speed * dt
  phase = phase + dt
  node.y = math.sin(phase) * params.height
end`

func crowd(test testing.TB, source string, count int) *rig.Rig {
	game := rig.New(test, protocol.Config{})
	game.Script("s.lua", source)
	for range count {
		game.SetParams(game.Add("Mover", "s.lua"), value.Named("speed", value.Number(1.5)))
	}
	game.Frames(1)
	game.Expect()
	return game
}

func TestCallingAHookAllocatesNothing(t *testing.T) {
	allocations := func(count int) float64 {
		game := crowd(t, `local seen function update(node) seen = node end`, count)
		return testing.AllocsPerRun(5, func() { game.Run(protocol.StageUpdate) })
	}
	if few, many := allocations(1), allocations(500); many > few {
		t.Errorf("a pass makes %v allocations with one instance and %v with 500", few, many)
	}
}

func TestMovingANodeByItsParamsAllocatesNothing(t *testing.T) {
	allocations := func(count int) float64 {
		game := crowd(t, `defaults = { speed = 1 }
			local age = 0
			function update(node, dt) age += dt node.yaw += params.speed * dt node.x = node.x + age * 2 end`, count)
		return testing.AllocsPerRun(5, func() { game.Run(protocol.StageUpdate) })
	}
	if few, many := allocations(1), allocations(500); many > few {
		t.Errorf("a pass makes %v allocations with one instance and %v with 500", few, many)
	}
}

func TestKeepingAWorkersInstancesApartAllocatesNothing(t *testing.T) {
	allocations := func(count int) float64 {
		game := rig.New(t, protocol.Config{Share: protocol.Share{Workers: 2}})
		game.Script("s.lua", `function update(node, dt) node.yaw += dt node.x += dt end`)
		for range count {
			game.Add("Mover", "s.lua")
		}
		game.Frames(1)
		if moved := len(game.Result.Poses); moved < count*45/100 || moved > count*55/100 {
			t.Errorf("one of two workers has moved %d of %d nodes", moved, count)
		}
		return testing.AllocsPerRun(5, func() { game.Run(protocol.StageUpdate) })
	}
	if few, many := allocations(40), allocations(1000); many > few {
		t.Errorf("a pass makes %v allocations with 40 instances and %v with 1,000", few, many)
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// BenchmarkMovers is one frame of scripted nodes, with the writes encoded and
// applied. A hundred fit in the processor's cache, and 10,000 do not.
func BenchmarkMovers(b *testing.B) {
	for _, count := range []int{100, 10_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			before := liveHeap()
			game := crowd(b, mover, count)
			each := (liveHeap() - before) / float64(count)
			b.ReportAllocs()
			for b.Loop() {
				game.Run(protocol.StageUpdate)
			}
			b.ReportMetric(each, "B/instance")
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/instance")
		})
	}
}
