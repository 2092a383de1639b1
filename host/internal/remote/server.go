package remote

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// patience is how long a client may take to send its request, and to take its response.
	patience = 5 * time.Second
	// maxWaiting is how many commands can be waiting for the end of a frame.
	maxWaiting = 64
)

// Server is one host's control socket. Its commands run on the goroutine that calls Serve.
type Server struct {
	about    About
	folder   folder
	listener *net.UnixListener
	handlers map[string]func(arguments json.RawMessage, reply func(response))
	waiting  chan job
	closed   chan struct{}
	workers  sync.WaitGroup
}

type job struct {
	request
	answer chan response
}

// Listen opens the process's socket, which says this about it, with its id. A process has one.
func Listen(about About) (*Server, error) {
	about.PID = os.Getpid()
	place, err := openFolder()
	if err != nil {
		return nil, err
	}
	place.sweep()
	path := place.socketOf(os.Getpid())
	_ = os.Remove(path) // A host that had this process id before may have left one.
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: path, Net: "unix"})
	if err == nil {
		if err = os.Chmod(path, 0o600); err != nil {
			err = errors.Join(err, listener.Close())
		}
	}
	if err != nil {
		place.close()
		return nil, err
	}
	server := &Server{
		about: about, folder: place, listener: listener,
		handlers: map[string]func(json.RawMessage, func(response)){}, waiting: make(chan job, maxWaiting), closed: make(chan struct{}),
	}
	server.workers.Go(server.accept)
	return server, nil
}

// Close removes the socket, and tells the clients that are waiting.
func (s *Server) Close() {
	close(s.closed)
	_ = s.listener.Close() // This removes the file, and there is nothing more to do if it cannot.
	s.workers.Wait()
	s.folder.close()
}

// Handle adds a command that is answered at once.
func Handle[Arguments, Result any](s *Server, command string, answer func(Arguments) (Result, error)) {
	HandleLater(s, command, func(arguments Arguments, reply func(Result, error)) { reply(answer(arguments)) })
}

// HandleLater adds a command that calls reply once, now or in a later frame.
func HandleLater[Arguments, Result any](s *Server, command string, begin func(arguments Arguments, reply func(Result, error))) {
	s.handlers[command] = func(encoded json.RawMessage, reply func(response)) {
		var arguments Arguments
		if len(encoded) > 0 {
			if err := json.Unmarshal(encoded, &arguments); err != nil {
				reply(response{Error: fmt.Sprintf("the arguments of %s: %v", command, err)})
				return
			}
		}
		begin(arguments, func(result Result, err error) { reply(respond(result, err)) })
	}
}

func respond[Result any](result Result, err error) response {
	var encoded []byte
	if err == nil {
		encoded, err = json.Marshal(result)
	}
	if err != nil {
		return response{Error: err.Error()}
	}
	return response{Result: encoded}
}

// Serve runs the commands that have come. It never waits for one.
func (s *Server) Serve() {
	for range len(s.waiting) {
		next := <-s.waiting
		if handler := s.handlers[next.Command]; handler != nil {
			handler(next.Arguments, func(answer response) { next.answer <- answer })
			continue
		}
		known := strings.Join(slices.Sorted(maps.Keys(s.handlers)), ", ")
		next.answer <- response{Error: fmt.Sprintf("this host has no command %q; it has %s, %s", next.Command, commandAbout, known)}
	}
}

func (s *Server) accept() {
	for {
		connection, err := s.listener.AcceptUnix()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			// The process is out of descriptors, which may pass.
			time.Sleep(100 * time.Millisecond)
			continue
		}
		go s.converse(connection)
	}
}

func (s *Server) converse(connection *net.UnixConn) {
	defer func() { _ = connection.Close() }()
	if checkPeer(connection) != nil || connection.SetReadDeadline(time.Now().Add(patience)) != nil {
		return
	}
	answer := s.answer(connection)
	if connection.SetWriteDeadline(time.Now().Add(patience)) == nil {
		_ = json.NewEncoder(connection).Encode(answer) // A client that has gone needs no answer.
	}
}

func (s *Server) answer(connection io.Reader) response {
	next := job{answer: make(chan response, 1)}
	if err := json.NewDecoder(io.LimitReader(connection, maxRequest)).Decode(&next.request); err != nil {
		return response{Error: fmt.Sprintf("a request is one JSON object of at most %d MB: %v", maxRequest>>20, err)}
	}
	if next.Version < 1 || next.Version > Version {
		return response{Error: fmt.Sprintf("the request has version %d, and this host speaks version %d", next.Version, Version)}
	}
	if next.Command == commandAbout {
		return respond(s.about, nil)
	}
	select {
	case s.waiting <- next:
	default:
		return response{Error: fmt.Sprintf("the host already has %d commands waiting", maxWaiting)}
	}
	select {
	case answer := <-next.answer:
		return answer
	case <-s.closed:
		return response{Error: "the game ended first"}
	}
}
