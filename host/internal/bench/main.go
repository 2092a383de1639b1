//go:build bench

// Bench measures the whole engine against its peers, and prints each ratio
// beside its target. `make bench` runs it; docs/performance.md has the method.
//
// A benchmark is one file with a function that returns a [contest], and one
// line in [benchmarks].
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

type benchmark struct {
	name    string
	prepare func(workshop) (contest, error)
}

func benchmarks() []benchmark {
	return []benchmark{
		{"pyramid", pyramid},
		{"movers", movers},
		{"profiling", profiling},
		{"crossing", crossing},
		{"idle", idle},
		{"cubes", cubes},
		{"startup", startup},
		{"walkers", walkers},
		{"sleepers", sleepers},
		{"pile", pile},
		{"meshing", meshing},
		{"digging", digging},
		{"planets", planets},
		{"scatter", scatter},
		{"recovery", recovery},
		{"orbiting", orbiting},
		{"floaters", floaters},
		{"agents", agents},
		{"room", room},
	}
}

func main() {
	binaries := flag.String("bin", "bin", "the folder that holds the engine's binaries")
	rounds := flag.Int("rounds", 5, "how many times each contender runs")
	growing := flag.Bool("growth", false, "run the headline benchmarks beside themselves at ten times the size, in place of their peers")
	drawer := flag.String("draw", "", "be one side of the cubes benchmark, for the project that is named")
	flag.Parse()
	var err error
	switch {
	case *drawer != "":
		err = drawCubes(*drawer, *binaries, flag.Arg(0))
	case *growing:
		err = run(growthBenchmarks(), *binaries, *rounds, flag.Args())
	default:
		err = run(benchmarks(), *binaries, *rounds, flag.Args())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(all []benchmark, binaries string, rounds int, names []string) error {
	if rounds < 1 {
		return fmt.Errorf("-rounds is %d, and must be at least 1", rounds)
	}
	chosen, err := choose(all, names)
	if err != nil {
		return err
	}
	if binaries, err = filepath.Abs(binaries); err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "bulkhead-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	fmt.Printf("Medians of %d rounds on %d cores (%s), with the range in brackets.\n", rounds, runtime.NumCPU(), runtime.GOARCH)
	var failures []error
	for _, benchmark := range chosen {
		fmt.Printf("\n%s\n", benchmark.name)
		if err := benchmark.run(workshop{ctx, folder, binaries}, rounds); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", benchmark.name, err))
		}
	}
	return errors.Join(failures...)
}

func (b benchmark) run(shop workshop, rounds int) error {
	contest, err := b.prepare(shop)
	if err != nil {
		return err
	}
	results, err := contest.hold(rounds)
	if err != nil {
		return err
	}
	fmt.Print(contest.describe(results))
	return nil
}

// choose returns the named benchmarks, or all if none is named.
func choose(all []benchmark, names []string) ([]benchmark, error) {
	var known []string
	for _, benchmark := range all {
		known = append(known, benchmark.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no benchmark %q: choose from %s", name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(all, func(b benchmark) bool { return len(names) > 0 && !slices.Contains(names, b.name) }), nil
}
