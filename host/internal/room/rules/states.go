package rules

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The limits on states.
const (
	maxStateBytes = 64 << 10
	maxStateDepth = 8
	// maxFactBytes bounds them all together, and so what a player is sent on joining.
	maxFactBytes = 4 << 20
)

// checkState returns an error unless a state may be replaced by another.
func (r *Referee) checkState(about subject, state value.Value) error {
	if kind := state.Kind(); kind != value.KindTable && kind != value.KindList {
		return fmt.Errorf("the state %s is not accepted; it takes a table", state)
	}
	if err := packet.CheckData(state, maxStateDepth, maxStateBytes); err != nil {
		return err
	}
	if growth := cost(about, state) - cost(about, r.facts.get(about)); growth > 0 && r.facts.bytes+growth > maxFactBytes {
		return fmt.Errorf("the states of a room may hold %d MB in all", maxFactBytes>>20)
	}
	return nil
}

func (r *Referee) setState(about subject, state value.Value) ([]value.Value, error) {
	if err := r.checkState(about, state); err != nil {
		return nil, err
	}
	if about.kind == kindAvatar {
		r.keepAvatar(about.node, state)
	} else {
		r.set(about, state)
	}
	return outcome("")
}

func (r *Referee) setGameState(call *scripts.RoomCall) ([]value.Value, error) {
	return r.setState(subject{kind: kindGame}, call.Argument(0))
}

func (r *Referee) playerStateSetter(of kind) handler {
	return func(call *scripts.RoomCall) ([]value.Value, error) {
		player := call.Argument(0).Text()
		if r.seats[player] == nil {
			return outcome(reasonUnknownParticipant)
		}
		return r.setState(subject{kind: of, player: player}, call.Argument(1))
	}
}

func (r *Referee) setAvatarState(call *scripts.RoomCall) ([]value.Value, error) {
	node := r.object(call.Argument(0))
	if node.IsZero() {
		return outcome(reasonUnknownObject)
	}
	return r.setState(subject{kind: kindAvatar, node: node}, call.Argument(1))
}

// keepAvatar sets an object's state, with the `alive` that its health gives it.
func (r *Referee) keepAvatar(node world.Node, state value.Value) {
	r.known[node.Index] = node
	if health := state.Get("health"); health.Kind() == value.KindNumber {
		state = state.With("alive", value.Bool(health.Number() > 0))
		r.arsenal.Track(node, health.Number() > 0)
	} else {
		r.arsenal.Forget(node)
	}
	r.set(subject{kind: kindAvatar, node: node}, state)
}

// privateState with no argument gives a control script that of its own player, as it does in prediction.
func (r *Referee) privateState(call *scripts.RoomCall) ([]value.Value, error) {
	player := call.Argument(0).Text()
	if controller := r.controllers[call.Caller]; call.Argument(0).IsNil() && controller != nil {
		player = controller.ID
	}
	return []value.Value{r.state(subject{kind: kindPrivate, player: player})}, nil
}
