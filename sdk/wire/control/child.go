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
	// Relink, if set, replaces a link to a plugin that has died, so that a query waits for its successor.
	Relink func(slot string) (*shm.Link, error)

	memory  []byte
	courier *os.File
	slots   map[string]*shm.Link
	// vacant holds the slots for which Relink has failed, until the host attaches one.
	vacant  map[string]bool
	encoder wire.Encoder
}

// Inherited adopts the [Descriptors] that this process was started with, and for a plugin its desk. Call it once.
func Inherited(desk bool) []*os.File {
	var files []*os.File
	for descriptor := worldDescriptor; descriptor < deskDescriptor || desk && descriptor == deskDescriptor; descriptor++ {
		files = append(files, shm.Inherit(descriptor))
	}
	return files
}

// Join maps what the host gave this process when it started it. Call it once.
func Join() (*Child, error) {
	return JoinFiles(Inherited(false))
}

// JoinFiles is Join for [Descriptors] that came some other way. It takes them for its own.
func JoinFiles(files []*os.File) (*Child, error) {
	file := func(descriptor int) *os.File { return files[descriptor-worldDescriptor] }
	segment := file(worldDescriptor)
	memory, err := shm.View(segment)
	if err = errors.Join(err, segment.Close()); err != nil {
		return nil, fmt.Errorf("the world: %w", err)
	}
	world, err := table.Of(memory)
	if err != nil {
		return nil, err
	}
	host, err := shm.OpenFiles([]*os.File{file(bellDescriptor), file(outDescriptor), file(inDescriptor)})
	if err != nil {
		return nil, fmt.Errorf("the link to the host: %w", err)
	}
	return &Child{World: world, Host: host, memory: memory, courier: file(courierDescriptor), slots: map[string]*shm.Link{}, vacant: map[string]bool{}}, nil
}

// Close releases everything, in a process that is to go on without it.
func (c *Child) Close() {
	for slot := range c.slots {
		c.detach(slot)
	}
	c.Host.Close()
	_ = c.courier.Close() // A socket has nothing to flush.
	shm.Unmap(c.memory)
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
	delete(c.vacant, attach.Slot)
	return nil, nil
}

// Query makes a read-only call straight to the plugin in a slot. The error is
// [ErrNoLink] if that plugin was never attached or has died, and Relink gives no other.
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
	// The first link may have been dead already, and the second lost to this request by chance.
	const attempts = 3
	for range attempts {
		link := c.linkTo(slot)
		if link == nil {
			break
		}
		if err := link.Send(request); err != nil {
			return nil, err
		}
		if message, err := link.Receive(); err == nil {
			return message, nil
		}
		c.detach(slot)
	}
	return nil, ErrNoLink
}

func (c *Child) linkTo(slot string) *shm.Link {
	if link := c.slots[slot]; link != nil || c.Relink == nil || c.vacant[slot] {
		return link
	}
	link, err := c.Relink(slot)
	if err != nil {
		c.vacant[slot] = true
		return nil
	}
	c.slots[slot] = link
	return link
}

func (c *Child) detach(slot string) {
	if link := c.slots[slot]; link != nil {
		link.Close()
		delete(c.slots, slot)
	}
}
