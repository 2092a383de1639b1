package control

import (
	"errors"
	"fmt"
	"os"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// The descriptors that a child is started with.
const (
	worldDescriptor = 3 + iota
	courierDescriptor
	bellDescriptor
	outDescriptor
	inDescriptor
	// Only a plugin has a [Desk].
	deskDescriptor
)

// Descriptors lists a child's extra files in the order that [Join] expects.
// The courier is the socket over which the host sends further descriptors.
func Descriptors(world, courier *os.File, link shm.End) []*os.File {
	return append([]*os.File{world, courier}, link.Files()...)
}

// ErrNoLink says that a query could not reach its plugin directly.
var ErrNoLink = errors.New("no link to the plugin")

// Child is a child process's side of shared memory. One goroutine at a time may use it.
type Child struct {
	World *table.Table
	Host  *shm.Link

	courier *os.File
	slots   map[string]*shm.Link
	encoder wire.Encoder
}

// Join maps what the host gave this process when it started it. Call it once.
func Join() (*Child, error) {
	segment := shm.Inherit(worldDescriptor)
	memory, err := shm.View(segment)
	if err = errors.Join(err, segment.Close()); err != nil {
		return nil, fmt.Errorf("the world: %w", err)
	}
	world, err := table.Of(memory)
	if err != nil {
		return nil, err
	}
	host, err := shm.OpenFiles([]*os.File{shm.Inherit(bellDescriptor), shm.Inherit(outDescriptor), shm.Inherit(inDescriptor)})
	if err != nil {
		return nil, fmt.Errorf("the link to the host: %w", err)
	}
	return &Child{World: world, Host: host, courier: shm.Inherit(courierDescriptor), slots: map[string]*shm.Link{}}, nil
}

// Attach carries out the body of a wire.KindAttach. A link to a plugin is kept
// for Query; a link from a client is returned, for the caller to serve.
func (c *Child) Attach(body *wire.Decoder) (client *shm.Link, err error) {
	var attach wire.Attach
	if err := attach.Decode(body); err != nil {
		return nil, err
	}
	files, err := shm.ReceiveFiles(c.courier, len(shm.End{}.Files()))
	if err != nil {
		return nil, err
	}
	link, err := shm.OpenFiles(files)
	if err != nil || attach.Slot == "" {
		return link, err
	}
	c.detach(attach.Slot)
	c.slots[attach.Slot] = link
	return nil, nil
}

// Query makes a read-only call straight to the plugin in a slot. The error is
// [ErrNoLink] if that plugin was never attached or has died.
func (c *Child) Query(slot string, call *wire.Call) ([]value.Value, error) {
	message, err := c.Exchange(slot, call.Encode(&c.encoder))
	if err != nil {
		return nil, err
	}
	reply, err := wire.ParseReply(message)
	if err != nil {
		c.detach(slot)
		return nil, ErrNoLink
	}
	return reply.Unpack()
}

// Exchange is Query for any request. The answer is valid until the next exchange with that slot.
func (c *Child) Exchange(slot string, request []byte) ([]byte, error) {
	link := c.slots[slot]
	if link == nil {
		return nil, ErrNoLink
	}
	if err := link.Send(request); err != nil {
		return nil, err
	}
	message, err := link.Receive()
	if err != nil {
		c.detach(slot)
		return nil, ErrNoLink
	}
	return message, nil
}

func (c *Child) detach(slot string) {
	if link := c.slots[slot]; link != nil {
		link.Close()
		delete(c.slots, slot)
	}
}
