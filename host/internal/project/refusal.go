package project

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Refusal is a fault at a place in one of the project's files.
type Refusal struct {
	File string
	// Line counts from 1. It is 0 for a fault of the whole file.
	Line int
	// Message names the value and what is accepted.
	Message string
}

// Error returns "file:line: message" on one line, with no control characters.
func (r *Refusal) Error() string {
	if r.Line == 0 {
		return printable(fmt.Sprintf("%s: %s", r.File, r.Message))
	}
	return printable(fmt.Sprintf("%s:%d: %s", r.File, r.Line, r.Message))
}

// printable escapes what a terminal would act on rather than show.
func printable(text string) string {
	var shown strings.Builder
	for _, character := range text {
		if strconv.IsPrint(character) {
			shown.WriteRune(character)
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteRune(character), "'"))
		}
	}
	return shown.String()
}

// BackslashAdvice ends the refusal of a path that was typed as on Windows
// inside double quotes, where TOML and JSON read a backslash as an escape.
const BackslashAdvice = "between double quotes a backslash starts an escape, so write paths with /"

// CheckFormat refuses the value of a `format` key that is above the newest
// that this build reads. A loader calls it before it reports any other fault,
// since a newer file may have keys that are unknown here.
func CheckFormat(format value.Value, newest int) error {
	if format.Number() >= float64(newest+1) {
		return fmt.Errorf("`format = %s` is newer than this build, which reads up to format %d; update Bulkhead", format, newest)
	}
	return nil
}
