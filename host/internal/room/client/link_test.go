package client

import (
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// pretend connects a link to a server that the test plays, and has made its offer.
func pretend(t *testing.T) (*Link, *transport.Peer) {
	t.Helper()
	listener, err := transport.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(listener.Close)
	accepted := make(chan *transport.Peer, 1)
	go func() {
		if peer, err := listener.Accept(t.Context()); err == nil {
			peer.Send(packet.Encode(&packet.Offer{}))
			accepted <- peer
		}
	}()
	link, err := Dial(t.Context(), listener.Invitation())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(link.Close)
	link.Ready()
	return link, <-accepted
}

func receiveUntil(t *testing.T, link *Link, done func() bool) {
	t.Helper()
	for began := time.Now(); !done(); time.Sleep(time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatal("waited in vain")
		}
		link.Receive(func(packet.Packet) error { return nil })
	}
}

func TestALinkLeavesAServerThatMisbehaves(t *testing.T) {
	welcome := packet.Encode(&packet.Welcome{ID: "p1", Slot: 1})
	for name, misbehave := range map[string]func(*transport.Peer){
		"garbage on the stream":  func(peer *transport.Peer) { peer.Send([]byte{5, 1, 2}) },
		"a garbage datagram":     func(peer *transport.Peer) { peer.Toss([]byte{255}) },
		"a welcome as datagram":  func(peer *transport.Peer) { peer.Toss(welcome) },
		"a world before a seat":  func(peer *transport.Peer) { peer.Send(packet.Encode(&packet.Update{})) },
		"a seat with no slot":    func(peer *transport.Peer) { peer.Send(packet.Encode(&packet.Welcome{ID: "p1"})) },
		"one seat after another": func(peer *transport.Peer) { peer.Send(welcome); peer.Send(welcome) },
	} {
		link, server := pretend(t)
		misbehave(server)
		receiveUntil(t, link, func() bool { return link.Err() != nil })
		if !strings.HasPrefix(link.Err().Error(), "the server sent") {
			t.Errorf("after %s: %v", name, link.Err())
		}
	}
}

func TestSnapshotsAreAcknowledgedInAnyOrder(t *testing.T) {
	var link Link
	for _, serial := range []uint64{2, 1, 6, 4, 6} {
		link.acknowledge(serial)
	}
	if link.input.Heard != 6 || link.input.Earlier != 0b11010 {
		t.Errorf("heard %d and %b", link.input.Heard, link.input.Earlier)
	}
	if link.acknowledge(1000); link.input.Earlier != 0 {
		t.Errorf("after a long gap, heard %b", link.input.Earlier)
	}
}

func TestEachInputRepeatsThoseBeforeItAndFitsADatagram(t *testing.T) {
	link, server := pretend(t)
	for number := range uint64(3 * packet.MaxCommands) {
		var steer protocol.Steer
		if number >= 2*packet.MaxCommands {
			for word := range steer.Held {
				steer.Held[word], steer.Pressed[word], steer.Released[word] = number<<62, number<<62, number<<62
			}
		}
		link.Steer(steer)
		data, err := server.Catch()
		if err != nil {
			t.Fatal(err)
		}
		got, err := packet.FromPlayer(data)
		if err != nil || len(data) > packet.MaxDatagram {
			t.Fatalf("an input of %d bytes: %v", len(data), err)
		}
		if count := len(got.(*packet.Input).Commands); number < 2*packet.MaxCommands && count != min(int(number)+1, packet.MaxCommands) {
			t.Fatalf("input %d has %d commands", number+1, count)
		}
	}
}
