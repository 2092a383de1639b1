package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

const defaultFrames = 120

type runCommand struct {
	gameFlags
	Frames   *int     `xor:"length" help:"How many frames to play. The default is 120."`
	Seconds  *float64 `xor:"length" help:"How many seconds of game time to play."`
	FPS      float64  `name:"fps" default:"60" help:"Frames for each second of game time."`
	Realtime bool     `help:"Keep pace with the wall clock, and do not run as fast as possible."`
	Bodies   bool     `help:"Time each body, which slows physics, and name the costliest in the JSON report."`
	JSON     bool     `name:"json" help:"Print the report as one JSON document."`
}

// Run plays the frames, or until Ctrl+C, and prints the report.
func (r *runCommand) Run(c *console) error {
	frames, err := r.length()
	if err != nil {
		return err
	}
	return r.play(c, game.Options{Seed: fixedSeed, TimeBodies: r.Bodies}, func(_ *project.Project, playing *game.Game) error {
		began := time.Now()
		for frame := 1; frame <= frames && c.ctx.Err() == nil && !playing.App().Quitting; frame++ {
			playing.Frame(1 / r.FPS)
			if r.Realtime {
				time.Sleep(time.Until(began.Add(time.Duration(float64(frame) / r.FPS * float64(time.Second)))))
			}
		}
		report := playing.Finish()
		if r.JSON {
			return cmp.Or(printJSON(c, report), failedUnless(report.OK))
		}
		printReport(c, &report)
		return failedUnless(report.OK)
	})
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
	buckets := slices.SortedFunc(maps.Keys(report.Buckets), func(a, b string) int {
		return cmp.Compare(report.Buckets[b], report.Buckets[a])
	})
	for index, name := range buckets {
		buckets[index] = fmt.Sprintf("%s %.3f", logbook.Printable(name), report.Buckets[name])
	}
	c.printf("by bucket  %s\n\n", strings.Join(buckets, "  "))
	c.printf("%-16s %-8s %8s %10s %9s %9s\n", "PROCESS", "KIND", "PID", "CPU MS", "PEAK MB", "RESTARTS")
	for _, process := range report.Processes {
		c.printf("%-16s %-8s %8d %10.1f %9.1f %9d\n",
			logbook.Printable(process.Name), process.Kind, process.PID, process.CPUMs, process.PeakMB, process.Restarts)
	}
}

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
