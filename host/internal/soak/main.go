// Command soak plays the island for a long time while it kills and freezes the game's children, and then checks
// that nothing was lost and that nothing grew. This process is the host, so a host that dies prints no table.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"text/tabwriter"
	"time"
)

func main() {
	chosen := settings{progress: os.Stderr}
	flag.StringVar(&chosen.island, "island", "configs/island", "the island's folder, which is copied")
	flag.DurationVar(&chosen.length, "time", time.Hour, "how much game time to play")
	flag.DurationVar(&chosen.gap, "gap", 10*time.Second, "the game time between two blows")
	flag.Uint64Var(&chosen.seed, "seed", 1, "seeds the game and the blows")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	checks, err := soak(ctx, chosen)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "soak:", err)
		os.Exit(2)
	}
	if !printTable(os.Stdout, checks) {
		os.Exit(1)
	}
}

// check is one row of the table.
type check struct {
	name   string
	passed bool
	found  string
}

func verdict(name string, passed bool, format string, arguments ...any) check {
	return check{name, passed, fmt.Sprintf(format, arguments...)}
}

// printTable reports whether every check has passed.
func printTable(to io.Writer, checks []check) bool {
	table, passed := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0), true
	for _, row := range checks {
		word := "ok"
		if !row.passed {
			word, passed = "FAILED", false
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", row.name, word, row.found)
	}
	return table.Flush() == nil && passed
}
