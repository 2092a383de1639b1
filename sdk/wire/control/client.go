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
	switch text := strings.ToLower(err.Error()); {
	case strings.Contains(text, "unrecognized remote plugin message"), strings.Contains(text, "failed to read any lines"):
		return errors.New("it did not answer the handshake; a plugin's main must call sdk.Serve before it prints anything")
	case strings.Contains(text, "incompatible api version"):
		return fmt.Errorf("it speaks another protocol than this host's version %d: %w", Version, err)
	default:
		return err
	}
}
