// Package roomtest runs a room and its players inside a test: real games, with real script and plugin
// processes, over QUIC on loopback. The test steps them together.
package roomtest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/lossy"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

const (
	// patience is how long Until waits.
	patience = time.Minute
	// deliveryTime is how long a step waits for a packet on a perfect link before it takes it for lost.
	deliveryTime = 2 * time.Second
	pollTime     = 50 * time.Microsecond
	// longestPoll is the most that one look counts for. A longer one means that the whole test was kept off the cores.
	longestPoll = 10 * time.Millisecond
)

// Options say what to play, and how.
type Options struct {
	// Files are a project's texts by path, with a plain project.toml unless they have one. Dir names a project in their place.
	Files map[string]string
	Dir   string
	// EvenIfSolo opens a room for a project that would refuse one.
	EvenIfSolo bool
	// Link puts a bad network between each player and the server. Steps then keep pace with the wall clock.
	// Without one, all that a step sends has arrived by the next.
	Link   *lossy.Conditions
	Server server.Options
	// Seed is the server's, and 1 if it is left out.
	Seed uint64
	// Prepare, unless it is nil, may add to the server before its game begins.
	Prepare func(host *server.Server)
}

// Room is a server and the players who have joined it.
type Room struct {
	Server  *Server
	Players []*Player
	Files   *project.Project

	t       testing.TB
	options Options
	joins   uint64
	// due is when the next step may begin on a bad network.
	due time.Time
}

// Server is a room's server.
type Server struct {
	*server.Server
	Side
}

// Player is one player's side.
type Player struct {
	*client.Client
	Side

	// Input is what the player does in every tick, until the test changes it.
	Input protocol.Steer
	// Frozen has steps leave the player out, as if its machine had stalled.
	Frozen bool

	// lost counts the server's datagrams that are no longer waited for.
	lost uint64
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Write makes a project of texts by path, and returns its folder.
func Write(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, project.ConfigName), []byte("name = \"Room\"\nentry_scene = \"scenes/main.scene.json\"\n"), 0o644))
	for path, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, path), []byte(text), 0o644))
	}
	return dir
}

// Open starts a room with no players, which ends with the test.
func Open(t testing.TB, options Options) *Room {
	t.Helper()
	if options.Dir == "" {
		options.Dir = Write(t, options.Files)
	}
	files, err := project.Open(options.Dir)
	must(t, err)
	t.Cleanup(func() { _ = files.Close() })
	if options.EvenIfSolo {
		files.Config.Multiplayer.SoloOnly = false
	}
	side := openGame(t, "the server", files, room.ServerOptions(files, game.Options{Seed: cmp.Or(options.Seed, 1)}))
	options.Server.Address = cmp.Or(options.Server.Address, "127.0.0.1:0")
	host, err := room.Serve(side.playing, options.Server)
	must(t, err)
	t.Cleanup(func() { host.Close("the test is over") })
	if options.Prepare != nil {
		options.Prepare(host)
	}
	must(t, side.playing.Begin())
	return &Room{Server: &Server{host, side}, Files: files, t: t, options: options}
}

// Join adds a player, and steps until it has been seated.
func (r *Room) Join() *Player {
	r.t.Helper()
	r.joins++
	invitation := r.Server.Invitation()
	if r.options.Link != nil {
		conditions := *r.options.Link
		conditions.Seed += r.joins
		relay, err := lossy.Open(invitation.Address, conditions)
		must(r.t, err)
		r.t.Cleanup(relay.Close)
		invitation.Address = relay.Address()
	}
	link, err := room.Dial(r.t.Context(), invitation, r.Files)
	must(r.t, err)
	r.t.Cleanup(link.Close)
	link.Lockstep = r.options.Link == nil
	player := &Player{Side: openGame(r.t, fmt.Sprint("player ", r.joins), r.Files, room.ClientOptions(link, game.Options{}))}
	player.Client = room.Join(link, player.playing)
	player.Drive = func(input *protocol.Steer) { *input = player.Input }
	must(r.t, player.playing.Begin())
	r.Players = append(r.Players, player)
	if r.options.Link == nil {
		r.seat(player)
	}
	r.Until("the player is seated", func() bool {
		must(r.t, player.Err())
		return player.Seated()
	})
	return player
}

// seat has the very next step seat a player, so that how many ticks a joining takes does not depend on the machine.
func (r *Room) seat(player *Player) {
	await(patience, func() bool { return r.Server.Arriving() > 0 || player.Err() != nil })
	earlier := r.Server.Players()
	r.Step(1)
	for _, seat := range r.Server.Players() {
		if !slices.Contains(earlier, seat) {
			player.awaitAllOf(seat)
		}
	}
}

// Leave takes a player out, and steps until the server has noticed.
func (r *Room) Leave(player *Player) {
	r.t.Helper()
	r.Players = slices.DeleteFunc(slices.Clone(r.Players), func(other *Player) bool { return other == player })
	player.Close()
	if seat := r.Server.Player(player.ID); seat != nil && r.options.Link == nil {
		await(patience, func() bool { return seat.Peer.Err() != nil })
	}
	r.Until("the player has left", func() bool { return r.Server.Player(player.ID) == nil })
}

// Step plays so many frames, each a tick long: every player's, and then the server's.
func (r *Room) Step(frames int) {
	seconds := 1 / float64(r.Files.Config.TickRate)
	for range frames {
		for _, player := range r.Players {
			if !player.Frozen {
				player.Frame(seconds)
			}
		}
		r.deliver()
		r.Server.Frame(seconds)
		r.deliver()
		if r.options.Link != nil {
			time.Sleep(time.Until(r.due))
			r.due = time.Now().Add(time.Duration(seconds * float64(time.Second)))
		}
	}
}

// Until steps until something holds, and fails the test if it never does.
func (r *Room) Until(what string, holds func() bool) {
	r.t.Helper()
	for began := time.Now(); !holds(); r.Step(1) {
		if time.Since(began) > patience {
			r.t.Fatalf("waited in vain until %s", what)
		}
	}
}

// deliver waits until a perfect link is empty.
func (r *Room) deliver() {
	for _, player := range r.Players {
		if seat := r.Server.Player(player.ID); seat != nil && !player.Frozen && r.options.Link == nil {
			player.awaitAllOf(seat)
		}
	}
}

// await waits, with no steps, until something holds, and reports whether it came to.
func await(limit time.Duration, holds func() bool) bool {
	for waited := time.Duration(0); !holds(); {
		if waited > limit {
			return false
		}
		began := time.Now()
		time.Sleep(pollTime)
		waited += min(time.Since(began), longestPoll)
	}
	return true
}

func (p *Player) awaitAllOf(seat *server.Player) {
	if !await(deliveryTime, func() bool { return p.Err() != nil || p.hasAllOf(seat) }) {
		p.lost = seat.Peer.Traffic().Datagrams.Sent.Packets - p.Peer.Traffic().Datagrams.Received.Packets
	}
}

func (p *Player) hasAllOf(seat *server.Player) bool {
	near, far := p.Peer.Traffic(), seat.Stats()
	return far.Newest == p.Command && near.Stream.Received == far.Stream.Sent && near.Datagrams.Received.Packets+p.lost >= far.Datagrams.Sent.Packets &&
		(far.Stream.Received == near.Stream.Sent || far.Throttled)
}
