package protocol

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// The commands that concern scripts themselves.
const (
	// CommandSend gives the message Name, with Data, to every script on Node, in any group.
	CommandSend CommandKind = 64 + iota
	// CommandStoreParams records the entries of Data in the params of the script at place Ticket on Node.
	CommandStoreParams
	// CommandAlarm asks for a StageStart in each frame from the game time Data on. Nil takes the request back.
	CommandAlarm
)

// Limits on messages, params and modules.
const (
	// MaxKeyBytes bounds the name of a message, a param or a module.
	MaxKeyBytes = 255
	// MaxMessages and MaxMessageBytes are how much a group may send in a frame.
	MaxMessages     = 10_000
	MaxMessageBytes = 1 << 20
	// MaxParams is how many params a node records for one script, and MaxParamBytes the longest string among them.
	MaxParams     = 256
	MaxParamBytes = 1024
)

// Storable reports whether a node can record a param.
func Storable(name string, held value.Value) bool {
	if len(name) > MaxKeyBytes {
		return false
	}
	switch held.Kind() {
	case value.KindBool:
		return true
	case value.KindNumber:
		return !math.IsNaN(held.Number()) && !math.IsInf(held.Number(), 0)
	case value.KindString:
		return len(held.Text()) <= MaxParamBytes
	case value.KindVector:
		return held.Vector().Sane()
	default:
		return false
	}
}

// Postage counts what a group has sent in a frame. Both sides keep one.
type Postage struct {
	frame           uint64
	messages, bytes int
}

// Pay counts a message, unless that would pass a limit.
func (p *Postage) Pay(frame uint64, name string, payload value.Value) (paid bool) {
	if frame != p.frame {
		*p = Postage{frame: frame}
	}
	bytes := p.bytes + len(name) + weight(payload)
	if p.messages == MaxMessages || bytes > MaxMessageBytes || len(name) > MaxKeyBytes {
		return false
	}
	p.messages++
	p.bytes = bytes
	return true
}

// weight counts 8 bytes for each value, and the bytes of each string.
func weight(held value.Value) int {
	total := 8 + len(held.Text())
	for _, item := range held.Items() {
		total += weight(item)
	}
	for key, item := range held.Entries() {
		total += weight(key) + weight(item)
	}
	return total
}

// ModuleRequest asks for a module. The reply is its ID, its path and its text.
type ModuleRequest struct {
	// User is the ID of the script or module that requires it, and is reloaded with it.
	User uint32
	// Name is as it was given to require.
	Name string
}

// Encode writes the request as a whole message.
func (r *ModuleRequest) Encode(e *wire.Encoder) []byte {
	e.Begin(KindModule).Uint(uint64(r.User))
	e.String(r.Name)
	return e.Bytes()
}

// Decode reads the body of a KindModule.
func (r *ModuleRequest) Decode(d *wire.Decoder) error {
	r.User = d.Uint32()
	r.Name = d.String()
	return d.Finish()
}

// ModuleReply returns the results that answer a ModuleRequest.
func ModuleReply(source Source) []value.Value {
	return []value.Value{value.Number(float64(source.ID)), value.String(source.Path), value.String(source.Text)}
}
