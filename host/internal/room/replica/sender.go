package replica

import (
	"math"
	"sync"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// snapshotRate is about how many snapshots a player gets in a second, and snapshotBytes the budget of one.
	// With QUIC's own bytes, they come to under 30 KB/s.
	snapshotRate  = 30
	snapshotBytes = 750
)

// snapshotTicks returns how many ticks lie between two of a player's snapshots.
func snapshotTicks(tickRate float64) uint64 {
	return uint64(math.Ceil(tickRate / snapshotRate))
}

// Sender tells the players of a room what happens in the server's world.
type Sender struct {
	// Own, unless it is nil, returns the objects that a player predicts, for each of that player's
	// snapshots. What is near the first is sent most often.
	Own func(player *server.Player) []packet.Own

	host      *server.Server
	interval  uint64
	nodes     census
	variables variables
	courier   *courier
	// header is the last update, without its lists.
	header packet.Update
	seats  map[*server.Player]*seat
}

// seat is a player who has been sent the whole world.
type seat struct {
	feed
	// due is the tick of the next snapshot.
	due uint64
}

// Serve has a room replicate its world. Call it before the game begins.
func Serve(host *server.Server) *Sender {
	playing := host.Game
	tickRate := float64(playing.Files().Config.TickRate)
	s := &Sender{
		host: host, interval: snapshotTicks(tickRate), seats: map[*server.Player]*seat{},
		nodes:     census{world: playing.World(), catalog: playing.Catalog(), tickSeconds: 1 / tickRate},
		variables: variables{told: protocol.Variables{Alive: playing.World().Alive}, places: map[protocol.Variable]int{}},
		courier:   newCourier(playing.Plugins(), 1/tickRate),
	}
	host.Add(server.Part{
		Begun: s.begin,
		Left:  func(player *server.Player) { delete(s.seats, player) },
		Acknowledged: func(player *server.Player, heard, earlier uint64) {
			if seated := s.seats[player]; seated != nil {
				seated.acknowledge(heard, earlier)
			}
		},
		EndFrame: s.endFrame,
	})
	return s
}

func (s *Sender) begin() error {
	s.host.Game.Scripts().ObserveVariables(s.variables.note)
	s.host.Game.Plugins().Observe(func(deed slots.Deed) { s.courier.note(&deed) })
	s.flush()
	return nil
}

func (s *Sender) endFrame() {
	s.flush()
	tick := s.host.Tick()
	for _, player := range s.host.Players() {
		if seated := s.seats[player]; seated != nil && tick >= seated.due {
			// Players take turns, so that every tick has a share of the work.
			seated.due = tick + s.interval - (tick+uint64(player.Slot))%s.interval
			s.sendSnapshot(player, seated)
		}
	}
}

// flush sends at once all that has changed but poses, and the whole world to any player who has just joined.
// A message sent after it may name any node.
func (s *Sender) flush() {
	update, news := s.takeUpdate()
	var encoded []byte
	var whole func() []byte
	for _, player := range s.host.Players() {
		seated := s.seats[player]
		if seated == nil {
			if whole == nil {
				whole = s.whole()
			}
			s.seats[player] = &seat{feed: feed{joined: s.nodes.pass}}
			player.Peer.SendLater(whole)
			continue
		}
		seated.owe(s.nodes.moved)
		if !news {
			continue
		}
		if encoded == nil {
			encoded = packet.Encode(&update)
		}
		player.Peer.Send(encoded)
		s.host.Counters.DeltaBytes += uint64(len(encoded))
	}
}

func (s *Sender) takeUpdate() (update packet.Update, news bool) {
	playing, before := s.host.Game, s.header
	shared, scene := playing.World().Table(), playing.Stage().Current()
	update = packet.Update{Tick: s.host.Tick(), Gravity: shared.Gravity, Scene: [3]string{scene.Name, scene.State, scene.Mode}, Revision: shared.Scene}
	s.header = update
	if update.Revision != before.Revision {
		s.variables.restart(playing.Scripts().DumpVariables())
	}
	s.nodes.take(&update)
	s.courier.take(&update)
	update.Variables = s.variables.take()
	changed := len(update.Gone) + len(update.Nodes)
	s.host.Counters.DirtyNodes += uint64(changed + len(s.nodes.moved))
	news = changed+len(update.Variables)+len(update.States)+len(update.Deeds) > 0
	return update, news || update.Gravity != before.Gravity || update.Scene != before.Scene || update.Revision != before.Revision
}

// whole copies the world for those who join. It shares records with the game, and leaves encoding to a player's own goroutine.
func (s *Sender) whole() func() []byte {
	update := s.header
	update.Nodes, update.Variables, update.States = s.nodes.whole(), s.variables.whole(), s.courier.whole()
	return sync.OnceValue(func() []byte { return packet.Encode(&update) })
}

func (s *Sender) sendSnapshot(player *server.Player, seated *seat) {
	snapshot := packet.Snapshot{Tick: s.host.Tick(), Command: player.Command}
	if s.Own != nil {
		snapshot.Own = s.Own(player)
	}
	var focus *geom.Vec3
	if nodes := s.nodes.world; len(snapshot.Own) > 0 && nodes.Alive(snapshot.Own[0].Node) {
		focus = new(nodes.Table().World(snapshot.Own[0].Node.Index).Position)
	}
	seated.makeWay(player.Peer.Traffic().Stream.Sent.Bytes)
	seated.fill(&snapshot, &s.nodes, focus)
	encoded := packet.Encode(&snapshot)
	player.Peer.Toss(encoded)
	s.host.Counters.DeltaBytes += uint64(len(encoded))
	s.host.Counters.CorrectionBytes += snapshot.OwnBytes(&s.nodes.scratch)
	s.host.Counters.FullBytes += uint64(s.nodes.wholeBytes)
}
