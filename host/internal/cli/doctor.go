package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/starter"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/window"
)

type doctorCommand struct{}

// examination is one thing that doctor tries.
type examination struct {
	name string
	// optional is set when only windows and pictures need it.
	optional bool
	try      func(*console) (string, error)
}

// Run tries each thing that the engine needs, for real, and prints what it found.
func (doctorCommand) Run(c *console) error {
	fine := true
	for _, exam := range []examination{
		{name: "programs", try: findPrograms},
		{name: "sandbox", try: probeSandbox},
		{name: "engine", try: playStarter},
		{name: "display", try: findDisplay, optional: true},
		{name: "graphics", try: openGraphics, optional: true},
	} {
		verdict := "ok"
		finding, err := exam.try(c)
		if err != nil {
			finding = err.Error()
			verdict = "warn"
			if !exam.optional {
				verdict = "FAIL"
				fine = false
			}
		}
		c.printf("%-4s  %-8s  %s\n", verdict, exam.name, logbook.Printable(finding))
	}
	return failedUnless(fine)
}

func findPrograms(*console) (string, error) {
	names := []string{scripts.Program}
	for _, slot := range project.ShippedSlots() {
		names = append(names, "bulkhead-"+slot)
	}
	var paths []string
	for _, name := range names {
		path, err := supervisor.Locate(name)
		if err != nil {
			return "", err
		}
		paths = append(paths, path)
	}
	return strings.Join(paths, ", "), nil
}

func probeSandbox(c *console) (string, error) {
	program, err := supervisor.Locate(scripts.Program)
	if err != nil {
		return "", err
	}
	output, err := exec.CommandContext(c.ctx, program, "--probe").Output()
	if err != nil {
		return "", err
	}
	var support struct {
		Seccomp  bool
		Landlock int
	}
	switch err := json.Unmarshal(output, &support); {
	case err != nil:
		return "", err
	case !support.Seccomp:
		return "", errors.New("this kernel has no seccomp filters, without which no script is run")
	case support.Landlock == 0:
		return "seccomp; this kernel has no Landlock, which would be a second wall", nil
	default:
		return fmt.Sprintf("seccomp, and Landlock version %d", support.Landlock), nil
	}
}

// playStarter plays a new project, which takes every process, the shared memory and the CPU meter.
func playStarter(c *console) (string, error) {
	const frames = 10
	scratch, err := os.MkdirTemp("", "bulkhead-doctor-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	flags := gameFlags{startFlags: startFlags{projectFlags: projectFlags{Project: filepath.Join(scratch, "game")}}}
	if err := starter.Write(flags.Project); err != nil {
		return "", err
	}
	var report game.Report
	err = flags.play(c, game.Options{Seed: fixedSeed}, func(playing *game.Game) error {
		for range frames {
			playing.Frame(shotFrame)
		}
		if report = playing.Finish(); !report.OK {
			return errors.New("a new project played with errors, which are logged above")
		}
		return nil
	})
	return fmt.Sprintf("a new project played %d frames in %d processes", report.Frames, len(report.Processes)), err
}

func findDisplay(*console) (string, error) {
	if name := os.Getenv("DISPLAY"); name != "" {
		return "DISPLAY is " + name, nil
	}
	return "", errors.New("DISPLAY is not set, so `play` has nowhere to open a window; `run` and `shot` need none")
}

func openGraphics(*console) (string, error) {
	hidden, err := window.Open(window.Options{Title: "doctor", Width: 64, Height: 64, Hidden: true})
	if err != nil {
		return "", err
	}
	defer hidden.Close()
	return hidden.Describe(), nil
}
