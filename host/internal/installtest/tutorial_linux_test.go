package installtest_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// codeBlock matches a fenced block, with the name of its file if the sentence before it ends in one.
var codeBlock = regexp.MustCompile("(?s)(?:`([^`\n]+)`:\n\n)?```(\\w+)\n(.*?)```")

// follow turns a page into a shell script that does all that it says, and returns what it says will be printed.
func follow(t *testing.T, page string) (script string, printed []string) {
	t.Helper()
	// Nobody would close a window.
	script = `bulkhead() { if [ "$1" = play ]; then set -- run; fi; command bulkhead "$@"; }` + "\n"
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		switch file, language, code := block[1], block[2], block[3]; {
		case language == "sh":
			script += code
		case language == "text":
			printed = append(printed, strings.TrimSpace(code))
		case file != "":
			script += fmt.Sprintf("cat >%s <<'END'\n%sEND\n", file, code)
		default:
			t.Errorf("the page does not say where this goes:\n%s", code)
		}
	}
	return script, printed
}

func TestTheTutorialMakesAGameThatAPlayerCanWin(t *testing.T) {
	author, player := newAuthor(t), newAccount(t)
	script, printed := follow(t, read(filepath.Join(repository, "docs/tutorial.md")))
	output := author.run(0, "/bin/sh", "-ec", script)
	wantText(t, output, append(printed, "0 findings")...)
	if strings.Contains(output, "WRN") {
		t.Errorf("there were warnings:\n%s", output)
	}

	launcher := author.path("coin-dash-linux/coin-dash")
	t.Run("with real keys", func(t *testing.T) {
		playing := &account{t, player.home, append(player.env, newDisplay(t))}
		await := playing.start(launcher, "--size", "160x90", "--mute")
		xdotool, err := exec.LookPath("xdotool")
		must(t, err)
		playing.run(0, xdotool, "search", "--sync", "--onlyvisible", "--name", "coin-dash", "windowfocus", "--sync", "%1")
		playing.run(0, xdotool, "keydown", "w")
		await("Coins: 1")
	})
	again := player.run(0, launcher, "run", "--seconds", "21")
	if !regexp.MustCompile(`You got 0, and your best is [1-9]`).MatchString(again) {
		t.Errorf("the best score was not kept:\n%s", again)
	}
}
