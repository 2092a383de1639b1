// Package agonestest is a stand-in for the Agones sidecar, on loopback, for tests.
package agonestest

import (
	"encoding/json"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"time"
)

// storingTime is how long an annotation takes to show, since Agones too stores them later than it answers.
const storingTime = 20 * time.Millisecond

// Sidecar records the calls of one room, and plays the rest of Agones.
type Sidecar struct {
	server *httptest.Server

	lock sync.Mutex
	// down has every call fail, as while the sidecar starts.
	down         bool
	state        string
	gamePort     int
	calls        map[string]int
	annotations  map[string]string
	whenReadyWas map[string]string
}

// Start starts a sidecar that fails every call until [Sidecar.Open].
func Start(t testing.TB) *Sidecar {
	made := &Sidecar{down: true, state: "Scheduled", calls: map[string]int{}, annotations: map[string]string{}}
	made.server = httptest.NewServer(http.HandlerFunc(made.answer))
	t.Cleanup(func() {
		made.server.CloseClientConnections()
		made.server.Close()
	})
	return made
}

// Port returns the value for AGONES_SDK_HTTP_PORT.
func (s *Sidecar) Port() string {
	return strconv.Itoa(s.server.Listener.Addr().(*net.TCPAddr).Port)
}

// Open has the sidecar answer, and say that players reach the room at a port of loopback.
func (s *Sidecar) Open(gamePort int) {
	s.locked(func() { s.down, s.gamePort = false, gamePort })
}

// SetState changes the GameServer's state, as an allocation does.
func (s *Sidecar) SetState(state string) {
	s.locked(func() { s.state = state })
}

// State returns the GameServer's state.
func (s *Sidecar) State() (state string) {
	s.locked(func() { state = s.state })
	return state
}

// Calls returns how often a call such as "POST /health" has been made. Those that failed count as "refused".
func (s *Sidecar) Calls(call string) (count int) {
	s.locked(func() { count = s.calls[call] })
	return count
}

// Published returns an annotation as an allocator would have found it at the moment that the room became ready.
func (s *Sidecar) Published(key string) (text string) {
	s.locked(func() { text = s.whenReadyWas[key] })
	return text
}

// HangUp breaks every connection, the watch among them.
func (s *Sidecar) HangUp() {
	s.server.CloseClientConnections()
}

func (s *Sidecar) locked(work func()) {
	s.lock.Lock()
	defer s.lock.Unlock()
	work()
}

func (s *Sidecar) answer(to http.ResponseWriter, request *http.Request) {
	call := request.Method + " " + request.URL.Path
	body, _ := io.ReadAll(request.Body)
	status, reply := http.StatusOK, []byte("{}")
	s.locked(func() {
		if s.down || request.Method != http.MethodGet && !json.Valid(body) {
			call = "refused"
		}
		s.calls[call]++
		switch call {
		case "POST /ready":
			s.state, s.whenReadyWas = "Ready", maps.Clone(s.annotations)
		case "POST /shutdown":
			s.state = "Shutdown"
		case "PUT /metadata/annotation":
			var pair struct{ Key, Value string }
			_ = json.Unmarshal(body, &pair)
			time.AfterFunc(storingTime, func() { s.locked(func() { s.annotations["agones.dev/sdk-"+pair.Key] = pair.Value }) })
		case "GET /gameserver":
			reply = s.record()
		case "POST /health", "GET /watch/gameserver":
		case "refused":
			status = http.StatusServiceUnavailable
		default:
			status = http.StatusNotFound
		}
	})
	to.WriteHeader(status)
	if call == "GET /watch/gameserver" {
		s.stream(to, request)
		return
	}
	_, _ = to.Write(reply)
}

func (s *Sidecar) stream(to http.ResponseWriter, request *http.Request) {
	for sent := ""; request.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
		var line string
		s.locked(func() { line = `{"result":` + string(s.record()) + "}\n" })
		if line != sent {
			sent = line
			_, _ = io.WriteString(to, line)
			_ = http.NewResponseController(to).Flush()
		}
	}
}

func (s *Sidecar) record() []byte {
	type object = map[string]any
	encoded, _ := json.Marshal(object{
		"object_meta": object{"name": "stand-in", "annotations": s.annotations},
		"status":      object{"state": s.state, "address": "127.0.0.1", "ports": []object{{"name": "default", "port": s.gamePort}}},
	})
	return encoded
}
