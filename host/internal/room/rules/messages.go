package rules

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func (r *Referee) heard(player *server.Player, message *packet.Message) {
	sender := r.seats[player.ID]
	switch message.Topic {
	case packet.TopicAction:
		r.act(sender, message.Name, message.Data)
	case packet.TopicOversize:
		r.refuseAction(sender, message.Name, reasonTooLarge)
	case packet.TopicCall:
		r.game.Scripts().CallRemote(message.Name, message.Data, player.Slot)
	case packet.TopicPreset:
		if r.presetWithKey(message.Name) >= 0 && r.allows(sender.presets) {
			r.outbox.add("", &packet.Message{Topic: packet.TopicPreset, Name: message.Name, Player: player.ID, Number: uint64(player.Slot)})
		}
	}
}

// act gives the scene script an action that is not too large, or tells it why not.
func (r *Referee) act(player *seat, name string, payload value.Value) (reason string) {
	switch {
	case !declared(r.settings.Actions, name):
		return r.refuseAction(player, name, reasonUndeclared)
	case !r.allows(player.actions):
		return r.refuseAction(player, name, reasonRate)
	}
	r.game.Scripts().CallHook(protocol.HookPlayerAction, player.participant(), value.String(name), payload)
	return ""
}

// refuseAction returns its reason.
func (r *Referee) refuseAction(player *seat, name, reason string) string {
	if r.outbox.refusals++; r.outbox.refusals <= maxLetters {
		r.game.Scripts().CallHook(protocol.HookActionRefused, player.participant(), value.String(name), value.String(reason))
	}
	return reason
}

// sendAction is a control script's, in the name of its player.
func (r *Referee) sendAction(call *scripts.RoomCall) ([]value.Value, error) {
	name, payload, player := call.Argument(0).Text(), call.Argument(1), r.controllers[call.Caller]
	switch reason, err := checkPayload(name, payload); {
	case err != nil:
		return nil, err
	case player == nil:
		return outcome(reasonNoController)
	case reason != "":
		return outcome(r.refuseAction(player, name, reason))
	}
	return outcome(r.act(player, name, payload))
}

func (r *Referee) sendEvent(call *scripts.RoomCall) ([]value.Value, error) {
	name, payload, to := call.Argument(0).Text(), call.Argument(1), call.Argument(2)
	switch reason, err := checkPayload(name, payload); {
	case err != nil:
		return nil, err
	case reason != "":
		return outcome(reason)
	case !declared(r.settings.Events, name):
		return outcome(reasonUndeclared)
	case !to.IsNil() && r.seats[to.Text()] == nil:
		return outcome(reasonUnknownParticipant)
	}
	return outcome(r.outbox.post(to.Text(), &packet.Message{Topic: packet.TopicEvent, Name: name, Data: payload}))
}

// callPlayers is net.rpc.
func (r *Referee) callPlayers(call *scripts.RoomCall) ([]value.Value, error) {
	name, data, to := call.Argument(0).Text(), call.Argument(1), call.Argument(2).Get("to")
	if err := packet.CheckPayload(name, data); err != nil {
		return nil, err
	}
	var receiver string
	for _, player := range r.host.Players() {
		if player.ID == to.Text() || float64(player.Slot) == to.Number() {
			receiver = player.ID
		}
	}
	if !to.IsNil() && receiver == "" {
		return outcome(reasonUnknownParticipant)
	}
	return outcome(r.outbox.post(receiver, &packet.Message{Topic: packet.TopicCall, Name: name, Data: data}))
}
