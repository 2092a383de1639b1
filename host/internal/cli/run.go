package cli

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/monitor"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

const defaultFrames = 120

type runCommand struct {
	gameFlags
	Frames   *int     `xor:"length" help:"How many frames to play. The default is 120, or all of a replay."`
	Seconds  *float64 `xor:"length" help:"How many seconds of game time to play."`
	FPS      float64  `name:"fps" default:"60" help:"Frames for each second of game time."`
	Realtime bool     `help:"Keep pace with the wall clock, and do not run as fast as possible."`
	Bodies   bool     `help:"Time each body, which slows physics, and name the costliest in the JSON report."`
	Alloc    bool     `help:"Report how much memory each script allocates in a frame, and how much it keeps at the end."`
	JSON     bool     `name:"json" help:"Print the report as one JSON document."`
}

// Run plays the frames, or until Ctrl+C, and prints the report.
func (r *runCommand) Run(c *console) error {
	if r.Replay != "" && r.Seconds != nil {
		return errors.New("--seconds is not accepted with --replay, whose frames have their own lengths; use --frames")
	}
	frames, err := r.length()
	if err != nil {
		return err
	}
	return r.play(c, game.Options{Seed: fixedSeed, TimeBodies: r.Bodies}, func(playing *game.Game) error {
		if r.Frames == nil && r.Seconds == nil {
			frames = replayedFrames(playing, frames)
		}
		return r.report(c, playing, frames, func(report game.Report) any { return report })
	})
}

// report plays the frames and prints how they went. As JSON, that is what document makes of the game's report.
func (r *runCommand) report(c *console, playing *game.Game, frames int, document func(game.Report) any) error {
	if r.Alloc {
		defer playing.Perf().Watch(perf.Watch{Allocations: true})()
	}
	if r.JSON {
		r.playFrames(c, playing, frames)
		report := playing.Finish()
		return cmp.Or(printJSON(c, document(report)), failedUnless(report.OK))
	}
	var wanted perf.Watch
	if r.Profile != "" {
		wanted.SampleEvery = perf.DefaultSampleEvery
	}
	watching := monitor.Open(playing.Perf(), wanted)
	defer watching.Close()
	r.playFrames(c, playing, frames)
	reading, report := watching.Read(), playing.Finish()
	printReport(c, &report)
	c.printLines(reading.Causes())
	return failedUnless(report.OK)
}

func (r *runCommand) playFrames(c *console, playing *game.Game, frames int) {
	began := time.Now()
	meter := progress{to: c.notes, frames: frames, began: began, told: began}
	var played float64
	for frame := 1; frame <= frames && c.ctx.Err() == nil && !playing.Over(); frame++ {
		seconds := frameSeconds(playing, 1/r.FPS)
		playing.Frame(seconds)
		played += seconds
		if r.Realtime {
			time.Sleep(time.Until(began.Add(time.Duration(played * float64(time.Second)))))
		} else {
			meter.reached(frame, time.Now())
		}
	}
	if r.Alloc && c.ctx.Err() == nil {
		playing.WeighScripts()
	}
}

func (r *runCommand) length() (int, error) {
	err := checkFlag("--fps", r.FPS, decl.Number().Within(1, 10_000))
	switch {
	case r.Frames != nil:
		return *r.Frames, errors.Join(err, checkFrames(*r.Frames))
	case r.Seconds != nil:
		return int(math.Round(*r.Seconds * r.FPS)), errors.Join(err, checkFlag("--seconds", *r.Seconds, decl.Number().Within(0, 1e7)))
	default:
		return defaultFrames, err
	}
}

func printReport(c *console, report *game.Report) {
	c.printf("%s, %s, %s; world hash %s\n",
		plural(report.Frames, "frame"), plural(report.Errors, "error"), plural(report.Warnings, "warning"), report.Hash)
	spread := report.Timing
	c.printf("frame ms   mean %.3f  p50 %.3f  p95 %.3f  p99 %.3f  worst %.3f\n", spread.Mean, spread.P50, spread.P95, spread.P99, spread.Worst)
	var buckets []timing.Cost
	for _, name := range slices.Sorted(maps.Keys(report.Buckets)) {
		buckets = append(buckets, timing.Cost{Name: name, Ms: report.Buckets[name]})
	}
	timing.Rank(buckets)
	c.printf("%s\n\n", monitor.Costs("by bucket", buckets))
	c.printLines(monitor.Table(report.PerFrame, 0))
}
