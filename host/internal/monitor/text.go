package monitor

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

const (
	// shownCosts is how many costs one line lists.
	shownCosts = 7
	// tellingShare is the least part of a hitch that is named as a cause of it.
	tellingShare = 0.2
)

// printable keeps a name from a project or a child on one line, and from steering the terminal.
func printable(name string) string {
	return logbook.Printable(strings.NewReplacer("\n", `\n`, "\t", `\t`).Replace(name))
}

// Text returns the whole of a reading, as lines for a terminal of a width, which may be 0 for any.
func (r *Reading) Text(width int) []string {
	lengths := r.FrameMs
	if width > 0 {
		lengths = lengths[max(len(lengths)-width, 0):]
	}
	return append([]string{r.headline(), sparkline(lengths)}, r.details(width)...)
}

func (r *Reading) details(width int) []string {
	lines := []string{Costs("by bucket", r.Buckets)}
	if len(r.GPU) > 0 {
		lines = append(lines, Costs("on the GPU", r.GPU))
	}
	return slices.Concat(lines, []string{""}, Table(r.Processes, width), r.Causes())
}

func (r *Reading) headline() string {
	var sum, worst float64
	for _, length := range r.FrameMs {
		sum, worst = sum+length, max(worst, length)
	}
	line := fmt.Sprintf("frame %d: mean %.2f ms, worst %.2f ms", r.Frame, sum/float64(max(len(r.FrameMs), 1)), worst)
	if r.LimitedBy != "" {
		line += ", limited by " + printable(r.LimitedBy)
	}
	return line
}

// sparkline draws each length against the longest.
func sparkline(lengths []float64) string {
	levels, worst := []rune("▁▂▃▄▅▆▇█"), math.SmallestNonzeroFloat64
	for _, length := range lengths {
		worst = max(worst, length)
	}
	var line []rune
	for _, length := range lengths {
		line = append(line, levels[int(math.Round(max(length/worst, 0)*float64(len(levels)-1)))])
	}
	return string(line)
}

// Costs returns the first few costs on one line, after a label. It leaves out those that would read as 0.
func Costs(label string, costs []timing.Cost) string {
	line := fmt.Sprintf("%-10s", label)
	for _, cost := range costs[:min(len(costs), shownCosts)] {
		if cost.Ms >= 0.0005 {
			line += fmt.Sprintf(" %s %.3f ", printable(cost.Name), cost.Ms)
		}
	}
	return strings.TrimRight(line, " ")
}

// Causes returns the hottest lines and the slowest frames, each after an empty line, if there are any.
func (r *Reading) Causes() []string {
	var lines []string
	if len(r.Lines) > 0 {
		lines = append(lines, "", "hottest lines, in ms a frame")
	}
	for _, line := range r.Lines {
		lines = append(lines, fmt.Sprintf("%9.3f  %s", line.Ms, describePlace(line.Place)))
	}
	if r.Hitches > 0 {
		lines = append(lines, "", fmt.Sprintf("hitches: %d", r.Hitches))
	}
	for index := range r.Slowest {
		lines = append(lines, "  "+describeHitch(&r.Slowest[index]))
	}
	return lines
}

func describePlace(place perf.Place) string {
	text := fmt.Sprintf("%s:%d", place.Path, place.Line)
	if place.Function != "?" {
		text += " in " + place.Function
	}
	return printable(text)
}

func describeHitch(frame *perf.Frame) string {
	return strings.TrimSuffix(fmt.Sprintf("frame %d took %.1f ms: %s", frame.Number, frame.Ms, blameFor(frame)), ": ")
}

// blameFor goes from the bucket down to the finest thing that is known to have taken much of the frame.
func blameFor(frame *perf.Frame) string {
	var causes []string
	blame := func(what string, ms float64) {
		if ms >= tellingShare*frame.Ms {
			causes = append(causes, fmt.Sprintf("%s %.1f", printable(what), ms))
		}
	}
	for _, cost := range slices.Concat(frame.Buckets, frame.Parts, frame.Bodies) {
		blame(cost.Name, cost.Ms)
	}
	for _, script := range frame.Scripts {
		blame(script.Name+".lua", script.Ms)
	}
	for _, call := range frame.Calls {
		blame(call.Call+"()", call.Ms)
	}
	for _, line := range frame.Samples {
		blame(fmt.Sprintf("%s:%d", line.Path, line.Line), line.Ms)
	}
	for _, asset := range frame.Assets {
		blame(asset.Path, asset.Ms)
	}
	return strings.Join(causes, ", ")
}
