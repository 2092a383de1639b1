package logbook

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable makes text safe for a terminal. Control characters are spelled out,
// and further lines are indented so that none can pass for a log line of its own.
func Printable(text string) string {
	var safe strings.Builder
	for _, letter := range text {
		switch {
		case letter == '\n':
			safe.WriteString("\n    ")
		case letter != '\t' && (unicode.IsControl(letter) || unicode.Is(unicode.Bidi_Control, letter)):
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(letter), "'"))
		default:
			safe.WriteRune(letter)
		}
	}
	return safe.String()
}

// Excerpt makes up to so many bytes of a text printable, and marks it if there was more.
func Excerpt(text string, most int) string {
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return Printable(text)
}

// Headline is [Excerpt] for one row of a list.
func Headline(text string) string {
	const rowBytes = 400
	if first, _, more := strings.Cut(text[:min(len(text), rowBytes)], "\n"); more {
		text = strings.TrimSuffix(first, "\r") + " …"
	}
	return Excerpt(text, rowBytes)
}
