package wire

import (
	"errors"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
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
	// KindPublish carries [Notice]s. A plugin sends it to the host ahead of an
	// answer, and waits for an empty KindReply.
	KindPublish
	// KindDeliver carries [Notice]s to a subscriber, and is answered by a KindReply.
	KindDeliver
	// KindCastRays carries [Ray]s, KindSurvey [Brick]s and KindSample one Brick, from one plugin to another.
	KindCastRays
	KindSurvey
	KindSample
	// KindData answers those with [Hit]s, [Filling]s or distances. A KindReply refuses them.
	KindData
	// KindScriptEnded carries a [Script] that has ended, and is answered with a [Reply].
	KindScriptEnded
	// KindCheckpoint has no body. It asks a plugin for its KindKeeps, and is answered with a [Reply].
	KindCheckpoint
	// KindKeep carries [Change]s. A plugin sends it to the host ahead of the answer to a
	// KindCheckpoint or to a tick's KindStep, and waits for an empty KindReply.
	KindKeep
	// KindRestore carries [Record]s to a new process, and is answered with a [Reply].
	KindRestore
	// KindPing has no body, changes nothing, and is answered with an empty [Reply].
	KindPing
	// KindCensus carries [Region]s from one plugin to another, and is answered by a KindData that holds a [Census].
	KindCensus
	// KindStatics carries a [StaticQuery] from one plugin to another, and is answered by a KindData that holds [Statics].
	KindStatics
	// KindFootprints carries nodes from one plugin to another, and is answered by a KindData that holds [Footprint]s.
	KindFootprints
	// KindModelSaved carries the shortest path of a model that has a new version, and is answered with a [Reply].
	KindModelSaved
)

// Call asks for one declared function.
type Call struct {
	Function string
	// Caller is the node whose script made the call, if any.
	Caller    value.Node
	Arguments []value.Value
	// Script made the call, unless the function is read-only.
	Script Script
	// AfterPass marks the second delivery of a call whose reply asked for one.
	AfterPass bool
	// Ended tells the host of runs that ended earlier in the pass, so that plugins hear
	// of a script's end before its successor's first call. It never reaches a plugin.
	Ended []uint32
}

// Encode writes the call as a whole message.
func (c *Call) Encode(e *Encoder) []byte {
	e.Begin(KindCall).String(c.Function)
	PutPlain(e, &c.Caller)
	e.Values(c.Arguments)
	e.Uint(uint64(c.Script))
	e.Bool(c.AfterPass)
	PutSlice(e, c.Ended)
	return e.Bytes()
}

// Decode reads the body of a KindCall.
func (c *Call) Decode(d *Decoder) error {
	c.Function = d.String()
	GetPlain(d, &c.Caller)
	c.Arguments = d.Values()
	c.Script = Script(d.Uint())
	c.AfterPass = d.Bool()
	c.Ended = GetSlice(d, c.Ended)
	return d.FinishKnown()
}

// Reply is the results of a request, or why it was refused.
type Reply struct {
	Results []value.Value
	// Error is empty when the request succeeded.
	Error string
	// Sampling, unless it is nil, comes in place of results.
	Sampling *Sampling

	// The rest is for the host, and only for a call that is not read-only.
	Edits []Edit
	// Repeat asks for the call again after the pass, and Watch for a KindScriptEnded.
	Repeat, Watch bool
}

// Sampling asks a script to make a call again, with the results of one of its
// functions at some points in that function's place.
type Sampling struct {
	Ticket uint32
	Points []geom.Vec3
}

// Error makes a sampling pass wherever a refusal does.
func (s *Sampling) Error() string {
	return "the plugin asked for a function to be sampled, which only a script's own call can do"
}

// NewReply turns the return values of a Go function into a reply.
func NewReply(results []value.Value, err error) Reply {
	if sampling, ok := errors.AsType[*Sampling](err); ok {
		return Reply{Sampling: sampling}
	}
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
	if r.Sampling != nil {
		return nil, r.Sampling
	}
	return r.Results, nil
}

// Encode writes the reply as a whole message.
func (r Reply) Encode(e *Encoder) []byte {
	e.Begin(KindReply).String(r.Error)
	e.Values(r.Results)
	e.Edits(r.Edits)
	e.Bool(r.Repeat)
	e.Bool(r.Watch)
	e.Bool(r.Sampling != nil)
	if r.Sampling != nil {
		e.Uint(uint64(r.Sampling.Ticket))
		PutSlice(e, r.Sampling.Points)
	}
	return e.Bytes()
}

// ParseReply reads a whole message that must be a KindReply.
func ParseReply(message []byte) (Reply, error) {
	kind, decoder := Open(message)
	if kind != KindReply {
		return Reply{}, ErrMalformed
	}
	reply := Reply{Error: decoder.String(), Results: decoder.Values(), Edits: decoder.Edits(), Repeat: decoder.Bool(), Watch: decoder.Bool()}
	if decoder.Bool() {
		reply.Sampling = &Sampling{Ticket: decoder.Uint32(), Points: GetSlice[geom.Vec3](&decoder, nil)}
	}
	return reply, decoder.FinishKnown()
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
	return d.FinishKnown()
}
