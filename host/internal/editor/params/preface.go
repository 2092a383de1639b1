package params

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// How much a script may put above its params.
const (
	maxButtons    = 32
	maxAboutBytes = 4 << 10
)

var buttonWords = regexp.MustCompile(`^(?:(.*)\s)?([A-Za-z_][A-Za-z0-9_]*)$`)

// Preface is what a script's comments say of it as a whole.
type Preface struct {
	// About joins the lines of --@about.
	About   string
	Buttons []Button
}

// Button is one --@editorButton. Function names a global of the script.
type Button struct {
	Label, Function string
}

func prefaceOf(chunk *syntax.Chunk) (preface Preface) {
	for _, comment := range chunk.Comments {
		directive, isDirective := strings.CutPrefix(comment.Text, "--@")
		if !isDirective {
			continue
		}
		word, rest, _ := strings.Cut(strings.ReplaceAll(directive, "\t", " "), " ")
		switch rest = strings.TrimSpace(rest); {
		case word == "about" && len(preface.About)+len(rest) < maxAboutBytes:
			preface.About = strings.TrimSpace(preface.About + " " + rest)
		case word == "editorButton" && len(preface.Buttons) < maxButtons:
			preface.addButton(rest)
		}
	}
	return preface
}

// addButton takes the last word for the function, and the rest for the label.
func (p *Preface) addButton(words string) {
	match := buttonWords.FindStringSubmatch(words)
	if match == nil {
		return
	}
	button := Button{Label: cmp.Or(strings.Trim(match[1], `" `), match[2]), Function: match[2]}
	if !slices.Contains(p.Buttons, button) {
		p.Buttons = append(p.Buttons, button)
	}
}
