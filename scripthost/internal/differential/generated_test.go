package differential

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the generated programs")
	rounds = flag.Int("rounds", 1, "how many times the usual number of programs to generate")
)

func TestGeneratedProgramsAgreeWithTheReference(t *testing.T) {
	for _, family := range []struct {
		name     string
		count    int
		generate func(dice) string
	}{
		{"language", 500, generateProgram},
		{"patterns", 4000, generatePatternCall},
		{"formats", 4000, generateFormatCall},
		{"packing", 1500, generatePackCall},
		{"ranges", 3000, generateRangeCall},
		{"dates", 300, generateDateCall},
	} {
		t.Run(family.name, func(t *testing.T) {
			programs := make([]program, family.count**rounds)
			for place := range programs {
				source := family.generate(dice{rand.New(rand.NewPCG(*seed, uint64(place)))})
				programs[place] = program{fmt.Sprintf("program %d of seed %d", place, *seed), source}
			}
			compare(t, programs)
		})
	}
}

type dice struct {
	*rand.Rand
}

func (d dice) oneIn(chances int) bool {
	return d.IntN(chances) == 0
}

func (d dice) pick(choices ...string) string {
	return choices[d.IntN(len(choices))]
}

// word picks one of the choices that spaces separate.
func (d dice) word(choices string) string {
	return d.pick(strings.Fields(choices)...)
}

// several joins from least to most parts.
func (d dice) several(least, most int, separator string, part func() string) string {
	parts := make([]string, least+d.IntN(most-least+1))
	for place := range parts {
		parts[place] = part()
	}
	return strings.Join(parts, separator)
}

// position is small, and as likely before a string's start or past its end as inside it.
func (d dice) position() int {
	return d.IntN(21) - 10
}
