package replica

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// mostWaiting bounds the plugins' states that wait for the view.
const mostWaiting = 16

// Receiver keeps a player's world in step with the server's.
type Receiver struct {
	player *client.Client
	mirror *mirror
	clock  viewClock
	synced bool
	// moment is the latest that the game has given.
	moment scripts.Moment
	// waiting holds states of plugins that change by themselves, each until the view reaches its tick. A failure to adopt one is kept for the next packet.
	waiting []timedState
	failure error
	scratch wire.Encoder
}

type timedState struct {
	checkpoint.State
	tick uint64
}

// Join has a player's game mirror the server's. Call it before the game begins.
func Join(player *client.Client) *Receiver {
	playing := player.Game
	r := &Receiver{player: player, clock: viewClock{interval: float64(snapshotTicks(float64(playing.Files().Config.TickRate)))}}
	r.mirror = newMirror(playing.World(), playing.Catalog(), func(nodes []world.Node) { playing.Scripts().MirrorDestroy(nodes, r.moment) })
	r.moment.Input = &protocol.Input{}
	player.Queue = &queue{mirror: r.mirror, clock: &r.clock}
	player.Add(client.Part{
		Received:   r.receive,
		CaughtUp:   func(moment scripts.Moment) { r.moment = moment },
		BeforeTick: r.beforeTick,
	})
	return r
}

// Synced reports whether the whole world has arrived.
func (r *Receiver) Synced() bool {
	return r.synced
}

// Predict says whether this side moves a node. While it does, the node's body is simulated and the server's poses are not shown.
// It does nothing for a node that has not arrived.
func (r *Receiver) Predict(node world.Node, on bool) {
	r.mirror.predict(node, on)
}

func (r *Receiver) receive(got packet.Packet) error {
	if r.failure != nil {
		return r.failure
	}
	switch got := got.(type) {
	case *packet.Update:
		r.player.Counters.DirtyNodes += uint64(len(got.Gone) + len(got.Nodes))
		r.player.Counters.DeltaBytes += packet.Size(got, &r.scratch)
		return r.update(got)
	case *packet.Snapshot:
		r.player.Counters.DirtyNodes += uint64(len(got.Moves))
		r.player.Counters.DeltaBytes += packet.Size(got, &r.scratch)
		r.player.Counters.CorrectionBytes += got.OwnBytes(&r.scratch)
		r.clock.hear(got.Tick)
		return r.mirror.hear(got)
	}
	return nil
}

func (r *Receiver) update(update *packet.Update) error {
	playing, nodes := r.player.Game, r.mirror.world
	first, replaces := !r.synced, r.synced && update.Revision != nodes.Table().Scene
	if first {
		r.clock.start(update.Tick)
		nodes.SkipTo(update.Tick)
	}
	if update.Gravity != nodes.Table().Gravity {
		nodes.SetGravity(update.Gravity)
	}
	if err := r.mirror.prune(update); err != nil {
		return err
	}
	if scene := (stage.Current{Name: update.Scene[0], State: update.Scene[1], Mode: update.Scene[2]}); replaces || scene != playing.Stage().Current() {
		playing.Scripts().MirrorScene(scene, replaces, r.moment)
	}
	nodes.SetScene(update.Revision)
	if err := r.mirror.grow(update); err != nil {
		return err
	}
	for _, variable := range update.Variables {
		if err := playing.Scripts().MirrorVariable(variable.Variable, variable.Value); err != nil {
			return fmt.Errorf("the server's variable %.60q is refused: %w", variable.Name, err)
		}
	}
	if err := r.adopt(update, first || replaces); err != nil {
		return err
	}
	if first || replaces {
		playing.Plugins().Sync()
		r.mirror.reseat(first)
	}
	r.synced = true
	return r.repeat(update.Deeds)
}

func (r *Receiver) adopt(update *packet.Update, atOnce bool) error {
	plugins := r.player.Game.Plugins()
	for _, state := range update.States {
		timed := slices.ContainsFunc(plugins.Slots(), func(slot *slots.Slot) bool { return slot.Name() == state.Slot && slot.Shares() == decl.SharesRecords })
		if timed && !atOnce && len(r.waiting) < mostWaiting {
			r.waiting = append(r.waiting, timedState{state, update.Tick})
			continue
		}
		r.waiting = slices.DeleteFunc(r.waiting, func(older timedState) bool { return older.Slot == state.Slot })
		if err := plugins.Adopt(&state); err != nil {
			return err
		}
	}
	return nil
}

func (r *Receiver) repeat(deeds []packet.Deed) (err error) {
	nodes := r.mirror.world
	if len(deeds) > 0 {
		// These were one frame on the server, and a plugin's limits for a frame must fall as they did there.
		nodes.BeginFrame()
	}
	for index := 0; index < len(deeds) && err == nil; index++ {
		deed := &deeds[index]
		nodes.Pretend(deed.Stances, func() { err = r.player.Game.Plugins().Repeat(deed.Slot, &deed.Call) })
	}
	return err
}

func (r *Receiver) beforeTick(scripts.Moment) {
	if !r.synced {
		return
	}
	for len(r.waiting) > 0 && r.waiting[0].tick <= r.clock.tick() && r.failure == nil {
		r.failure = r.player.Game.Plugins().Adopt(&r.waiting[0].State)
		r.waiting = slices.Delete(r.waiting, 0, 1)
	}
	from := r.clock.view
	r.clock.advance()
	r.mirror.show(from, r.clock.view)
	r.player.View = r.clock.tick()
}
