package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Fatal(err)
	}
}

func TestEverySpellingOfAPathReadsTheFileThroughALinkedRoot(t *testing.T) {
	dir := folderWith(t, required)
	write(t, dir, "scripts/é a.lua", "\uFEFFx = 1\r\n")
	link(t, "scripts", filepath.Join(dir, "alias"))
	linked := filepath.Join(t.TempDir(), "game")
	link(t, dir, linked)
	opened := mustOpen(t, linked)
	for _, path := range []string{"scripts/é a.lua", `.\scripts\é a.lua`, "scenes/../scripts//é a.lua", "alias/é a.lua"} {
		if text, err := opened.ReadScript(path); string(text) != "x = 1\r\n" || !opened.Exists(path) {
			t.Errorf("%s: got %q, %v", path, text, err)
		}
	}
}

func TestNoPathLeavesTheProject(t *testing.T) {
	outside := t.TempDir()
	write(t, outside, "other.txt", "other")
	write(t, outside, "game/"+ConfigName, required)
	dir := filepath.Join(outside, "game")
	link(t, "../other.txt", filepath.Join(dir, "file"))
	link(t, outside, filepath.Join(dir, "folder"))
	opened := mustOpen(t, dir)
	for _, path := range []string{filepath.Join(outside, "other.txt"), "../other.txt", `a\..\..\other.txt`, `C:\other.txt`, `\\server\a`, "file", "folder/other.txt"} {
		if _, err := opened.ReadFile(path, 100); !errors.Is(err, ErrOutside) || opened.Exists(path) {
			t.Errorf("%s: got %v, want %v", path, err, ErrOutside)
		}
	}
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	dir := folderWith(t, required)
	write(t, dir, "scripts/player.lua", "")
	write(t, dir, "marked.lua", "\xff\xfex\x00")
	write(t, dir, "unmarked.lua", "\x00x\x00=")
	write(t, dir, "largest.lua", strings.Repeat(" ", MaxScriptBytes))
	write(t, dir, "large.lua", strings.Repeat(" ", MaxScriptBytes+1))
	opened := mustOpen(t, dir)
	for path, want := range map[string]string{
		"scripts/Player.lua": "did you mean `player.lua`",
		"Scripts/player.lua": "did you mean `scripts`",
		"scripts/player":     "did you mean `player.lua`",
		"scripts\test.lua":   "a backslash starts an escape",
		"scripts":            "is a folder",
		"":                   "the path is empty",
		"marked.lua":         "UTF-16",
		"unmarked.lua":       "UTF-16",
		"large.lua":          "over the limit of 8 MB",
	} {
		_, err := opened.ReadScript(path)
		wantError(t, err, want)
	}
	if _, err := opened.ReadScript("large.lua/a"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want %v", err, fs.ErrNotExist)
	}
	if _, err := opened.ReadScript("largest.lua"); err != nil {
		t.Error(err)
	}
}

func TestAWalkIsSortedAndKeepsToTheProjectsOwnFiles(t *testing.T) {
	dir := folderWith(t, required)
	for _, name := range []string{"b/2.lua", "b/1.lua", "a.lua", ".git/HEAD", "b/.swap"} {
		write(t, dir, name, "")
	}
	link(t, ".", filepath.Join(dir, "loop"))
	link(t, "a.lua", filepath.Join(dir, "c.lua"))
	link(t, filepath.Join(folderWith(t, required), ConfigName), filepath.Join(dir, "out"))
	opened := mustOpen(t, dir)
	var got []string
	for name, err := range opened.Walk(".") {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, name)
	}
	if want := []string{"a.lua", "b/1.lua", "b/2.lua", "c.lua", ConfigName}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	var failure error
	for _, err := range opened.Walk("B") {
		failure = err
	}
	wantError(t, failure, "did you mean `b`")
}
