package perf

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

var errOff = errors.New("nothing is being timed, so any answer would be wrong; call perf.enable(true) first")

// answer carries out a function that has at most one result.
type answer func(given decl.Values) (value.Value, error)

// Table returns Lua's `perf`.
func (p *Profiler) Table() service.Table {
	return service.Table{
		Name:      "perf",
		Doc:       "Where the frame went, in milliseconds. The functions that give times raise until `perf.enable(true)`.",
		Functions: slices.Concat(p.switches(), p.averages(), p.records(), p.surroundings()),
	}
}

func declare(name, doc, example string, result decl.Field, run answer, params ...decl.Field) service.Function {
	return service.Function{
		Function: decl.Function{Name: "perf." + name, Doc: doc, Example: example, Params: params, Results: []decl.Field{result}, ReadOnly: true},
		Run: func(call *service.Call) ([]value.Value, error) {
			found, err := run(call.Arguments)
			return []value.Value{found}, err
		},
	}
}

// timed has a function raise while collection is off.
func (p *Profiler) timed(function service.Function) service.Function {
	run := function.Run
	function.Example = "perf.enable(true)\n" + function.Example
	function.Run = func(call *service.Call) ([]value.Value, error) {
		if p.own == nil {
			return nil, errOff
		}
		return run(call)
	}
	return function
}

// changing marks a function that changes what other scripts read, which a contained group may not.
func changing(function service.Function) service.Function {
	function.Right, function.ReadOnly = protocol.RightScene, false
	return function
}

func reading(read func() value.Value) answer {
	return func(decl.Values) (value.Value, error) { return read(), nil }
}

func milliseconds() decl.Field {
	return decl.Field{Name: "ms", Type: decl.Number()}
}

func rows(name string) decl.Field {
	return decl.Field{Name: name, Type: decl.ListOf(decl.Data())}
}

// ownFrames is how many frames have finished since `perf.enable(true)`. Scripts see none that a tool collected earlier.
func (p *Profiler) ownFrames() int {
	return p.history.count - p.ownFrom
}

func (p *Profiler) ownLast() *Frame {
	for frame := range p.Frames(min(p.ownFrames(), 1)) {
		return frame
	}
	return &Frame{}
}

func (p *Profiler) ownScripts() []Script {
	if p.ownFrames() == 0 {
		return nil
	}
	return p.Scripts()
}

func (p *Profiler) switches() []service.Function {
	on := decl.Field{Name: "on", Type: decl.Bool(), Default: value.Bool(true)}
	isOn := decl.Field{Name: "on", Type: decl.Bool()}
	every := decl.Field{Name: "ms", Type: decl.Number().Within(0.01, 1000), Default: value.Number(timing.Milliseconds(DefaultSampleEvery)), Doc: "The script time between two samples."}
	return []service.Function{
		changing(declare("enable", "Starts collecting, or stops it and the sampler and forgets what they found.", "perf.enable(true)", isOn,
			func(given decl.Values) (value.Value, error) {
				p.Enable(given.Get("on").Bool())
				return given.Get("on"), nil
			}, on)),
		declare("enabled", "Whether a script has turned collection on.", "log(perf.enabled())", isOn, reading(func() value.Value { return value.Bool(p.own != nil) })),
		changing(p.timed(declare("sampleScripts", "Starts or stops noting which lines run, from the next pass. It slows Lua.", "perf.sampleScripts(true, 0.1)", isOn,
			func(given decl.Values) (value.Value, error) {
				var interval time.Duration
				if given.Get("on").Bool() {
					interval = time.Duration(given.Get("ms").Number() * float64(time.Millisecond))
				}
				p.SampleScripts(interval)
				return given.Get("on"), nil
			}, on, every))),
		changing(declare("hitchThreshold", "Returns the length from which a frame is a hitch, after setting it if one is given. It starts at 50, and is at least 1.",
			"perf.hitchThreshold(20)", milliseconds(), func(given decl.Values) (value.Value, error) {
				if wanted := given.Get("ms"); !wanted.IsNil() {
					p.hitchThreshold = max(wanted.Number(), 1)
				}
				return value.Number(p.hitchThreshold), nil
			}, service.Optional("ms", decl.Number()))),
	}
}

func (p *Profiler) averages() []service.Function {
	bucket, script := decl.Field{Name: "bucket", Type: decl.String()}, decl.Field{Name: "script", Type: decl.String(), Doc: "A file's name, without its folder and `.lua`."}
	return []service.Function{
		declare("buckets", "The buckets of the engine's own work.", `log(table.concat(perf.buckets(), " "))`, decl.Field{Name: "names", Type: decl.ListOf(decl.String())},
			reading(func() value.Value { return service.List(workBuckets, value.String) })),
		p.timed(declare("ms", "A bucket's rolling average. It also takes `assets`, `gpuWait`, `present`, `untimed` and each plugin's slot.", `log(perf.ms("scripts"))`,
			milliseconds(), p.ofBucket(func(found Bucket) float64 { return found.Ms }), bucket)),
		p.timed(declare("worstMs", "A bucket's worst of the last 60 frames.", `log(perf.worstMs("physics"))`,
			milliseconds(), p.ofBucket(func(found Bucket) float64 { return found.WorstMs }), bucket)),
		p.timed(declare("accountedMs", "The averages of all buckets but `gpuWait`, `present` and `untimed`, added up.", "log(perf.accountedMs())", milliseconds(), reading(p.accounted))),
		p.timed(declare("scriptMs", "A script's rolling average over all its instances, or 0 if it has not run lately.", `log(perf.scriptMs("enemy"))`,
			milliseconds(), p.ofScript(func(found Script) float64 { return found.Ms }), script)),
		p.timed(declare("scriptWorstMs", "A script's worst of the last 60 frames.", `log(perf.scriptWorstMs("enemy"))`,
			milliseconds(), p.ofScript(func(found Script) float64 { return found.WorstMs }), script)),
		p.timed(declare("scripts", "The scripts that ran in the last 60 frames, costliest first, as `{name, path, group, ms, worstMs, engineMs, calls}`.",
			"for _, row in ipairs(perf.scripts()) do log(row.name, row.ms) end", rows("scripts"), reading(func() value.Value { return service.List(p.ownScripts(), scriptValue) }))),
		p.timed(declare("slowestScript", "The name of the costliest script, or nil if none has run.", "log(perf.slowestScript())", service.Optional("name", decl.String()),
			reading(func() value.Value {
				if scripts := p.ownScripts(); len(scripts) > 0 {
					return value.String(scripts[0].Name)
				}
				return value.Value{}
			}))),
	}
}

func (p *Profiler) ofBucket(figure func(Bucket) float64) answer {
	return func(given decl.Values) (value.Value, error) {
		name := given.Get("bucket").Text()
		var names []string
		for _, bucket := range p.Buckets() {
			if bucket.Name == name || bucket.Name == "untimed" && name == "other" {
				if p.ownFrames() == 0 {
					bucket = Bucket{}
				}
				return value.Number(figure(bucket)), nil
			}
			names = append(names, bucket.Name)
		}
		return value.Value{}, fmt.Errorf("%s is not a bucket%s; it takes one of %s", given.Get("bucket"), decl.DidYouMean(name, names), strings.Join(names, ", "))
	}
}

func (p *Profiler) accounted() value.Value {
	sum := 0.0
	for _, bucket := range p.Buckets() {
		if p.ownFrames() > 0 && bucket.Name != "gpuWait" && bucket.Name != "present" && bucket.Name != "untimed" {
			sum += bucket.Ms
		}
	}
	return value.Number(sum)
}

// ofScript adds up the files of one name in several folders.
func (p *Profiler) ofScript(figure func(Script) float64) answer {
	return func(given decl.Values) (value.Value, error) {
		sum := 0.0
		for _, script := range p.ownScripts() {
			if name := given.Get("script").Text(); script.Name == name || script.Path == name {
				sum += figure(script)
			}
		}
		return value.Number(sum), nil
	}
}

func (p *Profiler) records() []service.Function {
	count := func(most int) decl.Field {
		return decl.Field{Name: "count", Type: decl.Integer().Within(0, 1e9), Default: value.Number(float64(most))}
	}
	return []service.Function{
		p.timed(declare("frames", "The latest of the 300 frames that are kept, oldest first, each with its own figures.",
			"for _, frame in ipairs(perf.frames(60)) do log(frame.frame, frame.ms) end", rows("frames"), func(given decl.Values) (value.Value, error) {
				return service.List(slices.Collect(p.Frames(min(given.Get("count").Int(), p.ownFrames()))), frameValue), nil
			}, count(keptFrames))),
		changing(p.timed(declare("hitches", "Takes the slow frames since the last call, oldest first. The latest 64 are kept.",
			"for _, hitch in ipairs(perf.hitches()) do log(hitch.ms, hitch.top) end", rows("hitches"), reading(func() value.Value {
				taken := p.hitches
				p.hitches = nil
				return service.List(taken, func(hitch Frame) value.Value { return frameValue(&hitch) })
			})))),
		changing(p.timed(declare("samples", "Takes the sampler's lines since the last call, hottest first, as `{script, path, fn, line, n, ms}`.",
			"for _, row in ipairs(perf.samples()) do log(row.path, row.line, row.ms) end", rows("lines"), reading(func() value.Value {
				defer p.sampled.Empty()
				return service.List(p.sampled.Hottest(nil, keptLines+1), lineValue)
			})))),
		p.timed(declare("parts", "The last frame's time in each named part of a bucket.", "log(perf.parts().physicsPairs)", decl.Field{Name: "parts", Type: decl.Data()},
			reading(func() value.Value { return costsByName(p.ownLast().Parts) }))),
		p.timed(declare("bodies", "The last frame's costliest bodies and assemblies, as `{name, ms}`.", "for _, body in ipairs(perf.bodies(5)) do log(body.name, body.ms) end",
			rows("bodies"), func(given decl.Values) (value.Value, error) {
				bodies := p.ownLast().Bodies
				return service.List(bodies[:min(given.Get("count").Int(), len(bodies))], costValue), nil
			}, count(timing.NamedBodies))),
	}
}

func (p *Profiler) surroundings() []service.Function {
	return []service.Function{
		declare("counts", "How many nodes, draws, particles, rays and so on there were in the last frame.", "log(perf.counts().nodes)", decl.Field{Name: "counts", Type: decl.Data()},
			reading(func() value.Value {
				var counts Counts
				p.count(&counts)
				return countsValue(&counts)
			})),
		declare("mirrorCause", "What last made a script group read the whole scene again, or nil.", "log(perf.mirrorCause())", service.Optional("cause", decl.String()),
			reading(func() value.Value { return service.TextOrNil(p.roll.mirrorCause) })),
		declare("overloaded", "Whether ticks have lately cost more time than they simulate.", "log(perf.overloaded())", decl.Field{Name: "overloaded", Type: decl.Bool()},
			reading(func() value.Value { return value.Bool(p.overloaded()) })),
		p.timed(declare("processes", "What the host, each plugin and each script group costs.",
			"for _, process in ipairs(perf.processes()) do log(process.name, process.cpuMs, process.memoryMB) end", rows("processes"),
			reading(func() value.Value { return service.List(p.Processes(), processValue) }))),
		p.timed(declare("pacing", "What sets the pace of frames: the engine's own work, the frame cap, the GPU, the display or the compositor.", "log(perf.pacing().limitedBy)",
			decl.Field{Name: "pacing", Type: decl.Data()}, reading(func() value.Value { return pacingValue(p.setup.App.Pacing()) }))),
		p.timed(declare("gpu", "The GPU's time in the latest picture that it has timed, as `{total, passes}`, or nil if there is none.",
			"local gpu = perf.gpu()\nif gpu then log(gpu.total) end", service.Optional("gpu", decl.Data()), reading(func() value.Value {
				passes, total := p.GPU()
				if passes == nil {
					return value.Value{}
				}
				return value.Table(number("total", total), value.Named("passes", service.List(passes, costValue)))
			}))),
		p.timed(declare("gpuMs", "The GPU's time in one pass, or in all for `total`. It is nil for a pass that was not timed.", `log(perf.gpuMs("total"))`, service.Optional("ms", decl.Number()),
			func(given decl.Values) (value.Value, error) {
				passes, total := p.GPU()
				if passes != nil {
					passes = append(passes, timing.Cost{Name: "total", Ms: total})
				}
				return costsByName(passes).Get(given.Get("pass").Text()), nil
			}, decl.Field{Name: "pass", Type: decl.String()})),
	}
}
