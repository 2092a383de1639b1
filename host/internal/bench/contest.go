//go:build bench

package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A contest times the engine's contenders against one peer.
type contest struct {
	// about says what the work is, and what one time is the time of.
	about      string
	peer       contender
	contenders []contender
	// outcome, if it has a name, is a figure that shows that the work was done right.
	outcome outcome
}

type contender struct {
	name    string
	measure func() (sample, error)
	// target is the largest ratio to the peer's time that is accepted.
	target float64
	// limit, in place of a target, is the most milliseconds that are accepted.
	limit float64
	// missing names the package to install, when the contender cannot run without it.
	missing string
	// remark, unless it is nil, gives one more line once every round is over.
	remark func() string
}

type outcome struct {
	name            string
	want, tolerance float64
}

// A sample is what one run of a contender found. Peers print it as JSON.
type sample struct {
	Milliseconds float64 `json:"ms"`
	Outcome      float64 `json:"outcome"`
}

// results holds each contender's samples by its name, one for each round.
type results map[string][]sample

// hold runs every contender once a round. Each round starts with the next one,
// so that none always follows the same other.
func (c contest) hold(rounds int) (results, error) {
	field := slices.DeleteFunc(append([]contender{c.peer}, c.contenders...), func(c contender) bool { return c.missing != "" })
	found := results{}
	for round := range rounds {
		for turn := range field {
			contender := field[(round+turn)%len(field)]
			sample, err := contender.measure()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", contender.name, err)
			}
			found[contender.name] = append(found[contender.name], sample)
		}
	}
	return found, nil
}

func (c contest) describe(found results) string {
	var text strings.Builder
	fmt.Fprintf(&text, "  %s\n", c.about)
	peer := found[c.peer.name]
	if c.peer.missing != "" {
		fmt.Fprintf(&text, "  %s is not installed, so there are no ratios. Install %s.\n", c.peer.name, c.peer.missing)
	} else {
		fmt.Fprintf(&text, "  %-22s %s\n", c.peer.name, describeTime(peer))
		if c.outcome.name != "" {
			fmt.Fprintf(&text, "  %-22s %s %.3f\n", "", c.outcome.name, c.outcome.worst(peer))
		}
	}
	for _, contender := range c.contenders {
		samples := found[contender.name]
		fmt.Fprintf(&text, "  %-22s %s%s%s\n", contender.name, describeTime(samples),
			describeLimit(samples, contender.limit), describeRatio(samples, peer, contender.target))
		if c.outcome.name != "" {
			fmt.Fprintf(&text, "  %-22s %s\n", "", c.outcome.describe(samples))
		}
		if contender.remark != nil {
			fmt.Fprintf(&text, "  %-22s %s\n", "", contender.remark())
		}
	}
	return text.String()
}

func timesOf(samples []sample) []float64 {
	times := make([]float64, len(samples))
	for round, sample := range samples {
		times[round] = sample.Milliseconds
	}
	return times
}

func describeLimit(samples []sample, limit float64) string {
	if limit == 0 {
		return ""
	}
	return fmt.Sprintf(", target %g ms: %s", limit, verdict(median(timesOf(samples)) <= limit))
}

func describeTime(samples []sample) string {
	times := timesOf(samples)
	scale, unit := 1.0, "ms"
	if middle := median(times); middle < 1e-4 {
		scale, unit = 1e6, "ns"
	} else if middle < 1 {
		scale, unit = 1000, "µs"
	}
	return fmt.Sprintf("%.2f %s (%.2f–%.2f)", median(times)*scale, unit, slices.Min(times)*scale, slices.Max(times)*scale)
}

// describeRatio pairs the samples of one round, since a machine's speed drifts between rounds.
func describeRatio(samples, peer []sample, target float64) string {
	if len(peer) == 0 {
		return ""
	}
	ratios := make([]float64, len(samples))
	for round, sample := range samples {
		ratios[round] = sample.Milliseconds / peer[round].Milliseconds
	}
	text := fmt.Sprintf("   %.3f× (%.3f–%.3f)", median(ratios), slices.Min(ratios), slices.Max(ratios))
	if target == 0 {
		return text
	}
	return fmt.Sprintf("%s, target %g×: %s", text, target, verdict(median(ratios) <= target))
}

// worst returns the outcome that is furthest from the one wanted.
func (o outcome) worst(samples []sample) float64 {
	worst := o.want
	for _, sample := range samples {
		if math.IsNaN(sample.Outcome) || math.Abs(sample.Outcome-o.want) > math.Abs(worst-o.want) {
			worst = sample.Outcome
		}
	}
	return worst
}

func (o outcome) describe(samples []sample) string {
	worst := o.worst(samples)
	if o.want == 0 {
		return fmt.Sprintf("%s %.3f, target %g or less: %s", o.name, worst, o.tolerance, verdict(worst <= o.tolerance))
	}
	return fmt.Sprintf("%s %.3f, target %.4g ± %g: %s", o.name, worst, o.want, o.tolerance, verdict(math.Abs(worst-o.want) <= o.tolerance))
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
