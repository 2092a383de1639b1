package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"
)

// ErrNoHost is the error of looking for a host when none is running.
var ErrNoHost = errors.New("no game of yours is running; start one with `bulkhead play` or `bulkhead run --realtime`")

// Call gives a command to the host with a process id, and waits for its result.
func Call[Result, Arguments any](ctx context.Context, pid int, command string, arguments Arguments) (result Result, err error) {
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return result, err
	}
	connection, err := dial(pid)
	if err != nil {
		return result, err
	}
	hangUp := func() { _ = connection.Close() }
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()
	var answer response
	if err = json.NewEncoder(connection).Encode(request{Version, command, encoded}); err == nil {
		err = json.NewDecoder(io.LimitReader(connection, maxResponse)).Decode(&answer)
	}
	if err != nil {
		return result, fmt.Errorf("the host %d did not answer: %w", pid, err)
	}
	if answer.Error != "" {
		return result, Refusal(answer.Error)
	}
	return result, json.Unmarshal(answer.Result, &result)
}

func dial(pid int) (*net.UnixConn, error) {
	place, err := openFolder()
	if err != nil {
		return nil, err
	}
	defer place.close()
	connection, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: place.socketOf(pid), Net: "unix"})
	if err != nil {
		return nil, fmt.Errorf("no game of yours is running as process %d", pid)
	}
	if err := checkPeer(connection); err != nil {
		return nil, errors.Join(err, connection.Close())
	}
	return connection, nil
}

// Hosts returns the user's running hosts, in the order of their process ids.
func Hosts(ctx context.Context) ([]About, error) {
	place, err := openFolder()
	if err != nil {
		return nil, err
	}
	defer place.close()
	var hosts []About
	for _, pid := range place.sweep() {
		// One that is suspended takes the call and says nothing. It still counts, so that another is not taken for the only one.
		soon, cancel := context.WithTimeout(ctx, time.Second)
		about, err := Call[About](soon, pid, commandAbout, Nothing{})
		if about.PID = pid; err == nil || soon.Err() != nil {
			hosts = append(hosts, about)
		}
		cancel()
	}
	return hosts, nil
}

// Find returns pid, or if that is 0 the process id of the user's only running host.
func Find(ctx context.Context, pid int) (int, error) {
	if pid != 0 {
		return pid, nil
	}
	hosts, err := Hosts(ctx)
	switch {
	case err != nil:
		return 0, err
	case len(hosts) == 0:
		return 0, ErrNoHost
	case len(hosts) == 1:
		return hosts[0].PID, nil
	}
	var choices []string
	for _, host := range hosts {
		choices = append(choices, fmt.Sprintf("%d (%s)", host.PID, host.Project))
	}
	return 0, fmt.Errorf("%d games are running; choose one with --pid: %s", len(hosts), strings.Join(choices, ", "))
}
