// Command bulkhead-scripthost runs the Lua of one script group, in a sandbox.
// The host starts it. With --editor it runs the editor's Lua instead.
// With --probe it prints, as JSON, what the kernel offers the sandbox.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/editing"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/group"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/sandbox"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/uplink"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

func main() {
	// control.Serve replaces os.Stderr with a pipe that nobody reads.
	stderr := os.Stderr
	exit := func(err error) {
		if err == nil || errors.Is(err, shm.ErrClosed) {
			os.Exit(0)
		}
		_, _ = fmt.Fprintln(stderr, "bulkhead-scripthost:", err) // There is nowhere else to say it.
		os.Exit(1)
	}
	if slices.Equal(os.Args[1:], []string{"--probe"}) {
		exit(json.NewEncoder(os.Stdout).Encode(sandbox.Probe()))
	}
	if slices.Equal(os.Args[1:], []string{protocol.EditorFlag}) {
		editing.Serve(exit)
	}
	control.Serve(control.Handle(protocol.MethodConfigure, func(config protocol.Config) (protocol.Ready, error) {
		return configure(&config, exit)
	}))
}

// configure confines the process, and only then starts the thread that runs Lua.
func configure(config *protocol.Config, exit func(error)) (protocol.Ready, error) {
	child, err := control.Join()
	if err != nil {
		return protocol.Ready{}, err
	}
	scripts, err := group.New(config, child.World, uplink.New(child.Host, child))
	if err != nil {
		return protocol.Ready{}, err
	}
	if err := sandbox.Confine(sandbox.Limits{MemoryMB: config.MemoryMB}); err != nil {
		return protocol.Ready{}, err
	}
	scripts.LimitMemory()
	thread := make(chan int)
	go func() {
		thread <- group.OwnThread()
		exit(scripts.Serve(child))
	}()
	return protocol.Ready{Thread: <-thread}, nil
}
