// Package remote is the control socket, at which the user's other programs give
// commands to a running host. Only that user can reach it.
//
// A connection carries one request and its response, each a line of JSON:
//
//	{"version": 1, "command": "plugin.swap", "arguments": {"slot": "physics", "plugin": "bulkhead-physics"}}
//	{"result": …} or {"error": "why not"}
//
// A part of the host adds a command with [Handle]. Commands and their fields are only ever added.
package remote

import (
	"encoding/json"
)

// Version is the request format that this build speaks.
const Version = 1

// The limits of one request and of one response, in bytes.
const (
	maxRequest  = 1 << 20
	maxResponse = 64 << 20
)

type request struct {
	Version   int             `json:"version"`
	Command   string          `json:"command"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

type response struct {
	Result json.RawMessage `json:"result,omitempty"`
	Error  string          `json:"error,omitempty"`
}

// Nothing is the arguments or the result of a command that has none.
type Nothing struct{}

// Refusal is the error of a command that reached its host, and failed there.
type Refusal string

// Error gives the host's words.
func (r Refusal) Error() string {
	return string(r)
}

// commandAbout takes Nothing and returns an [About]. It is answered even while a frame is stuck.
const commandAbout = "about"

// About says which host a socket belongs to.
type About struct {
	PID     int    `json:"pid"`
	Project string `json:"project"`
	Folder  string `json:"folder"`
	// Serves says that the host is the server of a room.
	Serves bool `json:"serves,omitempty"`
}
