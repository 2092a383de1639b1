package client

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

const (
	// offerTime is how long a server has to answer a Hello.
	offerTime = 30 * time.Second
	// streamBacklog and datagramBacklog are how many packets may wait for the next frame.
	// Past them the stream is not read, and datagrams are dropped.
	streamBacklog   = 1024
	datagramBacklog = 512
)

// Link is a player's connection to a room, with no game: it greets, numbers and repeats commands,
// acknowledges snapshots and keeps pace. One goroutine drives it.
type Link struct {
	Peer *transport.Peer
	// Offer is what the server said of the room.
	Offer *packet.Offer
	// ID and Slot are empty until the player has been seated.
	ID   string
	Slot uint32
	// Command is the number of the latest command, which count from 1.
	Command uint64
	// View is the server's tick at which the player sees the others. It goes with each command.
	View uint64
	// Lockstep leaves the clock alone, for a caller that steps the server and its players together.
	Lockstep bool

	stream, datagrams chan packet.Packet
	// taken is sent a value for each Receive, and holds the reader back when the packets that wait are large.
	taken chan struct{}
	input packet.Input
	// pace is the server's latest report of how early the commands come.
	pace packet.Pace
}

// Dial connects to a room and waits for its offer. The room seats the player after [Link.Ready].
func Dial(ctx context.Context, invitation transport.Invitation) (*Link, error) {
	peer, err := transport.Dial(ctx, invitation)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, offerTime)
	defer cancel()
	defer context.AfterFunc(ctx, func() { peer.Close("the player gave up waiting for the room to answer") })()
	peer.Send(packet.Encode(&packet.Hello{Version: packet.Version, Token: invitation.Token}))
	first, err := decode(peer.Receive(packet.MaxOffer))
	offer, isOffer := first.(*packet.Offer)
	if err == nil && !isOffer {
		err = errOutOfTurn
	}
	if err != nil {
		peer.Close(err.Error())
		return nil, fmt.Errorf("cannot join the room: %w", err)
	}
	return &Link{
		Peer: peer, Offer: offer, taken: make(chan struct{}, 1),
		stream: make(chan packet.Packet, streamBacklog), datagrams: make(chan packet.Packet, datagramBacklog),
	}, nil
}

var errOutOfTurn = errors.New("the server sent a packet out of turn")

func decode(data []byte, err error) (packet.Packet, error) {
	if err != nil {
		return nil, err
	}
	got, err := packet.FromServer(data)
	if err != nil {
		return nil, fmt.Errorf("the server sent what is not a packet: %w", err)
	}
	return got, nil
}

// Ready asks to be seated.
func (l *Link) Ready() {
	l.Peer.Send(packet.Encode(&packet.Ready{}))
	go func() { l.Peer.Close(l.readStream().Error()) }()
	go func() { l.Peer.Close(l.readDatagrams().Error()) }()
}

func (l *Link) readStream() error {
	for waiting := 0; ; {
		data, err := l.Peer.Receive(packet.MaxFromServer)
		got, err := decode(data, err)
		if err != nil {
			return err
		}
		select {
		case l.stream <- got:
		case <-l.Peer.Done():
			return l.Peer.Err()
		}
		for waiting += len(data); waiting > transport.MaxBacklog; {
			select {
			case <-l.taken:
				waiting *= min(len(l.stream), 1)
			case <-l.Peer.Done():
				return l.Peer.Err()
			}
		}
	}
}

func (l *Link) readDatagrams() error {
	for {
		got, err := decode(l.Peer.Catch())
		if err != nil {
			return err
		}
		switch got.(type) {
		case *packet.Snapshot, *packet.Pace:
		default:
			return errOutOfTurn
		}
		select {
		case l.datagrams <- got:
		default:
		}
	}
}

// Receive hands over what has arrived for a seated player: the stream's packets in order, and then the snapshots.
// An error from take ends the connection. It never waits.
func (l *Link) Receive(take func(packet.Packet) error) {
	// Counting the datagrams first keeps one from overtaking what was sent on the stream before it.
	tossed := len(l.datagrams)
	var err error
	for left := len(l.stream); left > 0 && err == nil; left-- {
		err = l.route(<-l.stream, take)
	}
	for ; tossed > 0 && err == nil && l.Seated(); tossed-- {
		err = l.route(<-l.datagrams, take)
	}
	if err != nil {
		l.Peer.Close(err.Error())
	}
	select {
	case l.taken <- struct{}{}:
	default:
	}
}

func (l *Link) route(got packet.Packet, take func(packet.Packet) error) error {
	if welcome, isWelcome := got.(*packet.Welcome); isWelcome && !l.Seated() && welcome.Slot > 0 && len(welcome.ID) <= packet.MaxNameBytes {
		l.ID, l.Slot = welcome.ID, welcome.Slot
		return nil
	}
	if !l.Seated() {
		return errOutOfTurn
	}
	switch got := got.(type) {
	case *packet.Welcome, *packet.Offer:
		return errOutOfTurn
	case *packet.Pace:
		if got.Tick > l.pace.Tick {
			l.pace = *got
		}
		return nil
	case *packet.Snapshot:
		l.acknowledge(got.Serial)
	}
	return take(got)
}

func (l *Link) acknowledge(serial uint64) {
	switch heard := l.input.Heard; {
	case serial > heard:
		l.input.Heard, l.input.Earlier = serial, l.input.Earlier<<(serial-heard)|min(heard, 1)<<(serial-heard-1)
	case serial < heard:
		l.input.Earlier |= 1 << (heard - serial - 1)
	}
}

// Seated reports whether the room has given the player a slot.
func (l *Link) Seated() bool {
	return l.Slot > 0
}

// Steer sends one tick's input, with the commands before it in case those were lost. It returns the input as the server will read it.
func (l *Link) Steer(input protocol.Steer) protocol.Steer {
	command := packet.CommandOf(input)
	l.Command++
	l.input.Last, l.input.View = l.Command, l.View
	l.input.Commands = append(l.input.Commands[max(len(l.input.Commands)+1-packet.MaxCommands, 0):], command)
	data := packet.Encode(&l.input)
	for ; len(data) > packet.MaxDatagram; data = packet.Encode(&l.input) {
		l.input.Commands = l.input.Commands[1:]
	}
	l.Peer.Toss(data)
	sent := command.Steer()
	sent.Command, sent.Flags = l.Command, protocol.SteerCommanded
	return sent
}

// Send sends a message that must arrive.
func (l *Link) Send(message *packet.Message) {
	l.Peer.Send(packet.Encode(message))
}

// Pace returns how much faster than the wall clock the player's ticks should run, for its commands to arrive just in time.
func (l *Link) Pace() float64 {
	if l.Lockstep || l.pace.Tick == 0 {
		return 1
	}
	return l.pace.Speed()
}

// Waiting returns how many packets have arrived and have yet to be received.
func (l *Link) Waiting() int {
	return len(l.stream) + len(l.datagrams)
}

// Err says why the player is no longer in the room, or is nil.
func (l *Link) Err() error {
	return l.Peer.Err()
}

// Close leaves the room. It may be called again.
func (l *Link) Close() {
	l.Peer.Close("the player left")
}
