package server

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// A recording has what the game took from the network: who was seated and unseated, each tick's command,
// and the messages that were heard. It has no address and no token. The operator's kicks and caps show in those.

// Connection is what the parts of a room may do with a player's connection. See [transport.Peer].
type Connection interface {
	Send(data []byte)
	SendLater(encode func() []byte)
	Toss(data []byte)
	Close(reason string)
	Err() error
	Address() string
	Traffic() transport.Traffic
}

// absent is the connection of a player in a replay.
type absent struct{}

func (absent) Send([]byte)                {}
func (absent) SendLater(func() []byte)    {}
func (absent) Toss([]byte)                {}
func (absent) Close(string)               {}
func (absent) Err() error                 { return nil }
func (absent) Address() string            { return "the recording" }
func (absent) Traffic() transport.Traffic { return transport.Traffic{} }

func seatingTopic() replay.Topic { return replay.Topic{What: "seating", Whose: "the room"} }

// repeatSeating seats a player if the recording did in this frame.
func (s *Server) repeatSeating() {
	if _, seated := s.Game.Tape().Take(seatingTopic()); seated && len(s.players) < project.MostPlayers {
		player := newPlayer(nil, s.door.tickRate)
		player.Peer = absent{}
		s.admit(player)
	}
}

// departure returns why a player is to be unseated now, or nil.
func (s *Server) departure(player *Player) error {
	tape, topic := s.Game.Tape(), replay.Topic{What: "departure", Whose: player.ID}
	if why, left := tape.Take(topic); left {
		return fmt.Errorf("%.400s (as recorded)", why)
	}
	err := player.Peer.Err()
	if err != nil {
		tape.Note(topic, []byte(whyLeft(err)))
	}
	return err
}

// nextTurn returns what a tick takes from a player.
func (s *Server) nextTurn(player *Player) (taken turn) {
	tape, topic := s.Game.Tape(), replay.Topic{What: "command", Whose: player.ID}
	if tape == nil {
		return player.buffer.take()
	}
	data, found := tape.Read(topic, func() []byte {
		taken = player.buffer.take()
		return taken.encode()
	})
	if found && tape.Replaying() && taken.decode(data) != nil {
		tape.Refuse(topic)
	}
	return taken
}

// encode keeps the command as a player's datagram, so that reading it has the checks that a player's has.
func (t *turn) encode() []byte {
	var e wire.Encoder
	e.Uint(t.number)
	e.Bool(t.repeated)
	e.String(string(packet.Encode(&packet.Input{Heard: t.heard, Earlier: t.earlier, View: t.view, Last: 1, Commands: []packet.Command{t.command}})))
	return e.Bytes()
}

func (t *turn) decode(data []byte) error {
	d := wire.NewDecoder(data)
	number, repeated, datagram := d.Uint(), d.Bool(), d.String()
	input, err := decode[*packet.Input]([]byte(datagram), d.Finish())
	if err != nil || len(input.Commands) != 1 {
		return errors.Join(err, wire.ErrMalformed)
	}
	*t = turn{entry: entry{number, input.View, input.Commands[0]}, repeated: repeated, heard: input.Heard, earlier: input.Earlier}
	return nil
}

// hearAll passes on the messages that a tick of the given length hears from a player.
func (s *Server) hearAll(player *Player, seconds float64) {
	tape, topic := s.Game.Tape(), replay.Topic{What: "message", Whose: player.ID}
	tape.Reach(topic)
	for message := range player.dueMessages(seconds) {
		if tape.Recording() {
			tape.Note(topic, packet.Encode(message))
		}
		s.hear(player, message)
	}
	for data, found := tape.Take(topic); found; data, found = tape.Take(topic) {
		message, err := decodeMessage(data, nil)
		if err != nil {
			tape.Refuse(topic)
			return
		}
		message.Player = player.ID
		s.hear(player, message)
	}
}
