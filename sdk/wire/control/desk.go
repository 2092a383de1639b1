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
	// orderFile is answered with an error's text and a file's bytes.
	orderFile wire.Kind = 2
	// orderLink holds a slot, and is answered with a flag. If that is set, the descriptors of a link follow.
	orderLink wire.Kind = 3
	// orderMeshWithMaterials is orderMesh, with the mesh's Materials at the end of the answer.
	orderMeshWithMaterials wire.Kind = 4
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
	Materials []MeshMaterial
}

// MeshMaterial is a run of a mesh's triangles that wear one material.
type MeshMaterial struct {
	// Name is the one that the model gives it, and may be empty.
	Name      string
	Triangles int
}

// NewDesk takes one end of a socket pair for its own.
func NewDesk(socket *os.File) *Desk {
	return &Desk{socket: socket}
}

// Close closes the socket.
func (d *Desk) Close() {
	_ = d.socket.Close() // A socket has nothing to flush.
}

// Mesh asks for the model at a path and waits for it.
func (d *Desk) Mesh(path string) (mesh Mesh, err error) {
	err = d.order(orderMeshWithMaterials, path, func(body *wire.Decoder) {
		mesh = Mesh{Error: body.String(), Positions: wire.GetSlice[geom.Vec3](body, nil), Indices: wire.GetSlice[uint32](body, nil)}
		for range body.Count(2) {
			mesh.Materials = append(mesh.Materials, MeshMaterial{body.String(), int(body.Uint32())})
		}
	})
	return mesh, err
}

// File asks for the bytes of the file at a path and waits for them.
func (d *Desk) File(path string) (data []byte, err error) {
	var refusal string
	err = d.order(orderFile, path, func(body *wire.Decoder) {
		refusal, data = body.String(), wire.GetSlice[byte](body, nil)
	})
	if err == nil && refusal != "" {
		err = errors.New(refusal)
	}
	return data, err
}

// Link asks for a new link to the plugin in a slot, and waits while that restarts.
// The error is [ErrNoLink] if there is none to be had.
func (d *Desk) Link(slot string) (*shm.Link, error) {
	granted := false
	if err := d.order(orderLink, slot, func(body *wire.Decoder) { granted = body.Bool() }); err != nil {
		return nil, err
	}
	if !granted {
		return nil, ErrNoLink
	}
	files, err := shm.AwaitFiles(d.socket, len(shm.End{}.Files()))
	if err != nil {
		return nil, err
	}
	return shm.OpenFiles(files)
}

func (d *Desk) order(kind wire.Kind, path string, read func(*wire.Decoder)) error {
	var order wire.Encoder
	order.Begin(kind).String(path)
	if len(order.Bytes()) > maxOrder {
		return fmt.Errorf("a path of %d bytes is too long", len(path))
	}
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(order.Bytes())))
	if _, err := d.socket.Write(append(length, order.Bytes()...)); err != nil {
		return err
	}
	files, err := shm.AwaitFiles(d.socket, 1)
	if err != nil {
		return err
	}
	memory, err := shm.View(files[0])
	if err = errors.Join(err, files[0].Close()); err != nil {
		return err
	}
	defer shm.Unmap(memory)
	body := wire.NewDecoder(memory)
	read(&body)
	return body.Finish()
}

// Stock is what a desk hands out, by paths in the project.
type Stock struct {
	Mesh func(path string) Mesh
	File func(path string) ([]byte, error)
	// Link returns a pair whose Far end the plugin in a slot has opened, or nil.
	// The desk closes it. Without this function no link is granted.
	Link func(slot string) *shm.Pair
}

// Attend answers requests until the plugin goes or sends a malformed one, and then closes the desk.
func (d *Desk) Attend(stock Stock) {
	defer d.Close()
	for {
		kind, path, err := d.takeOrder()
		switch {
		case err != nil:
		case kind == orderLink:
			err = d.deliverLink(stock, path)
		default:
			err = d.deliver(stock.fetch(kind, path))
		}
		if err != nil {
			return
		}
	}
}

func (d *Desk) deliverLink(stock Stock, slot string) error {
	var pair *shm.Pair
	if stock.Link != nil {
		pair = stock.Link(slot)
	}
	var answer wire.Encoder
	if answer.Bool(pair != nil); pair == nil {
		return d.deliver(answer.Bytes())
	}
	defer pair.Close()
	if err := d.deliver(answer.Bytes()); err != nil {
		return err
	}
	return shm.SendFiles(d.socket, pair.Near.Files()...)
}

func (d *Desk) takeOrder() (kind wire.Kind, path string, err error) {
	var length uint32
	if err := binary.Read(d.socket, binary.LittleEndian, &length); err != nil {
		return 0, "", err
	}
	if length > maxOrder {
		return 0, "", wire.ErrMalformed
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(d.socket, message); err != nil {
		return 0, "", err
	}
	kind, body := wire.Open(message)
	if kind < orderMesh || kind > orderMeshWithMaterials {
		return 0, "", wire.ErrMalformed
	}
	path = body.String()
	return kind, path, body.Finish()
}

func (s Stock) fetch(kind wire.Kind, path string) []byte {
	var encoder wire.Encoder
	if kind == orderMesh || kind == orderMeshWithMaterials {
		mesh := s.Mesh(path)
		encoder.String(mesh.Error)
		wire.PutSlice(&encoder, mesh.Positions)
		wire.PutSlice(&encoder, mesh.Indices)
		if kind == orderMeshWithMaterials {
			encoder.Uint(uint64(len(mesh.Materials)))
			for _, run := range mesh.Materials {
				encoder.String(run.Name)
				encoder.Uint(uint64(run.Triangles))
			}
		}
		return encoder.Bytes()
	}
	data, err := s.File(path)
	refusal := ""
	if err != nil {
		refusal = err.Error()
	}
	encoder.String(refusal)
	wire.PutSlice(&encoder, data)
	return encoder.Bytes()
}

func (d *Desk) deliver(answer []byte) error {
	segment, err := shm.NewSegment("desk", len(answer))
	if err != nil {
		return err
	}
	defer func() { _ = segment.Close() }()
	memory, err := shm.Claim(segment)
	if err != nil {
		return err
	}
	copy(memory, answer)
	shm.Unmap(memory)
	return shm.SendFiles(d.socket, segment)
}
