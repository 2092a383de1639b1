package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/time/rate"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/combat"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	// A player's scripts may send sendBurst messages at once, and then sendsPerSecond. The server hears a little more, so none queue up.
	sendsPerSecond = 100
	sendBurst      = 64
	// maxMirroredBytes and maxWaiting bound what a server can make a player keep. An honest one stays far below.
	maxMirroredBytes = 8 * maxFactBytes
	maxWaiting       = 1 << 18
)

// guest is the rules on a player's side. It is a [scripts.Referee].
type guest struct {
	side
	player *client.Client
	// synced says that the world has arrived. Until its scripts have started, calls of their hooks are kept in waiting.
	synced         func() bool
	waiting        []func()
	sends, presets *rate.Limiter
}

// Join adds the rules to a player's side whose game has not begun. Synced says whether the world has arrived.
func Join(player *client.Client, synced func() bool) {
	g := &guest{player: player, synced: synced, sends: rate.NewLimiter(sendsPerSecond, sendBurst), presets: rate.NewLimiter(presetsPerSecond, presetBurst)}
	g.begin(player.Game)
	maps.Copy(g.handlers, map[string]handler{
		protocol.RoomRemoteCall: needing(protocol.RightNet, g.callServer),

		"sendAction":              needing(protocol.RightNet, g.sendAction),
		"sendPresetMessage":       needing(protocol.RightNet, g.sendPreset),
		"getPresetMessageOptions": g.presetOptions,
		"getPrivateState":         g.privateState,
		"getLocalParticipant": func(*scripts.RoomCall) ([]value.Value, error) {
			return []value.Value{participant(player.ID, player.Slot)}, nil
		},
	})
	player.Add(client.Part{Begun: g.begun, Heard: g.heard, BeforeTick: g.countTick, Show: g.show})
}

func (g *guest) begun() error {
	g.game.Scripts().Referee = g
	g.game.FollowWith(g.primary)
	return nil
}

func (g *guest) Answer(call *scripts.RoomCall) ([]value.Value, error) { return g.answer(call) }
func (g *guest) SceneLoaded(bool)                                     {}
func (g *guest) Record() value.Value                                  { return value.Value{} }
func (g *guest) Resume(value.Value)                                   {}
func (g *guest) Withdraw(func(*scripts.RoomCall) bool)                {}
func (g *guest) Retracted(world.Node)                                 {}

func (g *guest) primary() world.Node {
	if ids := g.facts.get(subject{kind: kindControlled, player: g.player.ID}).Items(); len(ids) > 0 {
		return g.object(ids[0])
	}
	return world.Node{}
}

func (g *guest) callHook(name string, arguments ...value.Value) {
	g.waiting = append(g.waiting, func() { g.game.Scripts().CallHook(name, arguments...) })
}

func (g *guest) heard(message *packet.Message) error {
	if len(g.waiting) > maxWaiting {
		return errors.New("the server sent more messages than scripts could be given")
	}
	switch message.Topic {
	case packet.TopicFact:
		return g.learn(subject{kind(message.Name), message.Player, message.Node}, message.Data)
	case packet.TopicShot:
		shot, err := combat.Unpack(message.Data, len(g.settings.Weapons))
		if err == nil {
			g.waiting = append(g.waiting, func() { g.showShot(&shot) })
		}
		return err
	case packet.TopicEvent, packet.TopicCall, packet.TopicPreset:
		if err := packet.CheckPayload(message.Name, message.Data); err != nil {
			return fmt.Errorf("the server sent a message that is not accepted: %w", err)
		}
		g.pass(message)
	}
	return nil
}

// showShot tells scripts of a shot, with its planet where this side shows it.
func (g *guest) showShot(shot *combat.Shot) {
	shared := g.game.World().Table()
	shot.Follow(shared.Frames.List[shot.Carrier].Center.Sub(shared.Lag(shot.Carrier)))
	g.callShotHooks(shot)
}

// pass has scripts told of a message that has been checked.
func (g *guest) pass(message *packet.Message) {
	switch message.Topic {
	case packet.TopicEvent:
		g.callHook(protocol.HookRoomEvent, value.String(message.Name), message.Data)
	case packet.TopicCall:
		name, data := message.Name, message.Data
		g.waiting = append(g.waiting, func() { g.game.Scripts().CallRemote(name, data, 0) })
	case packet.TopicPreset:
		if place := g.presetWithKey(message.Name); place >= 0 {
			g.callHook(protocol.HookPresetMessage, g.preset(place).With("participantId", value.String(message.Player)).With("playerSlot", value.Number(float64(message.Number))))
		}
	}
}

func (g *guest) learn(about subject, data value.Value) error {
	// An avatar's state may have grown by its `alive`.
	if err := packet.CheckData(data, maxStateDepth, maxStateBytes+factOverhead); err != nil {
		return fmt.Errorf("the server sent a state that is not accepted: %w", err)
	}
	if !slices.Contains(kinds(), about.kind) || g.facts.bytes > maxMirroredBytes {
		return errors.New("the server sent a state of an unknown kind, or more of them than a room may have")
	}
	if g.facts.set(about, data) && about.kind.isState() {
		id := service.TextOrNil(about.player)
		if about.kind == kindAvatar {
			id = idOf(about.node)
		}
		g.callHook(protocol.HookStateChanged, value.Table(value.Named("scope", value.String(string(about.kind)))).With("id", id))
	}
	return nil
}

// show draws each held prop with its holder, who may be predicted and so ahead of it, and calls the frame's hooks.
func (g *guest) show(moment scripts.Moment) {
	if !g.synced() {
		return
	}
	g.game.World().PreferCamerasUnder(g.primary())
	for _, about := range g.facts.subjects(kindHeld) {
		if holder, offset := g.holding(about.node); !holder.IsZero() && g.game.World().Alive(about.node) {
			g.placeHeld(about.node, g.game.World().Table().ShownWorld(holder.Index), offset)
		}
	}
	for _, call := range g.waiting {
		call()
	}
	g.waiting = nil
	g.game.Scripts().Settle(false, moment)
}

func (g *guest) send(message *packet.Message) (reason string) {
	if !g.allows(g.sends) {
		return reasonRate
	}
	g.player.Send(message)
	return ""
}

// sendAction tells the server even of an action that it will refuse, so that the scene script hears of that.
func (g *guest) sendAction(call *scripts.RoomCall) ([]value.Value, error) {
	message := &packet.Message{Topic: packet.TopicAction, Name: call.Argument(0).Text(), Data: call.Argument(1)}
	reason, err := checkPayload(message.Name, message.Data)
	switch {
	case err != nil:
		return nil, err
	case reason != "":
		message.Topic, message.Data = packet.TopicOversize, value.Value{}
	case !declared(g.settings.Actions, message.Name):
		reason = reasonUndeclared
	}
	return outcome(cmp.Or(reason, g.send(message)))
}

// callServer is net.rpc.
func (g *guest) callServer(call *scripts.RoomCall) ([]value.Value, error) {
	message, options := &packet.Message{Topic: packet.TopicCall, Name: call.Argument(0).Text(), Data: call.Argument(1)}, call.Argument(2)
	if err := packet.CheckPayload(message.Name, message.Data); err != nil {
		return nil, err
	}
	if to := options.Get("to"); !to.IsNil() && !to.Equal(value.Number(0)) {
		return nil, fmt.Errorf("`to = %s` is not accepted: a player calls only the server", to)
	}
	if options.Get("withInput").Bool() {
		message.Number = g.player.Command
		if call.BeforeTicks() {
			message.Number++ // The frame's input goes with the next command.
		}
	}
	return outcome(g.send(message))
}

func (g *guest) sendPreset(call *scripts.RoomCall) ([]value.Value, error) {
	switch key := call.Argument(0).Text(); {
	case g.presetWithKey(key) < 0:
		return outcome(reasonUndeclared)
	case !g.allows(g.presets):
		return outcome(reasonRate)
	default:
		return outcome(g.send(&packet.Message{Topic: packet.TopicPreset, Name: key}))
	}
}

func (g *guest) preset(place int) value.Value {
	preset := g.settings.Presets[place]
	return value.Table(value.Named("key", value.String(preset.Key)), value.Named("text", value.String(preset.Text)))
}

func (g *guest) presetOptions(*scripts.RoomCall) ([]value.Value, error) {
	var options []value.Value
	for place := range g.settings.Presets {
		options = append(options, g.preset(place))
	}
	return []value.Value{value.List(options...)}, nil
}

func (g *guest) privateState(call *scripts.RoomCall) ([]value.Value, error) {
	return []value.Value{g.state(subject{kind: kindPrivate, player: cmp.Or(call.Argument(0).Text(), g.player.ID)})}, nil
}
