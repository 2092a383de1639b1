// Package agones is a room's side of Agones, which runs fleets of game servers on Kubernetes.
// It speaks REST to the sidecar in the room's pod, and to nothing else.
package agones

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"
)

// PortVariable is the environment variable in which Agones gives the sidecar's port.
const PortVariable = "AGONES_SDK_HTTP_PORT"

// callTime is how long the sidecar has to answer one call.
const callTime = 5 * time.Second

// The states of a GameServer that a room acts on.
const (
	stateAllocated = "Allocated"
	stateShutdown  = "Shutdown"
)

// errUnsupported marks an answer that asking again would not change.
var errUnsupported = errors.New("the sidecar does not take this call")

// Sidecar is the Agones process beside a room. Any goroutine may use it.
type Sidecar struct {
	base   string
	client *http.Client
}

// gameServer is the part of Agones' record of a room that the room reads.
type gameServer struct {
	Meta struct {
		Annotations map[string]string `json:"annotations"`
	} `json:"object_meta"`
	Status struct {
		State   string `json:"state"`
		Address string `json:"address"`
		Ports   []struct {
			Port int `json:"port"`
		} `json:"ports"`
	} `json:"status"`
}

// address returns where players reach the room's first port, or is empty while that is not known.
func (g *gameServer) address() string {
	if g.Status.Address == "" || len(g.Status.Ports) == 0 {
		return ""
	}
	return net.JoinHostPort(g.Status.Address, strconv.Itoa(g.Status.Ports[0].Port))
}

// At returns the sidecar on a port of loopback, given as [PortVariable] holds it. It makes no call.
func At(port string) (*Sidecar, error) {
	if port == "" {
		return nil, fmt.Errorf("%s is not set, so there is no Agones sidecar to talk to; Agones sets it in the pod of each GameServer", PortVariable)
	}
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return nil, fmt.Errorf("%s %q is not accepted; it takes a port from 1 to 65535", PortVariable, port)
	}
	// With no proxy and no redirects, a call goes nowhere but to that port.
	client := &http.Client{
		Transport:     &http.Transport{},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return &Sidecar{base: "http://" + net.JoinHostPort("localhost", port), client: client}, nil
}

// open makes a call, and returns the body of a successful answer.
func (s *Sidecar) open(ctx context.Context, method, path string, body []byte) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.base+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	_ = response.Body.Close()
	err = fmt.Errorf("%s %s was answered with status %d", method, path, response.StatusCode)
	if response.StatusCode == http.StatusNotFound || response.StatusCode == http.StatusNotImplemented {
		err = fmt.Errorf("%w: %w", errUnsupported, err)
	}
	return nil, err
}

func (s *Sidecar) call(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	answer, err := s.open(ctx, method, path, body)
	if err != nil {
		return nil, err
	}
	defer func() { _ = answer.Close() }()
	return io.ReadAll(answer)
}

// post makes one of the calls that have no arguments.
func (s *Sidecar) post(ctx context.Context, path string) error {
	_, err := s.call(ctx, http.MethodPost, path, []byte("{}"))
	return err
}

func (s *Sidecar) annotate(ctx context.Context, key, text string) error {
	body, err := json.Marshal(map[string]string{"key": key, "value": text})
	if err == nil {
		_, err = s.call(ctx, http.MethodPut, "/metadata/annotation", body)
	}
	return err
}

func (s *Sidecar) describe(ctx context.Context) (record gameServer, err error) {
	answer, err := s.call(ctx, http.MethodGet, "/gameserver", nil)
	if err != nil {
		return record, err
	}
	err = json.Unmarshal(answer, &record)
	return record, err
}

// watch reports the room's state and then each change to it, and returns why the stream has ended.
func (s *Sidecar) watch(ctx context.Context, changed func(state string)) error {
	// A change while there was no stream is not sent again.
	record, err := s.describe(ctx)
	if err != nil {
		return err
	}
	changed(record.Status.State)
	stream, err := s.open(ctx, http.MethodGet, "/watch/gameserver", nil)
	if err != nil {
		return err
	}
	defer func() { _ = stream.Close() }()
	for lines := json.NewDecoder(stream); ; {
		var line struct {
			Result *gameServer `json:"result"`
		}
		if err := lines.Decode(&line); err != nil {
			return fmt.Errorf("the watch has ended: %w", err)
		}
		if line.Result != nil {
			changed(line.Result.Status.State)
		}
	}
}
