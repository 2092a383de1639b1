// Package bot plays in a room as a person might, and through the same commands: it runs at the nearest
// other player, circles and shoots. It reads only the server's packets, so it needs no game of its own.
package bot

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// How a bot plays, in metres, seconds and radians.
const (
	turnSpeed = 5.0
	// wobble is the most that its aim is off, and onTarget how near to that aim it must have turned before it fires.
	wobble, onTarget = 0.05, 0.1
	// It closes in to fightingRange, and holds its fire beyond firingRange.
	fightingRange, firingRange = 7.0, 30.0
	// aimBelow makes up for a muzzle that is above the shooter's origin.
	aimBelow = 0.5
	// Below stuckSpeed it takes itself for blocked, and jumps.
	stuckSpeed = 1.0
	// A whim lasts between these times.
	shortestWhim, longestWhim = 0.4, 1.6
	// actionChance is the share of whims in which it holds one of the scene's first actionCount actions.
	actionChance, actionCount = 0.3, 2
)

// whim is what a bot has a mind to do for a moment.
type whim struct {
	left                 float64
	strafe, heading      float64
	yawError, pitchError float64
	actions              uint32
}

// Bot decides one player's input. The same seed and the same packets give the same input.
type Bot struct {
	scout      scout
	random     *rand.Rand
	whim       whim
	yaw, pitch float64
}

// New returns a bot that has seen nothing yet.
func New(seed uint64) *Bot {
	return &Bot{random: rand.New(rand.NewPCG(seed, 0))}
}

// Hear takes any packet from the server. It never fails.
func (b *Bot) Hear(got packet.Packet) error {
	switch got := got.(type) {
	case *packet.Update:
		b.scout.update(got)
	case *packet.Snapshot:
		b.scout.snapshot(got)
	}
	return nil
}

// Decide returns the input of a tick that lasts so many seconds, and the server's tick at which the bot saw what it aims at.
func (b *Bot) Decide(seconds float64) (input protocol.Steer, view uint64) {
	if b.whim.left -= seconds; b.whim.left <= 0 {
		b.changeMind()
	}
	if len(b.scout.own) > 0 {
		input.Bus = b.fight(seconds)
	}
	input.AimYaw, input.AimPitch = b.yaw, b.pitch
	return input, b.scout.tick
}

func (b *Bot) changeMind() {
	within := func(most float64) float64 { return most * (2*b.random.Float64() - 1) }
	b.whim = whim{
		left:   shortestWhim + b.random.Float64()*(longestWhim-shortestWhim),
		strafe: math.Copysign(1, within(1)), heading: within(math.Pi), yawError: within(wobble), pitchError: within(wobble),
	}
	if b.random.Float64() < actionChance {
		b.whim.actions = 1 << b.random.IntN(actionCount)
	}
}

// fight wanders if there is nobody to fight.
func (b *Bot) fight(seconds float64) (bus protocol.Bus) {
	if velocity := b.scout.own[0].Velocity; math.Hypot(velocity.X, velocity.Z) < stuckSpeed {
		bus.Held |= protocol.BusJump
	}
	way, found := b.scout.nearest()
	if !found {
		b.turn(b.whim.heading, 0, seconds)
		bus.MoveY = 1
		return bus
	}
	distance := math.Hypot(way.X, way.Z)
	off := b.turn(math.Atan2(way.X, way.Z)+b.whim.yawError, math.Atan2(way.Y-aimBelow, distance)+b.whim.pitchError, seconds)
	bus.MoveX, bus.MoveY = b.whim.strafe, min(max(distance-fightingRange, -1), 1)
	if off < onTarget && distance < firingRange {
		bus.Held |= protocol.BusPrimaryFire
		bus.Actions = b.whim.actions
	}
	return bus
}

// turn moves the aim toward a yaw and a pitch, and returns how far off it still is.
func (b *Bot) turn(yaw, pitch, seconds float64) float64 {
	across, up := math.Remainder(yaw-b.yaw, 2*math.Pi), pitch-b.pitch
	off := math.Hypot(across, up)
	share := min(turnSpeed*seconds/max(off, 1e-9), 1)
	b.yaw, b.pitch = math.Remainder(b.yaw+share*across, 2*math.Pi), b.pitch+share*up
	return off * (1 - share)
}

// Drive has the bot play for a player who has a game. Call it before that begins.
func (b *Bot) Drive(player *client.Client) {
	seconds := 1 / float64(player.Game.Files().Config.TickRate)
	player.Add(client.Part{Received: b.Hear})
	player.Drive = func(input *protocol.Steer) { *input, player.View = b.Decide(seconds) }
}

// Play takes a seat and plays with no game, in step with the wall clock, until ctx or the connection ends.
// It returns why the connection did, if that was first.
func (b *Bot) Play(ctx context.Context, link *client.Link, tickRate int) error {
	seconds := 1 / float64(tickRate)
	link.Ready()
	for due := time.Now(); ctx.Err() == nil && link.Err() == nil; time.Sleep(time.Until(due)) {
		link.Receive(b.Hear)
		if link.Seated() {
			var input protocol.Steer
			input, link.View = b.Decide(seconds)
			link.Steer(input)
		}
		due = due.Add(time.Duration(seconds / link.Pace() * float64(time.Second)))
	}
	return link.Err()
}
