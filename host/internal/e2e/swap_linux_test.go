package e2e_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
)

// banker adds one to the vault and to its node in every frame, and raises if they ever differ.
var banker = map[string]string{
	"project.toml": defaultFiles["project.toml"] + `plugins.vault.use = "./mine"`,
	"scripts/main.lua": `
		function start() log("version", vault.version and vault.version() or 1) end
		function update(node)
			local running, sum = pcall(vault.add, 1)
			if not running then return end
			node.x += 1
			if sum ~= node.x then error("the vault has " .. sum .. " of " .. node.x) end
			if sum % 5 == 0 then log("sum " .. sum) end
		end`,
}

// replaceFile writes a file as a build does, by a rename. That is one change, where a write in place may be seen as two.
func replaceFile(t *testing.T, folder, name, text string, mode os.FileMode) string {
	t.Helper()
	path := filepath.Join(folder, name)
	// A process that forked while the file was open would keep it from being run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path+".new", []byte(text), mode), os.Rename(path+".new", path)); err != nil {
		t.Fatal(err)
	}
	return path
}

func wrapperOf(plugin string) string {
	return "#!/bin/sh\nexec " + filepath.Join(binaries, plugin) + "\n"
}

// operator is a user with a folder of sockets and a configuration that no other test shares.
type operator struct {
	t   *testing.T
	env []string
}

func newOperator(t *testing.T) operator {
	return operator{t, []string{"XDG_RUNTIME_DIR=" + t.TempDir(), "XDG_CONFIG_HOME=" + t.TempDir()}}
}

func (o operator) command(arguments ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(binaries, "bulkhead"), arguments...)
	command.Env, command.Dir = append(os.Environ(), o.env...), o.t.TempDir()
	return command
}

// expect runs bulkhead, and returns all that it printed.
func (o operator) expect(status int, pattern string, arguments ...string) string {
	o.t.Helper()
	command := o.command(arguments...)
	output, _ := command.CombinedOutput() // The status is checked below.
	if command.ProcessState.ExitCode() != status || !regexp.MustCompile(pattern).Match(output) {
		o.t.Fatalf("%q ended with %v, where %d and %q were due:\n%s", arguments, command.ProcessState, status, pattern, output)
	}
	return string(output)
}

func (o operator) vault() slots.Status {
	o.t.Helper()
	var statuses []slots.Status
	if err := json.Unmarshal([]byte(o.expect(0, "vault", "plugin", "list", "--json")), &statuses); err != nil {
		o.t.Fatal(err)
	}
	return statuses[len(statuses)-1]
}

func (o operator) startBanker() (running *host, folder string) {
	folder = newProject(o.t, banker)
	replaceFile(o.t, folder, "mine", wrapperOf("bulkhead-vault"), 0o777)
	running = startHost(o.t, o.env, "run", folder, "--json", "--realtime", "--seconds", "600", "--allow-plugins")
	running.await("sum 5$")
	return running, folder
}

func TestALiveSwapKeepsTheStateAndAFailedOneKeepsThePlugin(t *testing.T) {
	t.Parallel()
	user := newOperator(t)
	user.expect(2, "no game of yours is running", "plugin", "swap", "vault", "bulkhead-vault")
	user.expect(0, `(?s)physics +bulkhead-physics +ready.*space`, "plugin", "list")
	running, folder := user.startBanker()
	first := user.vault()
	for plugin, why := range map[string]string{
		filepath.Join(folder, "absent"):                       "no such file",
		filepath.Join(folder, "project.toml"):                 "not an executable file",
		"bulkhead-absent":                                     "there is no program",
		"bulkhead-fan":                                        "missing a function that scripts may call: vault.add",
		"bulkhead-water":                                      "and so does the plugin in the slot water",
		replaceFile(t, folder, "quiet", "#!/bin/sh\n", 0o777): "not a plugin",
		replaceFile(t, folder, "noise", "\x01\x02", 0o777):    "not a plugin",
		replaceFile(t, folder, "later", "#!/bin/sh\necho \"1|99|unix|$0.sock|grpc\"\nexec sleep 60\n", 0o777): "another protocol version",
	} {
		user.expect(1, "was not swapped.*"+why+".*vault goes on running", "plugin", "swap", "vault", plugin)
	}
	user.expect(1, `no slot "valt".*vault`, "plugin", "swap", "valt", "bulkhead-vault")
	if now := user.vault(); now.PID != first.PID || now.Restarts != 0 {
		t.Fatalf("the slot went from %+v to %+v", first, now)
	}
	for _, slot := range []string{"vault", "physics", "terrain"} {
		user.expect(0, "the slot "+slot+" now runs", "plugin", "swap", slot, "bulkhead-"+slot)
	}
	// A plugin with more functions has the scripts start again, and its records are then too new for the first.
	user.expect(0, "now runs", "plugin", "swap", "vault", "bulkhead-vault2", "--pid", strconv.Itoa(running.command.Process.Pid))
	running.await("version 2$")
	running.await(`sum \d+$`)
	user.expect(1, "reads up to version 1", "plugin", "swap", "vault", "bulkhead-vault")
	if status := running.end(syscall.SIGINT); status != 0 || restartsOf(running, "vault") != 0 {
		t.Fatalf("exit status %d with the report %+v", status, running.report())
	}
	user.expect(2, "no game of yours is running", "plugin", "swap", "vault", "bulkhead-vault")
}

func TestARebuiltPluginIsReloadedAndABadBuildIsSurvived(t *testing.T) {
	t.Parallel()
	user := newOperator(t)
	running, folder := user.startBanker()
	replaceFile(t, folder, "mine", "#!/bin/sh\necho half built\n", 0o777)
	running.await("was not swapped.*not a plugin.*goes on running")
	// The build that was running is the one to be restarted.
	running.signal(user.vault().PID, syscall.SIGKILL)
	running.await("slot vault was lost.*restarting it")
	running.await(`sum \d+$`)
	replaceFile(t, folder, "mine", wrapperOf("bulkhead-frail"), 0o777)
	running.await("switched off")
	running.await("the one before it comes back")
	running.await(`sum \d+$`)
	replaceFile(t, folder, "mine", wrapperOf("bulkhead-vault2"), 0o777)
	running.await("slot vault was reloaded")
	running.await("version 2$")
	running.await(`sum \d+$`)
}

func TestSeveralHostsMustBeToldApart(t *testing.T) {
	t.Parallel()
	user := newOperator(t)
	first, _ := user.startBanker()
	second, _ := user.startBanker()
	pid := strconv.Itoa(second.command.Process.Pid)
	// A game that is slow to answer is listed without its name.
	eventually(t, "both games were named", func() bool {
		return strings.Count(user.expect(2, `2 games are running; choose one with --pid: .*`+pid+` \(`, "plugin", "list"), "(Test)") == 2
	})
	user.expect(0, "vault +vault +running", "plugin", "list", "--pid", pid)
	// A killed host leaves its socket behind.
	first.end(syscall.SIGKILL)
	user.expect(0, "vault +vault +running", "plugin", "list")
}

// openTerminal returns the two sides of a new pseudo-terminal.
func openTerminal(t *testing.T) (keyboard, terminal *os.File) {
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip("there are no terminals here:", err)
	}
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	if err = errors.Join(err, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0)); err == nil {
		terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = keyboard.Close(), terminal.Close() })
	return keyboard, terminal
}

func TestConsentIsAskedForOnceForEachBuildAndKeptOutsideTheProject(t *testing.T) {
	t.Parallel()
	user, folder := newOperator(t), newProject(t, banker)
	replaceFile(t, folder, "mine", wrapperOf("bulkhead-vault"), 0o777)
	answer := func(line string) int {
		keyboard, terminal := openTerminal(t)
		command := user.command("run", folder, "--frames", "1")
		command.Stdin, command.Stderr = terminal, terminal
		if _, err := keyboard.WriteString(line); err != nil {
			t.Fatal(err)
		}
		_ = command.Run() // The status is the result.
		_ = terminal.Close()
		// A terminal passes its text on in its own time, and then ends with an error.
		if shown, _ := io.ReadAll(keyboard); !strings.Contains(string(shown), "native code with all your rights") {
			t.Errorf("the terminal shows %q", shown)
		}
		return command.ProcessState.ExitCode()
	}
	user.expect(0, "vault +./mine +needs consent", "plugin", "list", folder)
	user.expect(2, "you have not allowed it", "run", folder)
	before, _ := filepath.Glob(filepath.Join(folder, "*"))
	if no, yes := answer("\n"), answer("y\n"); no != 2 || yes != 0 {
		t.Fatalf("no gave the exit status %d, and yes %d", no, yes)
	}
	if after, _ := filepath.Glob(filepath.Join(folder, "*")); len(after) != len(before) {
		t.Errorf("the project now holds %q", after)
	}
	user.expect(0, "version 1", "run", folder, "--frames", "1")
	user.expect(0, "vault +./mine +ready", "plugin", "list", folder)
	replaceFile(t, folder, "mine", wrapperOf("bulkhead-vault2"), 0o777)
	user.expect(2, "you have not allowed it", "run", folder)
}
