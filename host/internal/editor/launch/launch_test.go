package launch

import (
	"slices"
	"testing"
)

func TestFileNameStaysOneArgument(t *testing.T) {
	const file = "/game/a b; {line} $(c).lua"
	for template, want := range map[string][]string{
		"":                          {"xdg-open", file},
		"edit +{line}":              {"edit", "+7", file},
		"code --goto {file}:{line}": {"code", "--goto", file + ":7"},
	} {
		if command, err := Command(template, file, 7); err != nil || !slices.Equal(command.Args, want) {
			t.Errorf("%q: got %v, %v; want %q", template, command, err, want)
		}
	}
}

func TestDesktopIsNotHandedAFileThatItWouldRun(t *testing.T) {
	if _, err := Command("", "/game/setup.desktop", 0); err == nil {
		t.Error("it was accepted")
	}
}
