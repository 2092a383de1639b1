package control

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

const (
	// maxOrder bounds a request at the desk, in bytes.
	maxOrder = 64 << 10
	// orderMesh is the kind of a request that holds a path and is answered with a [Mesh].
	orderMesh wire.Kind = 1
)

// Desk is a socket at which a plugin asks the host for bulk data. The host
// attends it apart from the frame loop, so it answers whatever the frame is
// waiting for. A request is a 32-bit length and a message, and its answer is
// the descriptor of a sealed segment. One goroutine at a time may use it.
type Desk struct {
	socket *os.File
}

// Mesh is a model's triangles, or why there are none.
type Mesh struct {
	Error     string
	Positions []geom.Vec3
	Indices   []uint32
}

// NewDesk takes one end of a socket pair for its own.
func NewDesk(socket *os.File) *Desk {
	return &Desk{socket: socket}
}

// JoinDesk returns the desk that a plugin was started with. Call it once.
func JoinDesk() *Desk {
	return NewDesk(shm.Inherit(deskDescriptor))
}

// Mesh asks for the model at a path and waits for it.
func (d *Desk) Mesh(path string) (Mesh, error) {
	var order wire.Encoder
	order.Begin(orderMesh).String(path)
	if len(order.Bytes()) > maxOrder {
		return Mesh{}, fmt.Errorf("a path of %d bytes is too long", len(path))
	}
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(order.Bytes())))
	if _, err := d.socket.Write(append(length, order.Bytes()...)); err != nil {
		return Mesh{}, err
	}
	files, err := shm.AwaitFiles(d.socket, 1)
	if err != nil {
		return Mesh{}, err
	}
	memory, err := shm.View(files[0])
	if err = errors.Join(err, files[0].Close()); err != nil {
		return Mesh{}, err
	}
	defer shm.Unmap(memory)
	body := wire.NewDecoder(memory)
	mesh := Mesh{Error: body.String(), Positions: wire.GetSlice[geom.Vec3](&body, nil), Indices: wire.GetSlice[uint32](&body, nil)}
	return mesh, body.Finish()
}

// Attend answers requests until the plugin goes or sends a malformed one, and then closes the desk.
func (d *Desk) Attend(find func(path string) Mesh) {
	defer func() { _ = d.socket.Close() }()
	for {
		path, err := d.takeOrder()
		if err != nil || d.deliver(find(path)) != nil {
			return
		}
	}
}

func (d *Desk) takeOrder() (path string, err error) {
	var length uint32
	if err := binary.Read(d.socket, binary.LittleEndian, &length); err != nil {
		return "", err
	}
	if length > maxOrder {
		return "", wire.ErrMalformed
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(d.socket, message); err != nil {
		return "", err
	}
	kind, body := wire.Open(message)
	if kind != orderMesh {
		return "", wire.ErrMalformed
	}
	path = body.String()
	return path, body.Finish()
}

func (d *Desk) deliver(mesh Mesh) error {
	var encoder wire.Encoder
	encoder.String(mesh.Error)
	wire.PutSlice(&encoder, mesh.Positions)
	wire.PutSlice(&encoder, mesh.Indices)
	segment, err := shm.NewSegment("mesh", len(encoder.Bytes()))
	if err != nil {
		return err
	}
	defer func() { _ = segment.Close() }()
	memory, err := shm.Claim(segment)
	if err != nil {
		return err
	}
	copy(memory, encoder.Bytes())
	shm.Unmap(memory)
	return shm.SendFiles(d.socket, segment)
}
