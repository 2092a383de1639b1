package transport

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
)

const (
	// MaxBacklog is how many bytes may wait behind a write before the peer is dropped as too slow.
	MaxBacklog = 16 << 20
	// datagramBacklog is how many datagrams may wait. More are dropped, as the network might have.
	datagramBacklog = 16
	maxReasonBytes  = 400
	headerBytes     = 4
	// parcelBytes is the memory that a waiting packet takes beside its own bytes.
	parcelBytes = 32
)

// Peer is the other end of one connection. Its methods are safe for concurrent use, but each way of receiving takes one goroutine.
type Peer struct {
	connection *quic.Conn
	stream     func() (*quic.Stream, error)
	datagrams  chan []byte
	wake       chan struct{}

	mutex   sync.Mutex
	waiting []parcel
	backlog int

	sent, tossed     gauge
	received, caught intake
}

func newPeer(connection *quic.Conn, open func(context.Context) (*quic.Stream, error)) *Peer {
	peer := &Peer{connection: connection, datagrams: make(chan []byte, datagramBacklog), wake: make(chan struct{}, 1)}
	peer.stream = sync.OnceValues(func() (*quic.Stream, error) { return open(connection.Context()) })
	go peer.writeStream()
	go peer.writeDatagrams()
	return peer
}

// parcel is a packet that waits for the stream: its bytes, or what makes them.
type parcel struct {
	data   []byte
	encode func() []byte
}

// Send queues a packet that must arrive. The bytes must not change afterwards.
func (p *Peer) Send(data []byte) {
	p.queue(parcel{data: data})
}

// SendLater is Send for a packet that is slow to encode. That is done on the connection's own goroutine, when its turn comes.
func (p *Peer) SendLater(encode func() []byte) {
	p.queue(parcel{encode: encode})
}

func (p *Peer) queue(sent parcel) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.backlog > MaxBacklog {
		return
	}
	// One packet may be of any size, such as the world for a player who has just joined.
	p.backlog += parcelBytes + min(len(sent.data), MaxBacklog/2)
	if p.backlog > MaxBacklog {
		p.waiting = nil
		go p.Close(fmt.Sprintf("the connection is too slow: it fell more than %d MB behind", MaxBacklog>>20))
		return
	}
	p.waiting = append(p.waiting, sent)
	p.sent.count(len(sent.data))
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

func (p *Peer) writeStream() {
	stream, err := p.stream()
	for err == nil {
		select {
		case <-p.Done():
			return
		case <-p.wake:
		}
		_, err = stream.Write(p.frame(p.takeWaiting()))
	}
	p.Close("the stream was closed")
}

func (p *Peer) takeWaiting() (due []parcel) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.backlog <= MaxBacklog {
		due, p.waiting, p.backlog = p.waiting, nil, 0
	}
	return due
}

// frame puts each packet behind its length.
func (p *Peer) frame(due []parcel) (framed []byte) {
	for _, each := range due {
		if each.encode != nil {
			each.data = each.encode()
			p.sent.bytes.Add(uint64(len(each.data)))
		}
		framed = append(binary.LittleEndian.AppendUint32(framed, uint32(len(each.data))), each.data...)
	}
	return framed
}

// Toss queues a datagram. The bytes must not change afterwards.
func (p *Peer) Toss(data []byte) {
	select {
	case p.datagrams <- data:
		p.tossed.count(len(data))
	default:
	}
}

// writeDatagrams has a goroutine because SendDatagram blocks when the path is congested.
func (p *Peer) writeDatagrams() {
	for {
		select {
		case <-p.Done():
			return
		case data := <-p.datagrams:
			_ = p.connection.SendDatagram(data) // It counts as lost.
		}
	}
}

// Receive waits for the next packet of the stream. Memory is taken only as its bytes arrive.
func (p *Peer) Receive(limit int) ([]byte, error) {
	p.received.settle()
	stream, err := p.stream()
	var header [headerBytes]byte
	if err == nil {
		_, err = io.ReadFull(stream, header[:])
	}
	if err != nil {
		return nil, explain(err)
	}
	size := int64(binary.LittleEndian.Uint32(header[:]))
	if size > int64(limit) {
		return nil, fmt.Errorf("a packet has %d bytes, over the limit of %d", size, limit)
	}
	var data bytes.Buffer
	if _, err = io.CopyN(&data, stream, size); err != nil {
		return nil, explain(err)
	}
	p.received.hand(data.Len())
	return data.Bytes(), nil
}

// Catch waits for the next datagram.
func (p *Peer) Catch() ([]byte, error) {
	p.caught.settle()
	data, err := p.connection.ReceiveDatagram(context.Background())
	if err != nil {
		return nil, explain(err)
	}
	p.caught.hand(len(data))
	return data, nil
}

// Close ends the connection, and tells the peer why. Only the first reason counts.
func (p *Peer) Close(reason string) {
	_ = p.connection.CloseWithError(0, strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], "")) // It always returns nil.
}

// Done is closed when the connection has ended.
func (p *Peer) Done() <-chan struct{} {
	return p.connection.Context().Done()
}

// Err says why the connection has ended, or is nil.
func (p *Peer) Err() error {
	return explain(context.Cause(p.connection.Context()))
}

// Farewell is the reason that one side gave for closing.
type Farewell struct {
	Reason string
	// Remote says that the words are the other side's, and may be anything.
	Remote bool
}

func (f *Farewell) Error() string { return f.Reason }

func explain(err error) error {
	if closed, said := errors.AsType[*quic.ApplicationError](err); said {
		return &Farewell{closed.ErrorMessage, closed.Remote}
	}
	if failed, said := errors.AsType[*quic.TransportError](err); said && failed.Remote {
		// QUIC's own errors carry the peer's words too.
		return &Farewell{failed.Error(), true}
	}
	if _, silent := errors.AsType[*quic.IdleTimeoutError](err); silent {
		return fmt.Errorf("nothing was heard for %v", idleTimeout)
	}
	return err
}

// Address returns where the peer is.
func (p *Peer) Address() string {
	return p.connection.RemoteAddr().String()
}

// Origin returns the [OriginOf] its address.
func (p *Peer) Origin() netip.Addr {
	return originOf(p.connection.RemoteAddr())
}

// Traffic is what a connection has carried so far, with QUIC's own bytes.
type Traffic struct {
	BytesSent     uint64  `json:"bytesSent"`
	BytesReceived uint64  `json:"bytesReceived"`
	PacketsSent   uint64  `json:"packetsSent"`
	PacketsLost   uint64  `json:"packetsLost"`
	RoundTripMs   float64 `json:"roundTripMs"`
	Stream        Channel `json:"stream"`
	Datagrams     Channel `json:"datagrams"`
}

// Traffic returns the connection's counters.
func (p *Peer) Traffic() Traffic {
	stats := p.connection.ConnectionStats()
	return Traffic{
		BytesSent: stats.BytesSent, BytesReceived: stats.BytesReceived, PacketsSent: stats.PacketsSent, PacketsLost: stats.PacketsLost,
		RoundTripMs: float64(stats.SmoothedRTT) / float64(time.Millisecond),
		Stream:      Channel{p.sent.read(), p.received.read()}, Datagrams: Channel{p.tossed.read(), p.caught.read()},
	}
}
