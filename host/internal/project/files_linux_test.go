package project

import (
	"path/filepath"
	"syscall"
	"testing"
)

func TestAPipeIsRefusedWithoutWaitingForAWriter(t *testing.T) {
	dir := folderWith(t, required)
	pipe := filepath.Join(dir, "pipe.toml")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	opened := mustOpen(t, dir)
	_, err := opened.ReadScript("pipe.toml")
	wantError(t, err, "is a pipe")
	_, err = opened.ReadScript("pipe.toml/a.lua")
	wantError(t, err, "does not exist")
	_, err = Open(pipe)
	wantError(t, err, "is a pipe")
	for name, err := range opened.Walk("pipe.toml") {
		t.Errorf("the walk gave %q, %v", name, err)
	}
}
