package supervisor

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

const (
	// AnswerTimeout is how long a child may take over a request that runs no
	// script before it counts as hung.
	AnswerTimeout = 10 * time.Second
	// lateAfter is how long a frame waits before the window is kept alive.
	// Sooner, and drawing would take a core from a child that is only busy.
	lateAfter = 50 * time.Millisecond
	// quitAfter is how long a game that is being closed waits for one answer. Sooner, and a
	// child that is only busy would lose its frame and its scripts' farewells.
	quitAfter = time.Second
	// pollTime is how often a wait for an answer looks at the clock.
	pollTime = 10 * time.Millisecond
)

// ErrHung is what the error of a child that ran out of time wraps.
var ErrHung = errors.New("it hung")

// Child is one running process.
type Child struct {
	supervisor *Supervisor
	spec       Spec
	command    *exec.Cmd
	client     *plugin.Client
	protocol   plugin.ClientProtocol
	connection *grpc.ClientConn
	stderr     *stderrLog
	stopped    chan struct{}

	link    *shm.Link
	courier *os.File
	encoder wire.Encoder
	usage   Usage
	// asked is when the present exchange began.
	asked time.Time
	// blocked is how long the host has waited for it, in all.
	blocked time.Duration
	// awaited is set from Post until Await returns.
	awaited, failed bool
}

// PID returns the process id.
func (c *Child) PID() int {
	return c.command.Process.Pid
}

// Link returns the child's mailbox. It is gone once the child is stopped.
func (c *Child) Link() *shm.Link {
	return c.link
}

// Exited reports whether the process has ended.
func (c *Child) Exited() bool {
	return c.client.Exited()
}

// Post begins an exchange with a request.
func (c *Child) Post(message []byte) error {
	c.asked, c.awaited = time.Now(), true
	return c.link.Send(message)
}

// Asked reports whether the host has yet to Await the answer to a Post.
func (c *Child) Asked() bool {
	return c.awaited
}

// Waited returns the time since Post.
func (c *Child) Waited() time.Duration {
	return time.Since(c.asked)
}

// Poll waits up to a timeout for the child's next message, and returns nil if none came.
func (c *Child) Poll(timeout time.Duration) ([]byte, error) {
	before := c.Waited()
	shm.Wait(timeout, c.link)
	waited := c.Waited()
	c.blocked += waited - before
	if waited > lateAfter {
		if waited > quitAfter && c.supervisor.Quitting() {
			c.supervisor.gaveUp.Store(true)
			return nil, errQuit
		}
		if !c.link.Ready() {
			// A child that is about to die of its memory cap is late first.
			c.sample()
		}
		if c.supervisor.WhileLate != nil {
			c.supervisor.WhileLate()
		}
	}
	if !c.link.Ready() {
		return nil, nil
	}
	message, err := c.link.Take()
	if err == nil && len(message) == 0 {
		err = wire.ErrMalformed
	}
	return message, err
}

// Await waits for the answer to Post.
func (c *Child) Await() ([]byte, error) {
	defer func() { c.awaited = false }()
	timeout := cmp.Or(c.spec.Timeout, AnswerTimeout)
	// Time is counted by waits, so a host that was itself suspended blames nobody.
	for waited, attended := time.Duration(0), time.Duration(0); waited < timeout; {
		began := time.Now()
		message, err := c.Poll(pollTime)
		if message != nil && c.spec.Bulk != nil && (wire.Kind(message[0]) == wire.KindPublish || wire.Kind(message[0]) == wire.KindKeep) {
			message, err = nil, c.acceptBulk(message)
		}
		if message != nil || err != nil {
			return message, err
		}
		if c.Waited() > lateAfter && c.Held() {
			continue
		}
		waited += min(time.Since(began), timeout/10)
		if c.spec.Waiting != nil && c.spec.Waiting(waited-attended) {
			attended = waited
		}
	}
	return nil, fmt.Errorf("%w: it did not answer within %s", ErrHung, timeout)
}

func (c *Child) acceptBulk(message []byte) error {
	kind, body := wire.Open(message)
	if err := c.spec.Bulk(kind, &body); err != nil {
		return err
	}
	return c.link.Send(wire.Reply{}.Encode(&c.encoder))
}

// Request makes an exchange whose answer is a wire.Reply. The error is the
// child's failure; a refusal is in the reply.
func (c *Child) Request(message []byte) (wire.Reply, error) {
	if err := c.Post(message); err != nil {
		return wire.Reply{}, err
	}
	answer, err := c.Await()
	if err != nil {
		return wire.Reply{}, err
	}
	return wire.ParseReply(answer)
}

// Connect gives a client its own link to the plugin in a slot, for queries. If
// it fails it also returns the child that is at fault, if one is.
func Connect(client, server *Child) (*Child, error) {
	pair, culprit, err := Offer(server, client.spec.Name)
	if err != nil {
		return culprit, err
	}
	defer pair.Close()
	if err := client.attach(pair.Near, server.spec.Name); err != nil {
		return client, err
	}
	return nil, nil
}

// Offer is the first half of Connect. It returns a pair whose Far end the plugin serves, for the caller to close.
func Offer(server *Child, client string) (*shm.Pair, *Child, error) {
	pair, err := shm.NewPair(client + "-" + server.spec.Name)
	if err != nil {
		return nil, nil, err
	}
	// The plugin claims its lane first, so that the client never could.
	if err := server.attach(pair.Far, ""); err != nil {
		pair.Close()
		return nil, server, err
	}
	return &pair, nil, nil
}

func (c *Child) attach(end shm.End, slot string) error {
	if err := shm.SendFiles(c.courier, end.Files()...); errors.Is(err, syscall.EPIPE) {
		return shm.ErrClosed
	} else if err != nil {
		return err
	}
	reply, err := c.Request(wire.Attach{Slot: slot}.Encode(&c.encoder))
	if err == nil && reply.Error != "" {
		return fmt.Errorf("it refused a link: %s", value.String(reply.Error))
	}
	return err
}

// Stop kills the child and waits until it is gone. Calling it again does nothing.
func (c *Child) Stop() {
	select {
	case <-c.stopped:
		return
	default:
	}
	if c.command.Process != nil {
		c.sample()
		// go-plugin's own Kill first asks nicely, with no deadline.
		c.kill()
		c.client.Kill()
		if state := c.command.ProcessState; state != nil {
			c.usage.CPU = state.UserTime() + state.SystemTime()
		}
	}
	c.supervisor.plugins.Delete(c)
	c.stderr.flush(c.command.ProcessState)
	c.link.Close()
	closeQuietly(c.courier)
	close(c.stopped)
}

func (c *Child) sample() {
	if c.Exited() {
		return
	}
	if usage, err := measure(c.PID()); err == nil {
		c.usage = Usage{usage.CPU, max(usage.PeakBytes, c.usage.PeakBytes)}
	}
}
