// Package client is a player's side of a room. It turns each tick's input into a command, and
// hands what the server sends to the parts that mirror and predict the game. It does not trust the server.
package client

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Part is one part of a player's side. Any of its hooks may be nil. They are called on the game's
// goroutine, in the order that the parts were added. An error takes the player out of the room.
type Part struct {
	// Begun follows the start of the scripts' processes. The world is empty.
	Begun func() error
	// Received gets every packet from the server, at the start of a frame. The next three then get their own kinds.
	Received func(got packet.Packet) error
	Updated  func(update *packet.Update) error
	Snapshot func(snapshot *packet.Snapshot)
	Heard    func(message *packet.Message) error
	// CaughtUp follows a frame's packets, and comes before its first script.
	CaughtUp func(moment scripts.Moment)
	// BeforeTick follows the sending of the tick's command. Neither is called until the player has been seated.
	BeforeTick, AfterTick func(moment scripts.Moment)
	// Show follows a frame's ticks, and comes before the cameras move.
	Show func(moment scripts.Moment)
}

// Queue may keep packets from the parts for a while.
type Queue interface {
	// Hold reports whether it has kept a packet that has just arrived.
	Hold(got packet.Packet) bool
	// Next returns the oldest that it has kept if that is due, or else nil.
	Next() packet.Packet
	// Hurry has all that it has kept come due.
	Hurry()
}

// Counters are sums since the player joined.
type Counters struct {
	// DirtyNodes counts the nodes that the server has told of a change in, and DeltaBytes is what that took.
	DirtyNodes uint64 `json:"dirtyNodes"`
	DeltaBytes uint64 `json:"deltaBytes"`
	// CorrectionBytes is what came to check predictions against, and Corrections counts those that were wrong.
	CorrectionBytes uint64 `json:"correctionBytes"`
	Corrections     uint64 `json:"corrections"`
}

// Client is one player in a room. The game's goroutine drives it. When the connection ends, the game is asked to quit.
type Client struct {
	*Link

	Game     *game.Game
	Counters Counters
	// Steer is the present tick's command as the server will read it, for no node in particular.
	Steer protocol.Steer
	// Aim returns where the player is aiming. It starts as the way that the active camera faces.
	Aim func() (yaw, pitch float64)
	// Drive, unless it is nil, may change each tick's input before it is sent, as a player with no window must.
	Drive func(input *protocol.Steer)
	// Queue must be set before the game begins.
	Queue Queue

	parts []Part
	// unsent is the presses and the look of the frames since the last tick.
	unsent protocol.Bus
	// ended is why the connection has, once the player has been told.
	ended error
}

// New puts a game in the room at the other end of a link. The game has been opened as a client, with the offer's seed, and has not begun.
func New(link *Link, playing *game.Game) *Client {
	made := &Client{Link: link, Game: playing}
	made.Aim = func() (yaw, pitch float64) { return cameraAim(playing.World()) }
	playing.Enter(hooks{made})
	return made
}

// Add adds a part. Call it before the game begins.
func (c *Client) Add(part Part) {
	c.parts = append(c.parts, part)
}

// Frame plays one frame of the given length in seconds.
func (c *Client) Frame(seconds float64) {
	c.Game.Frame(seconds)
}

// receive hands the parts what has arrived and is due. It returns why the connection has ended, if it has.
func (c *Client) receive() error {
	c.Receive(func(got packet.Packet) error {
		if c.Queue.Hold(got) {
			return nil
		}
		return c.take(got)
	})
	ended := c.Err()
	if ended != nil {
		c.Queue.Hurry()
	}
	for got := c.Queue.Next(); got != nil; got = c.Queue.Next() {
		if err := c.take(got); err != nil {
			c.Peer.Close(err.Error())
			return c.Err()
		}
	}
	return ended
}

func (c *Client) take(got packet.Packet) error {
	for index := range c.parts {
		if err := c.parts[index].take(got); err != nil {
			return err
		}
	}
	return nil
}

func (p *Part) take(got packet.Packet) error {
	if p.Received != nil {
		if err := p.Received(got); err != nil {
			return err
		}
	}
	if update, is := got.(*packet.Update); is && p.Updated != nil {
		return p.Updated(update)
	}
	if message, is := got.(*packet.Message); is && p.Heard != nil {
		return p.Heard(message)
	}
	if snapshot, is := got.(*packet.Snapshot); is && p.Snapshot != nil {
		p.Snapshot(snapshot)
	}
	return nil
}

// gather adds a frame's bus to the next command, since there may be more frames than ticks.
func (c *Client) gather(bus *protocol.Bus) {
	c.unsent.LookDeltaX += bus.LookDeltaX
	c.unsent.LookDeltaY += bus.LookDeltaY
	c.unsent.Held |= bus.Held
	c.unsent.Actions |= bus.Actions
}

// command sends a tick's input.
func (c *Client) command(input *protocol.Input) {
	steer := protocol.Steer{Controls: input.Controls}
	steer.Bus.LookDeltaX, steer.Bus.LookDeltaY = c.unsent.LookDeltaX, c.unsent.LookDeltaY
	steer.Bus.Held |= c.unsent.Held
	steer.Bus.Actions |= c.unsent.Actions
	c.unsent = protocol.Bus{}
	if c.Game.App().Paused {
		// What is pressed in a menu is not for the room.
		steer = protocol.Steer{}
	}
	c.Game.Unbind(&steer.Controls)
	steer.AimYaw, steer.AimPitch = c.Aim()
	if c.Drive != nil {
		c.Drive(&steer)
	}
	c.Steer = c.Link.Steer(steer)
}
