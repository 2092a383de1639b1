package cli

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// checkFlag refuses a flag's value in the words that a file's would be refused in.
func checkFlag(name string, given float64, accepted decl.Type) error {
	_, err := accepted.Check(name, value.Number(given))
	return err
}

func checkFrames(frames int) error {
	return checkFlag("--frames", float64(frames), decl.Integer().Within(0, math.MaxInt32))
}

// maxImageSide is the longest side of a picture, in pixels.
const maxImageSide = 16384

// size is a flag of the form 960x540.
type size struct {
	width, height int
}

// UnmarshalText reads the flag.
func (s *size) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.ToLower(string(text)), "x")
	// What is not a number reads as 0, which is refused below.
	s.width, _ = strconv.Atoi(width)
	s.height, _ = strconv.Atoi(height)
	if min(s.width, s.height) < 1 || max(s.width, s.height) > maxImageSide {
		return fmt.Errorf("%q is not accepted; it takes WIDTHxHEIGHT, each from 1 to %d", text, maxImageSide)
	}
	return nil
}

func checkTime(name string, given, least time.Duration) error {
	if given < least {
		return fmt.Errorf("%s %v is not accepted; it takes %v or more", name, given, least)
	}
	return nil
}
