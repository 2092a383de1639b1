package perf

import (
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

// Group is where one script group's costs are entered. Scripts are known by their paths.
type Group struct {
	profiler      *Profiler
	name          string
	budget        time.Duration
	memoryLimitMB int
	overruns      int
	scripts       map[string]*account
	// longestNow is the longest pass of the present frame, and longest that of the earlier ones.
	longestNow, longest time.Duration
	passes              series
}

// Group opens a script group's account.
func (p *Profiler) Group(name string, budget time.Duration, memoryLimitMB int) *Group {
	for _, known := range p.roll.groups {
		if known.name == name {
			return known
		}
	}
	group := &Group{profiler: p, name: name, budget: budget, memoryLimitMB: memoryLimitMB, scripts: map[string]*account{}}
	p.roll.groups = append(p.roll.groups, group)
	return group
}

func (g *Group) account(path string) *account {
	script := g.scripts[path]
	if script == nil {
		script = &account{name: ScriptName(path), path: path, group: g}
		g.scripts[path] = script
		g.profiler.roll.accounts = append(g.profiler.roll.accounts, script)
	}
	return script
}

func (g *Group) running(path string) *account {
	script := g.account(path)
	if !script.ran {
		script.ran = true
		g.profiler.roll.running = append(g.profiler.roll.running, script)
	}
	return script
}

// Passed enters the length of one pass.
func (g *Group) Passed(length time.Duration) {
	g.longestNow = max(g.longestNow, length)
}

// Ran enters a script's time in one pass, and the bytes that it allocated.
func (g *Group) Ran(path string, spent time.Duration, allocated uint64) {
	script := g.running(path)
	script.spent += spent
	script.total += spent
	script.allocated += allocated
}

// Called enters a script's calls of one function in one pass. Items is how many things they asked about.
func (g *Group) Called(path, function string, calls, items int, spent time.Duration) {
	counts, ms := &g.profiler.roll.counting, timing.Milliseconds(spent)
	switch function {
	case "raycast":
		counts.Rays, counts.RayMs = counts.Rays+calls, counts.RayMs+ms
	case "raycastMany":
		counts.Rays, counts.RayMs = counts.Rays+items, counts.RayMs+ms
	case "spherecast", "capsulecast", "boxcast":
		counts.Sweeps, counts.SweepMs = counts.Sweeps+calls, counts.SweepMs+ms
	}
	script := g.running(path)
	place := slices.IndexFunc(script.calls, func(call Call) bool { return call.Call == function })
	if place < 0 {
		place = len(script.calls)
		script.calls = append(script.calls, Call{Script: script.name, Call: function})
	}
	script.calls[place].N += calls
	script.calls[place].Ms += ms
}

// Sampled enters one of the sampler's stacks.
func (g *Group) Sampled(sample *Sample) {
	p := g.profiler
	sample.Group = g.name
	p.roll.lines.Add(sample)
	if p.own != nil && p.own.SampleEvery > 0 {
		p.sampled.Add(sample)
	}
	for _, watch := range p.watches {
		if watch.OnSample != nil {
			watch.OnSample(sample)
		}
	}
}

// Mirrored enters what one pass did to catch up with the world. The cause is "" unless it rebuilt its mirror.
func (g *Group) Mirrored(refreshed int, cause string) {
	roll := &g.profiler.roll
	roll.counting.MirrorRefreshed += refreshed
	if cause != "" {
		roll.counting.MirrorRebuilds++
		roll.mirrorCause = cause
	}
}

// Weighed enters the bytes that a script keeps.
func (g *Group) Weighed(path string, kept uint64) {
	if kept > 0 || g.scripts[path] != nil {
		g.account(path).kept = kept
	}
}

// Overran counts one budget that was spent.
func (g *Group) Overran() {
	g.overruns++
}
