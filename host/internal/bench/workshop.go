//go:build bench

package main

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
)

// sources holds the benchmarks' scripts and the peers' programs.
//
//go:embed sources
var sources embed.FS

// A workshop is where benchmarks lay out their files and run their programs.
type workshop struct {
	ctx      context.Context
	scratch  string
	binaries string
}

// newFolder makes a folder that holds all the sources, and the given files beside them.
func (w workshop) newFolder(files map[string][]byte) (string, error) {
	folder, err := os.MkdirTemp(w.scratch, "")
	if err != nil {
		return "", err
	}
	flat, err := fs.Sub(sources, "sources")
	if err != nil {
		return "", err
	}
	if err := os.CopyFS(folder, flat); err != nil {
		return "", err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			return "", err
		}
	}
	return folder, nil
}

// output runs a program to its end and returns what it printed.
func (w workshop) output(program string, arguments ...string) ([]byte, error) {
	command := exec.CommandContext(w.ctx, program, arguments...)
	var complaints bytes.Buffer
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%.2000s", command, err, &complaints)
	}
	return output, nil
}

// runPeer runs a program that prints a sample on a line of its own, perhaps among others.
func (w workshop) runPeer(program string, arguments ...string) (sample, error) {
	output, err := w.output(program, arguments...)
	if err != nil {
		return sample{}, err
	}
	for line := range bytes.Lines(output) {
		var found sample
		if json.Unmarshal(line, &found) == nil && found.Milliseconds > 0 {
			return found, nil
		}
	}
	return sample{}, fmt.Errorf("%s printed no time:\n%.2000s", program, output)
}
