// Package flame gathers the sampler's stacks into a profile in pprof's format, which flame graph viewers open.
package flame

import (
	"encoding/binary"
	"io"
	"time"

	"github.com/google/pprof/profile"

	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

// A profile tells so many stacks and lines apart. The time of any more goes to one stack, otherStacks.
const (
	maxStacks   = 1 << 16
	maxLines    = 1 << 16
	otherStacks = "(other)"
)

// Profile is the samples so far. It is not safe for concurrent use.
type Profile struct {
	built     profile.Profile
	began     time.Time
	functions map[perf.Place]*profile.Function
	locations map[perf.Place]*profile.Location
	// stacks is keyed by the IDs of a stack's locations.
	stacks map[string]*profile.Sample
}

// New returns an empty profile of samples that are taken at an interval.
func New(every time.Duration) *Profile {
	return &Profile{
		built: profile.Profile{
			SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}, {Type: "wall", Unit: "nanoseconds"}},
			PeriodType: &profile.ValueType{Type: "wall", Unit: "nanoseconds"}, Period: int64(every),
			// Without a mapping that says so, pprof would look for a program to take the names from.
			Mapping: []*profile.Mapping{{ID: 1, File: "Lua", HasFunctions: true, HasFilenames: true, HasLineNumbers: true}},
		},
		began:     time.Now(),
		functions: map[perf.Place]*profile.Function{}, locations: map[perf.Place]*profile.Location{}, stacks: map[string]*profile.Sample{},
	}
}

// Add counts a sample. Its script group is the root of its stack.
func (p *Profile) Add(sample *perf.Sample) {
	root := p.locate(perf.Place{Function: "group " + sample.Group})
	var stack []*profile.Location
	if len(p.locations) < maxLines {
		for _, place := range sample.Stack {
			stack = append(stack, p.locate(place))
		}
	}
	if len(stack) == 0 || len(p.stacks) >= maxStacks && p.stacks[keyOf(append(stack, root))] == nil {
		stack = []*profile.Location{p.locate(perf.Place{Function: otherStacks})}
	}
	stack = append(stack, root)
	key := keyOf(stack)
	counted := p.stacks[key]
	if counted == nil {
		counted = &profile.Sample{Location: stack, Value: make([]int64, len(p.built.SampleType))}
		p.stacks[key], p.built.Sample = counted, append(p.built.Sample, counted)
	}
	counted.Value[0] += int64(sample.N)
	counted.Value[1] += int64(sample.Spent)
}

func keyOf(stack []*profile.Location) string {
	var key []byte
	for _, location := range stack {
		key = binary.AppendUvarint(key, location.ID)
	}
	return string(key)
}

func (p *Profile) locate(place perf.Place) *profile.Location {
	location := p.locations[place]
	if location == nil {
		line := profile.Line{Function: p.function(place), Line: int64(place.Line)}
		location = &profile.Location{ID: uint64(len(p.locations) + 1), Mapping: p.built.Mapping[0], Line: []profile.Line{line}}
		p.locations[place], p.built.Location = location, append(p.built.Location, location)
	}
	return location
}

// function puts the file in the name, since viewers merge functions of one name and every script has an `update`.
func (p *Profile) function(place perf.Place) *profile.Function {
	place.Line = 0
	function := p.functions[place]
	if function == nil {
		function = &profile.Function{ID: uint64(len(p.functions) + 1), Name: place.Function, Filename: place.Path}
		if place.Path != "" {
			function.Name = perf.ScriptName(place.Path) + "." + place.Function
		}
		p.functions[place], p.built.Function = function, append(p.built.Function, function)
	}
	return function
}

// Write writes the profile, compressed.
func (p *Profile) Write(to io.Writer) error {
	p.built.TimeNanos, p.built.DurationNanos = p.began.UnixNano(), int64(time.Since(p.began))
	return p.built.Write(to)
}
