package supervisor

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

// Piped is a child that no frame waits for. It is reached through two pipes, which it has as descriptors
// 3 and 4, and is given neither the world nor an environment. It is safe for concurrent use.
type Piped struct {
	// To is what the child reads, and From what it writes. Both end when it does.
	To, From *os.File

	command *exec.Cmd
	stderr  *stderrLog
	ended   chan struct{}
}

// StartPiped runs a program as such a child. What it prints is logged under a name.
func StartPiped(book *logbook.Book, name, binary string, arguments ...string) (*Piped, error) {
	farIn, to, inErr := os.Pipe()
	from, farOut, outErr := os.Pipe()
	defer closeQuietly(farIn)
	defer closeQuietly(farOut)
	child := &Piped{To: to, From: from, command: exec.Command(binary, arguments...), stderr: &stderrLog{book: book, process: name}, ended: make(chan struct{})}
	child.command.Env, child.command.Stderr, child.command.SysProcAttr = []string{}, child.stderr, tiedToHost()
	child.stderr.ended = child.exited
	child.command.ExtraFiles = []*os.File{farIn, farOut}
	err := errors.Join(inErr, outErr)
	if err == nil {
		started := make(chan error)
		go child.attend(started)
		err = <-started
	}
	if err != nil {
		closeQuietly(to)
		closeQuietly(from)
		return nil, fmt.Errorf("starting %s: %w", binary, err)
	}
	return child, nil
}

// attend keeps the thread that forked the child, which the kernel kills when that ends.
func (p *Piped) attend(started chan<- error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(p.ended)
	err := p.command.Start()
	if started <- err; err == nil {
		_ = p.command.Wait() // ProcessState says how it ended.
		p.stderr.flush(p.command.ProcessState)
	}
}

func (p *Piped) exited() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// PID returns the process id.
func (p *Piped) PID() int {
	return p.command.Process.Pid
}

// CPU returns the time that all its threads have run, or 0 once it has gone.
func (p *Piped) CPU() time.Duration {
	spent, _ := cpuTime(p.PID())
	return spent
}

// Kill ends the child and closes the pipes. It does not wait.
func (p *Piped) Kill() {
	_ = p.command.Process.Kill() // It fails only if the child has gone.
	closeQuietly(p.To)
	closeQuietly(p.From)
}

// Wait returns once the child has ended, with a clause that says how.
func (p *Piped) Wait() error {
	<-p.ended
	if headline, _ := p.stderr.crash(); headline != "" {
		return errors.New("it crashed: " + headline)
	}
	return fmt.Errorf("it ended (%s)", p.command.ProcessState)
}
