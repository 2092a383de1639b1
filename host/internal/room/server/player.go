package server

import (
	"errors"
	"fmt"
	"iter"

	"golang.org/x/time/rate"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Player is one seated player. It belongs to the game's goroutine.
type Player struct {
	// ID is never given to another player of the room. Slot counts from 1, and is free again when the player leaves.
	ID   string
	Slot uint32
	Peer Connection
	// link is Peer as the door reads from it. It is nil in a replay.
	link *transport.Peer

	// Command is the number of the player's latest command that a tick has taken, or 0 before the first.
	Command uint64
	// Steer is the present tick's input, for no node in particular.
	Steer protocol.Steer
	// Repeated says that no command had arrived for the present tick, so that Steer is the keys that were held.
	Repeated bool
	// View is the tick at which the player claims to have seen the others. It is never in the future.
	View uint64

	buffer   *buffer
	messages chan *packet.Message
	// next is the message that is waiting for its command, and waited for how many seconds.
	next   *packet.Message
	waited float64
	// allowance is how many messages may be heard now.
	allowance float64
	// silent is the seconds of ticks since the last command.
	silent float64
}

// Stats is how a player's connection has done so far.
type Stats struct {
	transport.Traffic
	// Commands counts the ticks that had a command, and Missing those after the first that had none.
	Commands uint64 `json:"commands"`
	Missing  uint64 `json:"missing"`
	// Merged counts the commands that were folded into the next, as they came too late or too fast.
	Merged uint64 `json:"merged"`
	// Buffered is how many commands are waiting, and Newest the number of the last to arrive.
	Buffered int    `json:"buffered"`
	Newest   uint64 `json:"newest"`
	// Throttled says that the player's messages come faster than they are heard, so that its stream is not being read.
	Throttled bool `json:"throttled"`
}

func newPlayer(peer *transport.Peer, tickRate int) *Player {
	return &Player{Peer: peer, link: peer, buffer: newBuffer(tickRate), messages: make(chan *packet.Message, messageBurst), allowance: messageBurst}
}

// Send sends a packet that must arrive.
func (p *Player) Send(sent packet.Packet) {
	p.Peer.Send(packet.Encode(sent))
}

// SendLater is Send for a large packet, which is encoded away from the game's goroutine. Nothing in it may change afterwards.
func (p *Player) SendLater(sent packet.Packet) {
	p.Peer.SendLater(func() []byte { return packet.Encode(sent) })
}

// Toss sends a packet as a datagram.
func (p *Player) Toss(sent packet.Packet) {
	p.Peer.Toss(packet.Encode(sent))
}

// Kick tells the player why, and ends the connection. The player leaves at the start of a later frame.
func (p *Player) Kick(reason string) {
	p.Peer.Close(reason)
}

// Stats returns the player's counters.
func (p *Player) Stats() Stats {
	stats := p.buffer.stats()
	stats.Traffic, stats.Throttled = p.Peer.Traffic(), len(p.messages) == cap(p.messages)
	return stats
}

// catchInput reads the player's datagrams, and returns why they have ended.
func (p *Player) catchInput() error {
	for flood := rate.NewLimiter(floodRate, floodBurst); flood.Allow(); {
		input, err := decode[*packet.Input](p.link.Catch())
		if err != nil {
			return err
		}
		p.buffer.add(input)
	}
	return fmt.Errorf("the player sent more than the limit of %d datagrams a second", floodRate)
}

// readMessages reads the rest of the player's stream no faster than the ticks take it, and returns why it has ended.
func (p *Player) readMessages() error {
	for {
		message, err := decodeMessage(p.link.Receive(packet.MaxFromPlayer))
		if err != nil {
			return err
		}
		select {
		case p.messages <- message:
		case <-p.link.Done():
			return p.Peer.Err()
		}
	}
}

// decodeMessage takes the results of a read, which must be a message that a player may send.
func decodeMessage(data []byte, err error) (*packet.Message, error) {
	message, err := decode[*packet.Message](data, err)
	if err != nil {
		return nil, err
	}
	if !message.Topic.FromPlayers() {
		return nil, errors.New("the player sent a message that only a server may")
	}
	if err := packet.CheckPayload(message.Name, message.Data); err != nil {
		return nil, fmt.Errorf("the player sent a message that is not accepted: %w", err)
	}
	return message, nil
}

// takeCommand sets the player's input for a tick. It returns which snapshots the player has, if there is news of that.
func (p *Player) takeCommand(turn turn, tick uint64, seconds float64) (heard, earlier uint64) {
	p.Command, p.Repeated, p.View = turn.number, turn.repeated, min(turn.view, tick)
	p.Steer = turn.command.Steer()
	p.Steer.Command = turn.number
	if turn.number > 0 {
		p.Steer.Flags = protocol.SteerCommanded
	}
	if p.silent += seconds; !turn.repeated {
		p.silent = 0
	} else if p.silent > longestSilence {
		p.Kick(fmt.Sprintf("the player sent no input for the limit of %d seconds", longestSilence))
	}
	if turn.reports {
		p.Toss(&packet.Pace{Tick: tick, Spare: int64(turn.spare)})
	}
	return turn.heard, turn.earlier
}

// dueMessages yields the messages that a tick of the given length hears. Each has the player's true id.
func (p *Player) dueMessages(seconds float64) iter.Seq[*packet.Message] {
	return func(yield func(*packet.Message) bool) {
		for p.allowance = min(p.allowance+messagesPerSecond*seconds, messageBurst); p.allowance >= 1; p.allowance-- {
			if p.next == nil && len(p.messages) == 0 {
				return
			}
			if p.next == nil {
				p.next, p.waited = <-p.messages, 0
			}
			if p.next.Number > p.Command && p.waited < longestWait {
				p.waited += seconds
				return
			}
			message := p.next
			p.next, message.Player = nil, p.ID
			if !yield(message) {
				return
			}
		}
	}
}

// whyLeft says why a connection ended, and never in the player's own words.
func whyLeft(why error) string {
	if farewell, said := errors.AsType[*transport.Farewell](why); said && farewell.Remote {
		return "the player closed the connection"
	}
	return why.Error()
}
