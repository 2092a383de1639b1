package monitor

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

const (
	// shownScripts is how many of a group's costliest scripts are listed, and hoardingScripts how many more for their memory.
	shownScripts    = 8
	hoardingScripts = 3
	barCells        = 5
	// leftColumns is how many columns hold words. The rest are aligned to the right.
	leftColumns = 2
)

// Table returns a row for each process, with a group's scripts beneath it. Times are means a frame.
// Unless the width is 0, it drops its least telling columns to fit that many letters.
func Table(processes []perf.Process, width int) []string {
	rows := [][]string{{"PROCESS", "KIND", "PID", "CPU MS", "WAIT MS", "WORST MS", "MEMORY MB", "ALLOC KB", "OVERRUNS", "RESTARTS"}}
	for _, process := range processes {
		pid := "-"
		if process.PID != 0 {
			pid = strconv.Itoa(process.PID)
		}
		var worst, overruns string
		if process.BudgetMs > 0 {
			worst, overruns = gauge(process.WorstPassMs, process.BudgetMs), strconv.Itoa(process.Overruns)
		}
		rows = append(rows, []string{
			printable(process.Name), printable(string(process.Kind)), pid, fmt.Sprintf("%.3f", process.CPUMs), fmt.Sprintf("%.3f", process.WaitMs),
			worst, gauge(process.MemoryMB, process.MemoryLimitMB), "", overruns, strconv.Itoa(process.Restarts),
		})
		shown := chooseScripts(process.Scripts)
		for _, script := range shown {
			rows = append(rows, []string{
				"  " + printable(script.Path), "", "", fmt.Sprintf("%.3f", script.Ms), "", fmt.Sprintf("%.1f", script.WorstMs),
				ifAny("%.2f", script.KeptKB/1024), ifAny("%.1f", script.AllocatedKB),
			})
		}
		if more := len(process.Scripts) - len(shown); more > 0 {
			rows = append(rows, []string{fmt.Sprintf("  and %d more", more)})
		}
	}
	lines := align(rows)
	for _, heading := range []string{"KIND", "PID", "WAIT MS", "OVERRUNS"} {
		if width == 0 || len(lines[0]) <= width {
			break
		}
		column := slices.Index(rows[0], heading)
		for _, row := range rows[1:] {
			if column < len(row) {
				row[column] = ""
			}
		}
		lines = align(rows)
	}
	return lines
}

// chooseScripts keeps the costliest, and those that keep or allocate the most.
func chooseScripts(scripts []perf.Script) []perf.Script {
	leastShown := func(figure func(perf.Script) float64) float64 {
		figures := make([]float64, len(scripts))
		for index, script := range scripts {
			figures[index] = figure(script)
		}
		slices.Sort(figures)
		return figures[len(figures)-1-hoardingScripts]
	}
	if len(scripts) <= shownScripts {
		return scripts
	}
	kept := leastShown(func(script perf.Script) float64 { return script.KeptKB })
	allocated := leastShown(func(script perf.Script) float64 { return script.AllocatedKB })
	shown := slices.Clone(scripts[:shownScripts])
	for _, script := range scripts[shownScripts:] {
		if script.KeptKB > kept || script.AllocatedKB > allocated {
			shown = append(shown, script)
		}
	}
	return shown
}

func ifAny(format string, amount float64) string {
	if amount == 0 {
		return ""
	}
	return fmt.Sprintf(format, amount)
}

// gauge shows an amount, after a bar of how much of its limit that is, if it has one.
func gauge(amount, limit float64) string {
	if limit <= 0 {
		return ifAny("%.1f", amount)
	}
	full := int(math.Round(min(max(amount/limit, 0), 1) * barCells))
	return fmt.Sprintf("%s%s %.1f/%g", strings.Repeat("█", full), strings.Repeat("░", barCells-full), amount, limit)
}

// align sets rows in columns, and leaves out a column that has only its heading.
func align(rows [][]string) []string {
	lines := make([]string, len(rows))
	for column := range rows[0] {
		width := 0
		for _, row := range rows[1:] {
			if column < len(row) {
				width = max(width, utf8.RuneCountInString(row[column]))
			}
		}
		if width == 0 {
			continue
		}
		if width = max(width, len(rows[0][column])); column < leftColumns {
			width = -width
		}
		for index, row := range rows {
			if column < len(row) {
				lines[index] += fmt.Sprintf("%*s  ", width, row[column])
			}
		}
	}
	for index, line := range lines {
		lines[index] = strings.TrimRight(line, " ")
	}
	return lines
}
