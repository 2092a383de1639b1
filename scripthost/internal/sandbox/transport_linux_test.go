package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/hashicorp/go-plugin"
	"golang.org/x/sys/unix"
	"google.golang.org/grpc"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// bePlugin confines itself from a gRPC handler, as a script process does.
func bePlugin() {
	courier := shm.Inherit(segmentDescriptor)
	control.Serve(
		control.Handle("Confine", func(limits Limits) (control.Empty, error) { return control.Empty{}, Confine(limits) }),
		control.Handle("Attach", func(control.Empty) (control.Empty, error) { return control.Empty{}, attach(courier) }),
		control.Handle("Echo", func(text string) (string, error) { return text, nil }))
}

// attach opens a link that the courier has brought, and echoes one message on it.
func attach(courier *os.File) error {
	files, err := shm.ReceiveFiles(courier, len(shm.End{}.Files()))
	if err != nil {
		return err
	}
	link, err := shm.OpenFiles(files)
	if err != nil {
		return err
	}
	go func() {
		defer link.Close()
		if message, err := link.Receive(); err == nil {
			_ = link.Send(message)
		}
	}()
	return unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, new(unix.Timespec))
}

func must[Result any](t *testing.T) func(Result, error) Result {
	return func(result Result, err error) Result {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
}

type confinedPlugin struct {
	command    *exec.Cmd
	client     *plugin.Client
	connection *grpc.ClientConn
	courier    *os.File
}

func startConfinedPlugin(t *testing.T) confinedPlugin {
	t.Helper()
	near, far, err := shm.NewSocketPair()
	if err != nil {
		t.Fatal(err)
	}
	// The folder of t.TempDir is named for the test, which makes a socket's path too long.
	sockets := must[string](t)(os.MkdirTemp("", "sandbox"))
	command := exec.Command(os.Args[0], asPlugin)
	command.Env = []string{plugin.EnvUnixSocketDir + "=" + sockets}
	command.ExtraFiles = []*os.File{far}
	client := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig: control.Handshake(), VersionedPlugins: control.Protocols(), Logger: control.SilentLogger(),
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC}, Cmd: command, SkipHostEnv: true, Stderr: os.Stderr,
	})
	t.Cleanup(func() {
		client.Kill()
		if err := errors.Join(near.Close(), far.Close(), os.RemoveAll(sockets)); err != nil {
			t.Error(err)
		}
	})
	protocol := must[plugin.ClientProtocol](t)(client.Client())
	connection := must[any](t)(protocol.Dispense(control.PluginName)).(*grpc.ClientConn)
	must[control.Empty](t)(control.Call[control.Empty](t.Context(), connection, "Confine", Limits{MemoryMB: 64}))
	return confinedPlugin{command, client, connection, near}
}

func TestConfinedProcessAnswersRequestsAndStopsWhenAsked(t *testing.T) {
	child := startConfinedPlugin(t)
	// It is larger than a socket's buffer, so both sides have to wait for room.
	text := fmt.Sprintf("%01000000d", 7)
	if got := must[string](t)(control.Call[string](t.Context(), child.connection, "Echo", text)); got != text {
		t.Errorf("got %d bytes back that differ from the %d sent", len(got), len(text))
	}
	child.client.Kill()
	if state := child.command.ProcessState; !state.Success() {
		t.Errorf("it ended with %v", state)
	}
}

func TestConfinedProcessOpensAndServesANewLink(t *testing.T) {
	child := startConfinedPlugin(t)
	pair := must[shm.Pair](t)(shm.NewPair("test"))
	link := must[*shm.Link](t)(shm.Open(&pair.Near))
	defer link.Close()
	err := shm.SendFiles(child.courier, pair.Far.Files()...)
	pair.Close()
	if err != nil {
		t.Fatal(err)
	}
	must[control.Empty](t)(control.Call[control.Empty](t.Context(), child.connection, "Attach", control.Empty{}))
	time.Sleep(10 * time.Millisecond) // It stops spinning, and has to be woken.
	if got := must[[]byte](t)(link.RoundTrip([]byte("ahoy"))); string(got) != "ahoy" {
		t.Errorf("got %q back", got)
	}
}

func TestEveryThreadIsConfined(t *testing.T) {
	process := fmt.Sprintf("/proc/%d/", startConfinedPlugin(t).command.Process.Pid)
	threads := must[[]string](t)(filepath.Glob(process + "task/*/status"))
	if len(threads) < 2 {
		t.Fatalf("found %d threads", len(threads))
	}
	wanted := map[string]string{process + "limits": `Max core file size +0 +0 `}
	for _, thread := range threads {
		wanted[thread] = `NoNewPrivs:\t1\nSeccomp:\t2\n`
	}
	for path, pattern := range wanted {
		if text := must[[]byte](t)(os.ReadFile(path)); !regexp.MustCompile(pattern).Match(text) {
			t.Errorf("%s does not match %q:\n%s", path, pattern, text)
		}
	}
}
