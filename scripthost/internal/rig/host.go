package rig

import (
	"io/fs"
	"slices"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// Answer carries out a call of a declared function.
type Answer func(call *wire.Call) ([]value.Value, error)

// Host stands in for the host and the plugins, and keeps what it is sent.
type Host struct {
	Logs     []protocol.Log
	Overruns []protocol.Overrun
	Stops    []protocol.Stop
	// Modules holds the text of each module, by the name that require is given.
	Modules map[string]string
	// OnCall answers calls to the host. OnQuery answers those that go straight
	// to a plugin; while it is nil there is no link to any.
	OnCall, OnQuery Answer

	paths      []string
	own, child shm.Signals
	encoder    wire.Encoder
}

// Interrupt says that the budget is spent.
func (h *Host) Interrupt() {
	h.own[protocol.SignalInterrupt].Store(1)
}

// Signals returns the words that the script process writes.
func (h *Host) Signals() *shm.Signals {
	return &h.child
}

// PeerSignals returns the words that the host writes.
func (h *Host) PeerSignals() *shm.Signals {
	return &h.own
}

// Query answers a direct call to a plugin.
func (h *Host) Query(_ string, call *wire.Call) ([]value.Value, error) {
	if h.OnQuery == nil {
		return nil, control.ErrNoLink
	}
	return h.OnQuery(call)
}

// RoundTrip answers a request.
func (h *Host) RoundTrip(message []byte) ([]byte, error) {
	var reply wire.Reply
	err := wire.ErrMalformed
	switch kind, body := wire.Open(message); kind {
	case protocol.KindLog:
		var line protocol.Log
		err = line.Decode(&body)
		h.Logs = append(h.Logs, line)
	case protocol.KindOverrun:
		var overrun protocol.Overrun
		err = overrun.Decode(&body)
		h.Overruns = append(h.Overruns, overrun)
		h.own[protocol.SignalInterrupt].Store(0)
	case protocol.KindStop:
		var stop protocol.Stop
		err = stop.Decode(&body)
		h.Stops = append(h.Stops, stop)
	case protocol.KindModule:
		var request protocol.ModuleRequest
		err = request.Decode(&body)
		reply = wire.NewReply(h.module(request.Name))
	case wire.KindCall:
		var call wire.Call
		err = call.Decode(&body)
		reply = wire.NewReply(h.OnCall(&call))
	}
	return reply.Encode(&h.encoder), err
}

func (h *Host) module(name string) ([]value.Value, error) {
	text, found := h.Modules[name]
	if !found {
		return nil, fs.ErrNotExist
	}
	return protocol.ModuleReply(h.source(name+".lua", text)), nil
}

// source gives a file the ID that stays with its path.
func (h *Host) source(path, text string) protocol.Source {
	if !slices.Contains(h.paths, path) {
		h.paths = append(h.paths, path)
	}
	return protocol.Source{ID: uint32(slices.Index(h.paths, path) + 1), Path: path, Text: text}
}
