// Package shm is the shared memory that carries every per-frame exchange:
// segments that only one process can write, and links made of two of them.
package shm

import (
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"
	"unsafe"
)

const (
	// LaneSize bounds one message. It holds a write to every node of a full world.
	LaneSize = 256 << 20
	// spinTime is how long a waiter yields in a loop before it sleeps. A reply
	// caught while spinning costs about 1 µs and one after a sleep about 50, so
	// spinning for longer could not pay.
	spinTime = 50 * time.Microsecond
)

// ErrClosed says that the process at the other end of a link has gone.
var ErrClosed = errors.New("the other process has gone")

// Signals are words that one side of a link may set at any time, outside the
// turn-taking of messages. They stay readable after their writer has died.
type Signals [16]atomic.Uint32

// laneHeader starts a lane. Signals have a cache line to themselves, since
// they are written far more often than messages.
type laneHeader struct {
	sequence atomic.Uint32
	length   atomic.Uint32
	sleeping atomic.Uint32
	_        [52]byte
	signals  Signals
}

const headerSize = int(unsafe.Sizeof(laneHeader{}))

// A lane is one direction of a link: a segment that holds the latest message.
type lane []byte

func (l lane) header() *laneHeader {
	return (*laneHeader)(unsafe.Pointer(unsafe.SliceData(l)))
}

// End is the descriptors that one side needs to open a link.
type End struct {
	// Bell is a socket that wakes a sleeping peer, and closes when a peer dies.
	Bell *os.File
	// Out is the lane that this side writes, and In the one that it reads.
	Out, In *os.File
}

// Files lists the descriptors in the order of the struct.
func (e End) Files() []*os.File {
	return []*os.File{e.Bell, e.Out, e.In}
}

// Pair is both ends of a new link.
type Pair struct {
	Near, Far End
}

// NewPair makes a link's descriptors. Whichever side is trusted more must open
// its end first, since a lane can be claimed by anyone until it has been.
func NewPair(name string) (Pair, error) {
	there, thereErr := NewSegment(name+"-request", LaneSize)
	back, backErr := NewSegment(name+"-reply", LaneSize)
	near, far, socketErr := NewSocketPair()
	pair := Pair{End{near, there, back}, End{far, back, there}}
	if err := errors.Join(thereErr, backErr, socketErr); err != nil {
		pair.Close()
		return Pair{}, err
	}
	return pair, nil
}

// Close closes this process's descriptors, once both ends are opened or handed on.
func (p Pair) Close() {
	closeAll(p.Near.Bell, p.Far.Bell, p.Near.Out, p.Near.In)
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // Nothing is buffered, and a nil file is harmless.
	}
}

// Link is a mailbox between two processes, which take turns to send. It
// trusts nothing that the peer writes. One goroutine at a time may use it,
// except for its Signals.
type Link struct {
	bell    *os.File
	out, in lane
	sent    uint32
	taken   uint32
	hungUp  bool
	inbox   []byte
	chime   [64]byte
}

// Open claims an end's outgoing lane and maps the incoming one. It takes the
// end's bell for its own; the lanes' descriptors remain the caller's to close.
func Open(end *End) (*Link, error) {
	out, err := Claim(end.Out)
	if err != nil {
		return nil, err
	}
	in, err := View(end.In)
	if err != nil {
		Unmap(out)
		return nil, err
	}
	link := &Link{bell: end.Bell, out: out, in: in}
	end.Bell = nil
	return link, nil
}

// OpenFiles opens the end whose descriptors are given in the order of
// [End.Files], and closes what it does not keep.
func OpenFiles(files []*os.File) (*Link, error) {
	end := End{files[0], files[1], files[2]}
	defer func() { closeAll(end.Files()...) }()
	return Open(&end)
}

// Close unmaps the lanes and tells the peer.
func (l *Link) Close() {
	closeAll(l.bell)
	Unmap(l.out)
	Unmap(l.in)
}

// Signals returns the words that this side writes.
func (l *Link) Signals() *Signals {
	return &l.out.header().signals
}

// PeerSignals returns the words that the peer writes. Storing to one faults.
func (l *Link) PeerSignals() *Signals {
	return &l.in.header().signals
}

// Send posts a message. The peer must have taken the one before.
func (l *Link) Send(message []byte) error {
	if len(message) > len(l.out)-headerSize {
		return fmt.Errorf("a message of %d MB is past the limit of %d MB", len(message)>>20, len(l.out)>>20)
	}
	copy(l.out[headerSize:], message)
	l.sent++
	noteOrder()
	l.out.header().length.Store(uint32(len(message)))
	l.out.header().sequence.Store(l.sent)
	if l.in.header().sleeping.Load() != 0 {
		l.ring()
	}
	return nil
}

// Ready reports whether Take has a message or an error to give.
func (l *Link) Ready() bool {
	return l.in.header().sequence.Load() != l.taken || l.hungUp
}

// Take copies the waiting message out of the peer's reach. Call it only when
// the link is Ready. The bytes are valid until the next Take.
func (l *Link) Take() ([]byte, error) {
	sequence := l.in.header().sequence.Load()
	if sequence == l.taken {
		return nil, ErrClosed
	}
	length := int(l.in.header().length.Load())
	if sequence != l.taken+1 || length > len(l.in)-headerSize {
		return nil, fmt.Errorf("garbage in the lane: message %d of %d bytes, where message %d was due", sequence, length, l.taken+1)
	}
	l.taken = sequence
	noteOrder()
	l.inbox = append(l.inbox[:0], l.in[headerSize:headerSize+length]...)
	return l.inbox, nil
}

// Receive waits for the next message for as long as the peer lives.
func (l *Link) Receive() ([]byte, error) {
	for !l.Ready() {
		Wait(time.Hour, l)
	}
	return l.Take()
}

// RoundTrip sends a message and receives the answer.
func (l *Link) RoundTrip(message []byte) ([]byte, error) {
	if err := l.Send(message); err != nil {
		return nil, err
	}
	return l.Receive()
}

// Wait returns when one of the links is Ready or the timeout has passed, and
// at times sooner. It spins briefly and then sleeps.
func Wait(timeout time.Duration, links ...*Link) {
	for began := time.Now(); time.Since(began) < spinTime; yield() {
		if anyReady(links) {
			return
		}
	}
	// A sender stores its sequence and then reads sleeping; this stores sleeping
	// and then reads the sequence. One of the two must see the other.
	setSleeping(links, 1)
	if !anyReady(links) {
		sleep(timeout, links)
	}
	setSleeping(links, 0)
}

func anyReady(links []*Link) bool {
	for _, link := range links {
		if link.Ready() {
			return true
		}
	}
	return false
}

func setSleeping(links []*Link, state uint32) {
	for _, link := range links {
		link.out.header().sleeping.Store(state)
	}
}
