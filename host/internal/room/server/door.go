package server

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
)

// door takes connections through the greeting, away from the game's goroutine.
type door struct {
	// listener is nil in a replay.
	listener *transport.Listener
	options  Options
	offer    packet.Offer
	tickRate int
	seats    capacity
	bans     bans
	// arrivals are the players who are ready to be seated.
	arrivals chan *Player

	// open ends, with the reason, when the room does.
	open   context.Context
	shut   context.CancelCauseFunc
	guests sync.WaitGroup
}

func openDoor(options Options, offer packet.Offer, tickRate int) (*door, error) {
	if err := transport.CheckToken(options.Token); err != nil {
		return nil, err
	}
	listener, err := transport.Listen(cmp.Or(options.Address, transport.DefaultAddress))
	if err != nil {
		return nil, fmt.Errorf("the room cannot listen: %w", err)
	}
	made := &door{listener: listener, options: options, offer: offer, tickRate: tickRate, arrivals: make(chan *Player, arrivalBacklog)}
	made.seats.most.Store(int64(options.MaxPlayers))
	made.open, made.shut = context.WithCancelCause(context.Background())
	made.guests.Go(made.accept)
	return made, nil
}

// Invitation returns what a player needs to join.
func (s *Server) Invitation() transport.Invitation {
	invitation := s.door.listener.Invitation()
	invitation.Token = s.door.options.Token
	return invitation
}

func (d *door) accept() {
	for {
		peer, err := d.listener.Accept(d.open)
		if err != nil {
			return
		}
		d.guests.Go(func() { d.attend(peer) })
	}
}

// attend lasts as long as a connection.
func (d *door) attend(peer *transport.Peer) {
	player := newPlayer(peer, d.tickRate)
	go func() { peer.Close(player.catchInput().Error()) }()
	go func() { peer.Close(d.admit(player).Error()) }()
	select {
	case <-peer.Done():
	case <-d.open.Done():
		peer.Close(context.Cause(d.open).Error())
	}
}

// admit reads a player's stream, and returns why it has ended.
func (d *door) admit(player *Player) error {
	hello, err := expect[*packet.Hello](player.link, cmp.Or(d.options.Patience, helloTime))
	if err != nil {
		return err
	}
	if err := d.check(player, hello); err != nil {
		return err
	}
	offer := d.offer
	offer.Files = d.options.Files()
	player.Send(&offer)
	if _, err := expect[*packet.Ready](player.link, cmp.Or(d.options.Patience, readyTime)); err != nil {
		return err
	}
	select {
	case d.arrivals <- player:
		return player.readMessages()
	case <-player.link.Done():
		return player.Peer.Err()
	}
}

// refusal says why a player cannot be seated now, or is empty.
func (d *door) refusal(player *Player) string {
	return cmp.Or(d.bans.refusal(player.link.Origin()), d.seats.refusal())
}

func (d *door) check(player *Player, hello *packet.Hello) error {
	switch refusal := d.refusal(player); {
	case hello.Version != packet.Version:
		return fmt.Errorf("the room speaks version %d of the protocol, and this player version %d; both need the same release of Bulkhead", packet.Version, hello.Version)
	case d.options.Token != "" && subtle.ConstantTimeCompare([]byte(hello.Token), []byte(d.options.Token)) != 1:
		return errors.New("the token is missing or wrong; join with the whole invitation that the server printed")
	case refusal != "":
		return errors.New(refusal)
	default:
		return nil
	}
}

// expect waits a while for one kind of packet.
func expect[Wanted packet.Packet](peer *transport.Peer, patience time.Duration) (Wanted, error) {
	defer time.AfterFunc(patience, func() { peer.Close(fmt.Sprintf("joining took longer than the limit of %v", patience)) }).Stop()
	return decode[Wanted](peer.Receive(packet.MaxFromPlayer))
}

// decode takes the results of a read, which must be one kind of packet.
func decode[Wanted packet.Packet](data []byte, err error) (wanted Wanted, _ error) {
	if err != nil {
		return wanted, err
	}
	got, err := packet.FromPlayer(data)
	if err != nil {
		return wanted, fmt.Errorf("the player sent what is not a packet: %w", err)
	}
	wanted, fits := got.(Wanted)
	if !fits {
		return wanted, errors.New("the player sent a packet out of turn")
	}
	return wanted, nil
}

func (d *door) close(reason string) {
	if d.listener == nil {
		return
	}
	d.shut(errors.New(reason))
	d.guests.Wait()
	d.listener.Close()
}
