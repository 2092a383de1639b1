package sdktest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/hashicorp/go-plugin"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/internal/berth"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// Program is a way to start a plugin, any number of times.
type Program struct {
	path   string
	create func() sdk.Plugin
}

// InProcess runs a plugin in the test's own process, where breakpoints, coverage and
// the race detector see it. Each start calls create for a new one.
func InProcess(create func() sdk.Plugin) Program {
	return Program{create: create}
}

// Binary runs a built plugin as a child process.
func Binary(path string) Program {
	return Program{path: path}
}

// launch starts the plugin, which gets copies of the files. What stop is told says whether the plugin has taken them up.
func (p Program) launch(files []*os.File, stderr io.Writer, timeout time.Duration) (_ control.Connection, stop func(joined bool), _ error) {
	if p.create != nil {
		return p.launchGuest(files, stderr)
	}
	return p.launchChild(files, stderr, timeout)
}

type guest struct {
	sdk.Plugin
	place *berth.Berth
}

func (g guest) Berth() (sdk.Plugin, *berth.Berth) {
	return g.Plugin, g.place
}

func (p Program) launchGuest(files []*os.File, stderr io.Writer) (control.Connection, func(bool), error) {
	near, far, err := shm.NewSocketPair()
	if err != nil {
		return nil, nil, err
	}
	defer closeAll(near, far)
	if err := shm.SendFiles(near, files...); err != nil {
		return nil, nil, err
	}
	copies, err := shm.ReceiveFiles(far, len(files))
	if err != nil {
		return nil, nil, err
	}
	var local control.Local
	sdk.Serve(guest{p.create(), &berth.Berth{Files: copies, Stderr: stderr, Serve: func(methods ...control.Method) { local = methods }}})
	return local, func(joined bool) {
		if !joined {
			closeAll(copies...)
		}
	}, nil
}

func (p Program) launchChild(files []*os.File, stderr io.Writer, timeout time.Duration) (control.Connection, func(bool), error) {
	// A socket's path holds 108 bytes, which a folder under $TMPDIR may not leave room for.
	meetingPlace, err := os.MkdirTemp("/tmp", "bulkhead-")
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = os.RemoveAll(meetingPlace) }()
	command := exec.Command(p.path)
	command.ExtraFiles, command.SysProcAttr = files, tiedToParent()
	command.Env = append(os.Environ(), plugin.EnvUnixSocketDir+"="+meetingPlace)
	client := control.NewClient(command, stderr, timeout)
	started, stopped := make(chan error), make(chan struct{})
	go func() {
		// The kernel kills the child when the thread that forked it ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		_, err := client.Start()
		started <- err
		<-stopped
	}()
	err = control.ExplainHandshake(<-started)
	stop := func(bool) {
		if command.Process != nil && !client.Exited() {
			killGroup(command.Process.Pid)
		}
		client.Kill()
		close(stopped)
	}
	var connection control.Connection
	if err == nil {
		connection, err = dispense(client)
	}
	if err != nil {
		stop(false)
		return nil, nil, fmt.Errorf("starting %s: %w", p.path, err)
	}
	return connection, stop, nil
}

func dispense(client *plugin.Client) (control.Connection, error) {
	protocol, err := client.Client()
	if err != nil {
		return nil, err
	}
	dispensed, err := protocol.Dispense(control.PluginName)
	connection, fits := dispensed.(control.Connection)
	if !fits {
		return nil, errors.Join(err, errors.New("it offers no gRPC service"))
	}
	// gRPC dials when it is first used, and the socket is about to go.
	return connection, protocol.Ping()
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // Sockets and segments have nothing to flush.
	}
}
