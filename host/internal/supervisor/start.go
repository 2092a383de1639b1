package supervisor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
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
	// Env is all of the child's environment.
	Env []string
	// Desk is a plugin's end of its control.Desk. It stays the caller's to close.
	Desk *os.File
	// Publish takes the body of each wire.KindPublish that a plugin sends ahead of an answer.
	Publish func(body *wire.Decoder) error
}

// Start runs a child and connects to it. The child then awaits its control requests.
func (s *Supervisor) Start(spec Spec) (*Child, error) {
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
		command:    exec.Command(spec.Binary),
		stopped:    make(chan struct{}),
	}
	child.command.ExtraFiles = control.Descriptors(s.world, farCourier, pair.Far)
	if spec.Desk != nil {
		child.command.ExtraFiles = append(child.command.ExtraFiles, spec.Desk)
	}
	if err := child.connect(); err != nil {
		return nil, fmt.Errorf("starting %s: %w", spec.Binary, child.Fail(err))
	}
	s.enrol(child)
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
	c.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  control.Handshake(),
		VersionedPlugins: control.Protocols(),
		Cmd:              c.command,
		SkipHostEnv:      true,
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		StartTimeout:     controlTimeout,
		Logger:           control.SilentLogger(),
		Stderr:           c.stderr,
		// With its socket file gone, a connection that was closed as idle could not be made again.
		GRPCDialOptions: []grpc.DialOption{grpc.WithIdleTimeout(0)},
	})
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
		return explainHandshake(err)
	}
	if c.protocol, err = c.client.Client(); err != nil {
		return err
	}
	connection, err := c.protocol.Dispense(control.PluginName)
	if err != nil {
		return err
	}
	c.connection = connection.(*grpc.ClientConn)
	return c.Ping()
}

func explainHandshake(err error) error {
	text := err.Error()
	switch {
	case strings.Contains(text, "Unrecognized remote plugin message"):
		return errors.New("it did not answer the handshake; a plugin's main must call sdk.Serve before it prints anything")
	case strings.Contains(strings.ToLower(text), "incompatible api version"):
		return fmt.Errorf("it speaks another protocol than this host's version %d: %w", control.Version, err)
	default:
		return err
	}
}

// Ping makes go-plugin's own round trip over gRPC.
func (c *Child) Ping() error {
	watchdog := time.AfterFunc(controlTimeout, c.kill)
	defer watchdog.Stop()
	return c.protocol.Ping()
}

// Ask makes a control request of a child.
func Ask[Response, Request any](child *Child, method string, request Request) (Response, error) {
	ctx, cancel := context.WithTimeout(child.supervisor.ctx, controlTimeout)
	defer cancel()
	response, err := control.Call[Response](ctx, child.connection, method, request)
	if err != nil && child.supervisor.Quitting() {
		err = ErrQuit
	}
	return response, err
}

func closeQuietly(file *os.File) {
	_ = file.Close() // Sockets and /proc files have nothing to flush.
}
