// Package launch opens a file in one of the user's own programs.
package launch

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Variable is the environment variable that holds the user's command.
const Variable = "BULKHEAD_OPEN"

// Command returns the user's command for a file, given by its absolute path. In each of its words, {file} and
// {line} are replaced; no shell reads it. With no command it is the desktop's, for the kinds of file that a
// project is made of. A project may be a stranger's, and a desktop runs some other kinds in place of showing them.
func Command(template, file string, line int) (*exec.Cmd, error) {
	words := strings.Fields(template)
	if len(words) == 0 {
		shown := strings.Fields(".lua .toml .json .glsl .txt .md .go .csv .png .jpg .jpeg .wav .ogg .glb .gltf")
		if !slices.Contains(shown, strings.ToLower(filepath.Ext(file))) {
			return nil, fmt.Errorf("%s is not a kind of file that the editor hands to the desktop; set %s to the command that is to open it", filepath.Base(file), Variable)
		}
		words = []string{"xdg-open"}
	}
	if !strings.Contains(template, "{file}") {
		words = append(words, "{file}")
	}
	fill := strings.NewReplacer("{file}", file, "{line}", strconv.Itoa(max(line, 1)))
	for index, word := range words {
		words[index] = fill.Replace(word)
	}
	return exec.Command(words[0], words[1:]...), nil
}
