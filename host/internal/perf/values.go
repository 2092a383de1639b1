package perf

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/app"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// This file gives the profiler's records the shapes that Lua sees.

func number[Number int | uint64 | float64](name string, amount Number) value.Entry {
	return value.Named(name, value.Number(float64(amount)))
}

// known is number for a figure whose 0 says that it does not apply.
func known[Number int | float64](name string, amount Number) value.Entry {
	if amount == 0 {
		return value.Named(name, value.Value{})
	}
	return number(name, amount)
}

func text(name, words string) value.Entry {
	return value.Named(name, service.TextOrNil(words))
}

func costValue(cost timing.Cost) value.Value {
	return value.Table(value.Named("name", value.String(cost.Name)), number("ms", cost.Ms))
}

func costsByName(costs []timing.Cost) value.Value {
	entries := make([]value.Entry, len(costs))
	for index, cost := range costs {
		entries[index] = number(cost.Name, cost.Ms)
	}
	return value.Table(entries...)
}

func callValue(call Call) value.Value {
	return value.Table(text("script", call.Script), text("call", call.Call), number("n", call.N), number("ms", call.Ms))
}

func lineValue(line Line) value.Value {
	return value.Table(text("script", line.Script), text("path", line.Path), text("fn", line.Function), number("line", line.Line), number("n", line.N), number("ms", line.Ms))
}

func assetValue(asset timing.AssetCost) value.Value {
	return value.Table(text("path", asset.Path), text("part", asset.Part), number("ms", asset.Ms))
}

func scriptValue(script Script) value.Value {
	return value.Table(text("name", script.Name), text("path", script.Path), text("group", script.Group),
		number("ms", script.Ms), number("worstMs", script.WorstMs), number("engineMs", script.EngineMs), value.Named("calls", service.List(script.Calls, callValue)))
}

func frameValue(frame *Frame) value.Value {
	return value.Table(
		number("frame", frame.Number), number("ms", frame.Ms), text("top", frame.Top()), text("paced", frame.Paced),
		number("ticks", frame.Ticks), number("ticksDropped", frame.TicksDropped),
		value.Named("buckets", costsByName(frame.Buckets)), value.Named("parts", costsByName(frame.Parts)),
		value.Named("scripts", service.List(frame.Scripts, costValue)), value.Named("calls", service.List(frame.Calls, callValue)),
		value.Named("samples", service.List(frame.Samples, lineValue)), value.Named("bodies", service.List(frame.Bodies, costValue)),
		value.Named("assets", service.List(frame.Assets, assetValue)), value.Named("counts", countsValue(&frame.Counts)))
}

func countsValue(counts *Counts) value.Value {
	drawn, lone := &counts.Drawn, counts.Drawn.Unbatched
	entries := []value.Entry{
		number("nodes", counts.Nodes), number("culled", drawn.Culled), number("instances", drawn.Instances),
		number("draws", drawn.Draws), number("triangles", drawn.Triangles), number("shadowDraws", drawn.ShadowDraws), number("unbatched", lone.Total()),
		value.Named("unbatchedBy", value.Table(number("uniqueMesh", lone.UniqueMesh), number("texture", lone.Texture),
			number("shader", lone.Shader), number("shaderParams", lone.ShaderParams), number("skinned", lone.Skinned))),
		number("chunks", drawn.Chunks), number("props", drawn.Props), number("lights", drawn.Lights), number("lightsDropped", drawn.LightsDropped),
		number("animators", drawn.Animators), number("animatorsCulled", drawn.AnimatorsCulled),
		number("particles", counts.Particles), number("effects", counts.Effects), number("effectsDropped", counts.EffectsDropped),
		number("voices", counts.Voices), number("widgets", counts.Widgets),
		number("mirrorRebuilds", counts.MirrorRebuilds), number("mirrorRefreshed", counts.MirrorRefreshed),
		number("rays", counts.Rays), number("rayMs", counts.RayMs), number("sweeps", counts.Sweeps), number("sweepMs", counts.SweepMs),
	}
	// The engine has none of these things. A script that adds them up still gets a number.
	for _, name := range [...]string{"flat2d", "shadowProxies", "shadowProxiesDropped", "shadowVolumes", "decals", "decalTris", "terrainDropped"} {
		entries = append(entries, number(name, 0))
	}
	return value.Table(entries...)
}

func processValue(process Process) value.Value {
	row := value.Table(
		text("name", process.Name), text("kind", string(process.Kind)), known("pid", process.PID), number("cpuMs", process.CPUMs), number("waitMs", process.WaitMs),
		known("memoryMB", process.MemoryMB), known("memoryLimitMB", process.MemoryLimitMB), known("budgetMs", process.BudgetMs),
		number("overruns", process.Overruns), number("restarts", process.Restarts))
	if process.Kind == supervisor.KindScripts {
		return row.With("worstPassMs", value.Number(process.WorstPassMs)).With("scripts", service.List(process.Scripts, scriptValue))
	}
	return row
}

func pacingValue(pacing app.Pacing) value.Value {
	return value.Table(
		text("presentMode", pacing.PresentMode), value.Named("vsync", value.Bool(pacing.VSync)), number("refreshHz", pacing.RefreshHz), number("frameCap", pacing.FrameCap),
		number("frameMs", pacing.FrameMs), number("waitMs", pacing.WaitMs), number("gpuMs", pacing.GPUMs),
		text("limitedBy", pacing.LimitedBy), number("pacedFrames", pacing.PacedFrames), number("frames", pacing.Frames))
}
