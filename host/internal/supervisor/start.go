package supervisor

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// controlTimeout bounds the handshake and each request over gRPC.
const controlTimeout = 20 * time.Second

// Spec says which child to start.
type Spec struct {
	// Name is the slot or the script group. Starting one again counts as its restart.
	Name   string
	Kind   Kind
	Binary string
	// Program, if set, is run in place of Binary.
	Program *Program
	// OnTrial leaves the child out of the accounts until Enrol. Its starter must stop it until then.
	OnTrial bool
	// Timeout is how long Await waits; 0 is AnswerTimeout. MemoryMB caps the child's own memory, unless it is 0.
	Timeout  time.Duration
	MemoryMB int
	// Env is all of the child's environment.
	Env []string
	// Desk is a plugin's end of its control.Desk. It stays the caller's to close.
	Desk *os.File
	// Bulk takes the body of each wire.KindPublish and wire.KindKeep that a plugin sends ahead of an answer.
	Bulk func(kind wire.Kind, body *wire.Decoder) error
	// Waiting, if set, is called again and again during Await, with the time waited since it last
	// returned true. The time that it takes is not held against the child.
	Waiting func(time.Duration) bool
}

// Start runs a child and connects to it. The child then awaits its control requests.
func (s *Supervisor) Start(spec Spec) (*Child, error) {
	location := spec.Binary
	if spec.Program != nil {
		spec.Binary, location = spec.Program.Path, spec.Program.location()
	}
	pair, err := shm.NewPair(spec.Name)
	if err != nil {
		return nil, err
	}
	defer func() { pair.Close() }()
	courier, farCourier, err := shm.NewSocketPair()
	if err != nil {
		return nil, err
	}
	defer closeQuietly(farCourier)
	link, err := shm.Open(&pair.Near)
	if err != nil {
		closeQuietly(courier)
		return nil, err
	}
	child := &Child{
		supervisor: s,
		spec:       spec,
		link:       link,
		courier:    courier,
		stderr:     &stderrLog{book: s.book, process: spec.Name},
		command:    exec.Command(location),
		stopped:    make(chan struct{}),
	}
	child.stderr.ended = child.Exited
	child.command.Args[0] = spec.Binary
	child.command.ExtraFiles = control.Descriptors(s.world, farCourier, pair.Far)
	if spec.Desk != nil {
		child.command.ExtraFiles = append(child.command.ExtraFiles, spec.Desk)
	}
	if err := child.connect(); err != nil {
		return nil, fmt.Errorf("starting %s: %w", spec.Binary, child.Fail(err))
	}
	if !spec.OnTrial {
		s.Enrol(child)
	}
	return child, nil
}

// connect starts the process. go-plugin meets it at a socket file, which is
// removed as soon as the connection stands, so that a killed host leaves none.
func (c *Child) connect() error {
	// A socket's path holds 108 bytes, which a folder under $TMPDIR may not leave room for.
	meetingPlace, err := os.MkdirTemp("/tmp", "bulkhead-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(meetingPlace) }()
	c.command.Env = append(append([]string{}, c.spec.Env...), plugin.EnvUnixSocketDir+"="+meetingPlace)
	c.command.SysProcAttr = tiedToHost()
	if c.isDebugged() {
		c.command.Env = append(c.command.Env, control.DebugVariable+"=1")
	}
	c.client = control.NewClient(c.command, c.stderr, controlTimeout)
	started := make(chan error)
	go func() {
		// The kernel kills the child when the thread that forked it ends, so
		// this goroutine keeps that thread for as long as the child lives.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		_, err := c.client.Start()
		started <- err
		<-c.stopped
	}()
	if err := <-started; err != nil {
		return control.ExplainHandshake(err)
	}
	if err := c.capMemory(); err != nil {
		return err
	}
	if c.protocol, err = c.client.Client(); err != nil {
		return err
	}
	connection, err := c.protocol.Dispense(control.PluginName)
	if err != nil {
		return err
	}
	c.connection = connection.(*grpc.ClientConn)
	if c.spec.Kind == KindPlugin {
		c.supervisor.plugins.Store(c, c.PID())
	}
	if err := c.Ping(); err != nil || !c.isDebugged() {
		return err
	}
	return c.awaitDebugger()
}

// Ping makes go-plugin's own round trip over gRPC.
func (c *Child) Ping() error {
	watchdog := time.AfterFunc(controlTimeout, c.kill)
	defer watchdog.Stop()
	return c.protocol.Ping()
}

// Ask makes a control request of a child.
func Ask[Response, Request any](child *Child, method string, request Request) (Response, error) {
	ctx, cancel := context.WithCancel(child.supervisor.ctx)
	defer cancel()
	go child.after(controlTimeout, ctx.Done(), cancel)
	response, err := control.Call[Response](ctx, child.connection, method, request)
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("%w: it did not answer within %s", ErrHung, controlTimeout)
	}
	if err != nil && child.supervisor.Quitting() {
		err = errQuit
	}
	return response, err
}

func closeQuietly(file *os.File) {
	_ = file.Close() // Sockets and /proc files have nothing to flush.
}
