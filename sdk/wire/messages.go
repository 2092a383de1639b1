package wire

import (
	"errors"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Kind is the first byte of a message.
type Kind uint8

// The messages. Each request gets exactly one answer, on the same link.
// Numbers from 128 are left to the host's private protocols.
const (
	// KindReply answers KindCall, KindAttach and KindSync with a [Reply].
	KindReply Kind = iota + 1
	// KindCall carries a [Call].
	KindCall
	// KindAttach carries an [Attach].
	KindAttach
	// KindSync has no body. It asks a plugin to catch up with the world.
	KindSync
	// KindStep carries a [Step].
	KindStep
	// KindOutcome answers KindStep with an [Outcome].
	KindOutcome
)

// Call asks for one declared function.
type Call struct {
	Function string
	// Caller is the node whose script made the call, if any.
	Caller    value.Node
	Arguments []value.Value
}

// Encode writes the call as a whole message.
func (c *Call) Encode(e *Encoder) []byte {
	e.Begin(KindCall).String(c.Function)
	PutPlain(e, &c.Caller)
	e.Values(c.Arguments)
	return e.Bytes()
}

// Decode reads the body of a KindCall.
func (c *Call) Decode(d *Decoder) error {
	c.Function = d.String()
	GetPlain(d, &c.Caller)
	c.Arguments = d.Values()
	return d.Finish()
}

// Reply is the results of a request, or why it was refused.
type Reply struct {
	Results []value.Value
	// Error is empty when the request succeeded.
	Error string
}

// NewReply turns the return values of a Go function into a reply.
func NewReply(results []value.Value, err error) Reply {
	if err != nil {
		return Reply{Error: err.Error()}
	}
	return Reply{Results: results}
}

// Unpack undoes NewReply.
func (r Reply) Unpack() ([]value.Value, error) {
	if r.Error != "" {
		return nil, errors.New(r.Error)
	}
	return r.Results, nil
}

// Encode writes the reply as a whole message.
func (r Reply) Encode(e *Encoder) []byte {
	e.Begin(KindReply).String(r.Error)
	e.Values(r.Results)
	return e.Bytes()
}

// ParseReply reads a whole message that must be a KindReply.
func ParseReply(message []byte) (Reply, error) {
	kind, decoder := Open(message)
	if kind != KindReply {
		return Reply{}, ErrMalformed
	}
	reply := Reply{Error: decoder.String(), Results: decoder.Values()}
	return reply, decoder.Finish()
}

// Attach tells a child that the host has sent it one end of a new link.
type Attach struct {
	// Slot is the plugin at the other end, for the child to query, replacing
	// any earlier link to it. It is empty when the other end is a client.
	Slot string
}

// Encode writes the request as a whole message.
func (a Attach) Encode(e *Encoder) []byte {
	e.Begin(KindAttach).String(a.Slot)
	return e.Bytes()
}

// Decode reads the body of a KindAttach.
func (a *Attach) Decode(d *Decoder) error {
	a.Slot = d.String()
	return d.Finish()
}
