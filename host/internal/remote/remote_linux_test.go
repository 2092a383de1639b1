package remote

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// privateFolder gives the test a folder of sockets of its own, at a path too long for a socket's.
func privateFolder(t *testing.T) string {
	runtime := filepath.Join(t.TempDir(), strings.Repeat("long", 30))
	if err := os.Mkdir(runtime, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_RUNTIME_DIR", runtime)
	return filepath.Join(runtime, "bulkhead")
}

func serve(t *testing.T) {
	server, err := Listen(About{Project: "Test", Folder: "here"})
	if err != nil {
		t.Fatal(err)
	}
	Handle(server, "double", func(number int) (int, error) { return 2 * number, nil })
	Handle(server, "refuse", func(Nothing) (Nothing, error) { return Nothing{}, errors.New("no") })
	t.Cleanup(server.Close)
	go func() {
		for ; t.Context().Err() == nil; time.Sleep(time.Millisecond) {
			server.Serve()
		}
	}()
}

func TestTheOnlyHostIsFoundAndAnswers(t *testing.T) {
	folder := privateFolder(t)
	if _, err := Find(t.Context(), 0); !errors.Is(err, ErrNoHost) {
		t.Fatalf("with no host: %v", err)
	}
	serve(t)
	pid, err := Find(t.Context(), 0)
	if doubled, callErr := Call[int](t.Context(), pid, "double", 21); err != nil || callErr != nil || doubled != 42 {
		t.Errorf("got %d, %v, %v", doubled, err, callErr)
	}
	if _, err := Call[Nothing](t.Context(), pid, "refuse", Nothing{}); !errors.Is(err, Refusal("no")) {
		t.Errorf("a refusal came as %v", err)
	}
	for _, path := range []string{folder, filepath.Join(folder, fmt.Sprint(pid, extension))} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is open to others: %v, %v", path, info, err)
		}
	}
}

func TestABadRequestIsToldWhy(t *testing.T) {
	privateFolder(t)
	serve(t)
	for line, why := range map[string]string{
		`hello`:                               "one JSON object",
		`{"version": 2, "command": "double"}`: "version 2",
		`{"version": 1, "command": "triple"}`: "it has about, double, refuse",
		`{"version": 1, "command": "double", "arguments": "x"}`: "the arguments of double",
	} {
		connection, err := dial(os.Getpid())
		if err != nil {
			t.Fatal(err)
		}
		_, err = fmt.Fprintln(connection, line)
		answer, readErr := bufio.NewReader(connection).ReadString('\n')
		if err = errors.Join(err, readErr, connection.Close()); err != nil || !strings.Contains(answer, why) {
			t.Errorf("%s gave %q, %v", line, answer, err)
		}
	}
}

func TestAFolderThatIsOpenOrIsALinkIsNotUsed(t *testing.T) {
	for name, prepare := range map[string]func(folder string) error{
		"open": func(folder string) error { return errors.Join(os.Mkdir(folder, 0o700), os.Chmod(folder, 0o755)) },
		"link": func(folder string) error {
			return errors.Join(os.Mkdir(folder+"2", 0o700), os.Symlink(folder+"2", folder))
		},
	} {
		if err := prepare(privateFolder(t)); err != nil {
			t.Fatal(err)
		}
		if server, err := Listen(About{Project: "Test", Folder: "here"}); err == nil {
			server.Close()
			t.Errorf("the %s folder was used", name)
		}
	}
}
