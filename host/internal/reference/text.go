package reference

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	codeSpan = regexp.MustCompile("`[^`]+`")
	markup   = regexp.MustCompile("[\\\\`*<\\[|@#~&]")
)

// oneLine leaves nothing that could end a comment or a row, or act on a terminal.
func oneLine(text string) string {
	return strings.Map(func(character rune) rune {
		if unicode.IsPrint(character) {
			return character
		}
		return ' '
	}, text)
}

// prose returns one line of Markdown in which only code spans have a meaning.
func prose(text string) string {
	text = strings.TrimSpace(oneLine(text))
	if strings.Contains(text, "``") {
		return markup.ReplaceAllString(text, `\$0`)
	}
	spans := append(codeSpan.FindAllString(text, -1), "")
	var escaped strings.Builder
	for index, plain := range codeSpan.Split(text, -1) {
		escaped.WriteString(markup.ReplaceAllString(plain, `\$0`) + spans[index])
	}
	return escaped.String()
}

// fenced returns the lines of a block of Lua that nothing in it can close.
func fenced(code string) []string {
	fence := strings.Repeat("`", strings.Count(code, "`")+3)
	lines := []string{fence + "lua"}
	for line := range strings.Lines(code) {
		lines = append(lines, strings.TrimRight(oneLine(line), " "))
	}
	return append(lines, fence)
}
