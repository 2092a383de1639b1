package control

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
)

// NewClient returns the parent's side of a child that has yet to be started. The command's Env is all of its environment.
func NewClient(command *exec.Cmd, stderr io.Writer, startTimeout time.Duration) *plugin.Client {
	return plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  Handshake(),
		VersionedPlugins: Protocols(),
		Cmd:              command,
		SkipHostEnv:      true,
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		StartTimeout:     startTimeout,
		Logger:           SilentLogger(),
		Stderr:           stderr,
		// With its socket file gone, a connection that was closed as idle could not be made again.
		GRPCDialOptions: []grpc.DialOption{grpc.WithIdleTimeout(0)},
	})
}

// ExplainHandshake puts the error of starting a client in a plugin author's terms.
func ExplainHandshake(err error) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	switch {
	case strings.Contains(text, "Unrecognized remote plugin message"):
		return errors.New("it did not answer the handshake, so it is not a plugin; a plugin's main must call sdk.Serve before it prints anything")
	case strings.Contains(text, "exec format error"):
		return errors.New("it is not a plugin, nor any program that this machine can run")
	case strings.Contains(text, "plugin exited before we could connect"), strings.Contains(text, "timeout while waiting for plugin to start"):
		return errors.New("it did not answer the handshake, so it is not a plugin")
	case strings.Contains(strings.ToLower(text), "incompatible api version"):
		return fmt.Errorf("it speaks another protocol version than this host's %d: %w", Version, err)
	default:
		return err
	}
}
