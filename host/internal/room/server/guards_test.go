package server_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestMain(m *testing.M) { roomtest.Main(m) }

// lobby is a room with two walkers, and the messages that it has heard.
type lobby struct {
	*roomtest.Room

	t     *testing.T
	heard []*packet.Message
}

func openLobby(t *testing.T, options server.Options) *lobby {
	t.Helper()
	made := &lobby{t: t}
	made.Room = roomtest.Open(t, roomtest.Options{
		Server: options,
		Files: map[string]string{
			"scenes/main.scene.json": `{"entities": [
				{"name": "One", "components": {"Multiplayer": {"playerSlot": 1}}, "scripts": [{"path": "scripts/walk.lua"}]},
				{"name": "Two", "components": {"Multiplayer": {"playerSlot": 2}}, "scripts": [{"path": "scripts/walk.lua"}]}]}`,
			"scripts/walk.lua": "--@style object\nfunction update(dt) gameObject:translate(0, 0, input.moveAxisY * 60 * dt) end",
		},
		Prepare: func(host *server.Server) {
			host.Add(server.Part{Heard: func(_ *server.Player, message *packet.Message) { made.heard = append(made.heard, message) }})
		},
	})
	return made
}

// seat joins with a bare link, which sends whatever the test likes.
func (l *lobby) seat() *client.Link {
	l.t.Helper()
	link, err := client.Dial(l.t.Context(), l.Server.Invitation())
	if err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(link.Close)
	link.Ready()
	l.Until("the link is seated", func() bool {
		link.Receive(func(packet.Packet) error { return nil })
		return link.Seated()
	})
	return link
}

func (l *lobby) connect() *transport.Peer {
	l.t.Helper()
	peer, err := transport.Dial(l.t.Context(), l.Server.Invitation())
	if err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(func() { peer.Close("") })
	return peer
}

func (l *lobby) expectDropped(peer *transport.Peer, why string) {
	l.t.Helper()
	l.Until("the connection ends", func() bool { return peer.Err() != nil })
	expectError(l.t, peer.Err(), why)
}

func expectError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error that says %q", err, text)
	}
}

func TestAPlayerTakesTheLowestFreeSlotAndANewID(t *testing.T) {
	room := openLobby(t, server.Options{MaxPlayers: 3})
	first, second, third := room.seat(), room.seat(), room.seat()
	_, err := client.Dial(t.Context(), room.Server.Invitation())
	expectError(t, err, "the room is full")
	room.Server.Player(second.ID).Kick("no camping")
	room.expectDropped(second.Peer, "no camping")
	room.Step(1)
	if fourth := room.seat(); first.Slot != 1 || third.Slot != 3 || fourth.Slot != 2 || fourth.ID == second.ID {
		t.Errorf("the slots are %d, %d and %d, and the ids %s and %s", first.Slot, third.Slot, fourth.Slot, second.ID, fourth.ID)
	}
	room.Server.Close("closing time")
	room.expectDropped(first.Peer, "closing time")
}

func TestTheLastSeatGoesToOneOfTwoWhoWereOfferedIt(t *testing.T) {
	room := openLobby(t, server.Options{MaxPlayers: 1})
	slow, err := client.Dial(t.Context(), room.Server.Invitation())
	if err != nil {
		t.Fatal(err)
	}
	room.seat()
	slow.Ready()
	room.expectDropped(slow.Peer, "the room is full")
}

func TestTheDoorRefusesByName(t *testing.T) {
	room := openLobby(t, server.Options{Token: "sesame"})
	for why, spoil := range map[string]func(*transport.Invitation){
		"token is missing or wrong": func(invitation *transport.Invitation) { invitation.Token = "sesam" },
		"not the invitation's":      func(invitation *transport.Invitation) { invitation.Fingerprint = strings.Repeat("0", 64) },
	} {
		invitation := room.Server.Invitation()
		spoil(&invitation)
		_, err := client.Dial(t.Context(), invitation)
		expectError(t, err, why)
	}
	for why, sent := range map[string][]byte{
		"this player version 99": packet.Encode(&packet.Hello{Version: 99, Token: "sesame"}),
		"out of turn":            packet.Encode(&packet.Ready{}),
		"not a packet":           []byte("GET / HTTP/1.1"),
		"over the limit":         make([]byte, packet.MaxFromPlayer+1),
	} {
		peer := room.connect()
		peer.Send(sent)
		room.expectDropped(peer, why)
	}
	room.seat()
	room.Server.Drain()
	_, err := client.Dial(context.Background(), room.Server.Invitation())
	expectError(t, err, "takes no more players")
}

func TestAConnectionThatNeverFinishesJoiningIsDropped(t *testing.T) {
	room := openLobby(t, server.Options{Patience: 300 * time.Millisecond, MaxPlayers: 1})
	mute, idle := room.connect(), room.connect()
	idle.Send(packet.Encode(&packet.Hello{Version: packet.Version}))
	room.expectDropped(mute, "joining took longer")
	room.expectDropped(idle, "joining took longer")
	if seatings := room.Server.Report().Seatings; seatings != 0 {
		t.Errorf("%d were seated", seatings)
	}
}

func TestAMisbehavingPlayerIsDroppedAndTheOthersPlayOn(t *testing.T) {
	room := openLobby(t, server.Options{})
	honest := room.Join()
	deep := value.List(value.List(value.List(value.List(value.List()))))
	for why, misbehave := range map[string]func(*client.Link){
		"not a packet":      func(link *client.Link) { link.Peer.Toss([]byte{7, 255, 255, 255}) },
		"out of turn":       func(link *client.Link) { link.Peer.Send(packet.Encode(&packet.Ready{})) },
		"only a server may": func(link *client.Link) { link.Send(&packet.Message{Topic: packet.TopicEvent, Name: "goal"}) },
		"nests deeper":      func(link *client.Link) { link.Send(&packet.Message{Topic: packet.TopicCall, Name: "a", Data: deep}) },
		"limit of 1024": func(link *client.Link) {
			link.Send(&packet.Message{Topic: packet.TopicCall, Name: "a", Data: value.String(strings.Repeat("x", 2000))})
		},
	} {
		link := room.seat()
		misbehave(link)
		room.expectDropped(link.Peer, why)
	}
	room.Until("only the honest player is left", func() bool { return len(room.Server.Players()) == 1 })
	before := room.Server.Player(honest.ID).Stats()
	room.Step(10)
	if after := room.Server.Player(honest.ID).Stats(); after.Commands != before.Commands+10 || len(room.heard) > 0 || room.Server.Errors() > 0 {
		t.Errorf("the honest player went from %+v to %+v, and the room heard %v", before, after, room.heard)
	}
}

func TestAFloodOfMessagesIsHeardAtTheLimitInOrderAndUnderTheSendersID(t *testing.T) {
	const sent, burst, eachTick = 400, 64, 2
	room := openLobby(t, server.Options{})
	link, began := room.seat(), room.Server.Tick()
	for number := range sent {
		link.Send(&packet.Message{Topic: packet.TopicCall, Name: "spam", Player: "someone else", Data: value.Number(float64(number))})
	}
	room.Until("all are heard", func() bool {
		if most := burst + eachTick*int(room.Server.Tick()-began); len(room.heard) > most {
			t.Fatalf("%d were heard, over %d", len(room.heard), most)
		}
		time.Sleep(time.Millisecond)
		return len(room.heard) == sent
	})
	for number, message := range room.heard {
		if message.Data.Int() != number || message.Player != link.ID {
			t.Fatalf("message %d is %+v", number, message)
		}
	}
}

func TestAMessageWaitsForItsCommandButNotForever(t *testing.T) {
	room := openLobby(t, server.Options{})
	player := room.Join()
	player.Send(&packet.Message{Topic: packet.TopicCall, Name: "soon", Number: player.Command + 3})
	player.Send(&packet.Message{Topic: packet.TopicCall, Name: "never", Number: 1 << 30})
	for step, want := range []int{0, 0, 1, 1} {
		if room.Step(1); len(room.heard) != want {
			t.Fatalf("after %d steps, %d messages were heard", step+1, len(room.heard))
		}
	}
	if room.Step(65); len(room.heard) != 2 {
		t.Error("a message waited for more than a second")
	}
}

func TestAFastClockMovesAPlayerNoFartherAndNobodyElse(t *testing.T) {
	const ticks = 30
	room := openLobby(t, server.Options{})
	cheat := room.seat()
	room.Join()
	var forward protocol.Steer
	forward.Bus.MoveY = 1
	for range ticks {
		for range 10 {
			cheat.Steer(forward)
		}
		for began := time.Now(); room.Server.Player(cheat.ID).Stats().Buffered == 0 && time.Since(began) < time.Minute; {
			time.Sleep(time.Millisecond)
		}
		room.Step(1)
	}
	if own, other := room.Server.Position("One").Length(), room.Server.Position("Two").Length(); own < ticks-2 || own > ticks+0.01 || other != 0 {
		t.Errorf("in %d ticks at a metre each, the cheat went %v m and the other player %v m", ticks, own, other)
	}
}

func TestAPlayerWhoNeverReadsIsDroppedAndNoFrameWaits(t *testing.T) {
	room := openLobby(t, server.Options{})
	deaf := room.connect()
	deaf.Send(packet.Encode(&packet.Hello{Version: packet.Version}))
	deaf.Send(packet.Encode(&packet.Ready{}))
	room.Until("the player is seated", func() bool { return len(room.Server.Players()) == 1 })
	news := &packet.Message{Topic: packet.TopicEvent, Name: "news", Data: value.String(strings.Repeat("x", 1<<20))}
	room.Until("the player is gone", func() bool {
		room.Server.Broadcast(news)
		return len(room.Server.Players()) == 0
	})
	room.expectDropped(deaf, "too slow")
}

func TestAPlayerWhoSendsNoInputLosesItsSeat(t *testing.T) {
	room := openLobby(t, server.Options{})
	link := room.seat()
	room.expectDropped(link.Peer, "sent no input")
	if ticks := room.Server.Tick(); ticks < 120*60 {
		t.Errorf("it lasted only %d ticks", ticks)
	}
}

func TestAFloodOfDatagramsEndsTheConnection(t *testing.T) {
	room := openLobby(t, server.Options{})
	link := room.seat()
	data := packet.Encode(&packet.Input{})
	for began := time.Now(); link.Err() == nil && time.Since(began) < time.Minute; time.Sleep(50 * time.Microsecond) {
		for range 16 {
			link.Peer.Toss(data)
		}
	}
	expectError(t, link.Err(), "datagrams a second")
}
