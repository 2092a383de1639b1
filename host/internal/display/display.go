// Package display runs a private X server with no screen behind it, for
// drawing on a machine that has no display and for tests that send real keys.
package display

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// startTimeout is how long Xvfb has to name its display.
const startTimeout = 30 * time.Second

// Server is a running Xvfb. It has no socket file and no lock file, and it ends
// with the process that started it, however that process ends.
type Server struct {
	name    string
	command *exec.Cmd
	ended   chan struct{}
}

// Start runs Xvfb with a screen of the given size in pixels, on a display
// number that is free, and returns once it accepts clients.
func Start(width, height int) (*Server, error) {
	if width < 1 || height < 1 {
		return nil, fmt.Errorf("screen size %dx%d: each side must be at least 1 pixel", width, height)
	}
	announced, announce, err := os.Pipe()
	if err != nil {
		return nil, fmt.Errorf("start Xvfb: %w", err)
	}
	defer func() { _ = announced.Close() }()

	// With -displayfd Xvfb takes no lock file, and without the "unix" transport
	// it listens only on an abstract socket, which vanishes with it.
	command := exec.Command("Xvfb", "-displayfd", "3", "-nolisten", "tcp", "-nolisten", "unix",
		"-noreset", "-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	var complaints bytes.Buffer
	command.Stderr = &complaints
	command.ExtraFiles = []*os.File{announce}
	command.SysProcAttr = tiedToParent()
	command.WaitDelay = time.Second

	server := &Server{command: command, ended: make(chan struct{})}
	started := make(chan error)
	go server.run(started)
	err = <-started
	_ = announce.Close()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("drawing without a display needs Xvfb, which is not on PATH: " +
			"install it (Debian and Ubuntu: apt install xvfb libgl1-mesa-dri)")
	}
	if err != nil {
		return nil, fmt.Errorf("start Xvfb: %w", err)
	}

	number, err := readDisplayNumber(announced)
	if err != nil {
		server.Close()
		return nil, fmt.Errorf("start Xvfb: it named no display (%w): %s", err, strings.TrimSpace(complaints.String()))
	}
	server.name = ":" + strconv.Itoa(number)
	return server, nil
}

// run starts the server and waits for it. The kernel ties a child to the thread
// that started it, so that thread is held for as long as the server lives.
func (s *Server) run(started chan<- error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(s.ended)
	err := s.command.Start()
	started <- err
	if err == nil {
		_ = s.command.Wait() // It ends by being killed.
	}
}

func readDisplayNumber(announced *os.File) (int, error) {
	if err := announced.SetReadDeadline(time.Now().Add(startTimeout)); err != nil {
		return 0, err
	}
	line, err := bufio.NewReader(announced).ReadString('\n')
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(line))
}

// Name returns the value for DISPLAY, such as ":1".
func (s *Server) Name() string {
	return s.name
}

// Pid returns the server's process id.
func (s *Server) Pid() int {
	return s.command.Process.Pid
}

// Close ends the server and waits until it has gone. It may be called again.
func (s *Server) Close() {
	_ = s.command.Process.Kill() // It fails only if the server has already ended.
	<-s.ended
}
