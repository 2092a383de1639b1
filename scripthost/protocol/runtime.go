package protocol

import (
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Role is the part that a host plays in a room.
type Role string

// The roles. Solo play has none.
const (
	RoleServer Role = "server"
	RoleClient Role = "client"
)

// MultiplayerComponent says where a node's scripts run in a room, and who may control it.
const MultiplayerComponent = "Multiplayer"

// LocalRows is how many of a world's first rows are for the nodes that a player's own scripts make.
// The server's nodes come after them, so a handle or an id means the same on every side.
const LocalRows = 4096

// Placement says where a node's scripts run in a room.
type Placement uint8

// The placements.
const (
	// PlacedAuthority is on the server alone.
	PlacedAuthority Placement = iota
	// PlacedControl is on the server, and as prediction on the side of the player who controls the node.
	PlacedControl
	// PlacedPresentation is on every player's side.
	PlacedPresentation
)

// PlacementOf returns where a node's scripts run.
func PlacementOf(node value.Node, record *table.Record) Placement {
	settings, _ := record.Component(MultiplayerComponent)
	runtime := settings.Get("runtime").Text()
	_, isCamera := record.Component(CameraComponent)
	_, isWidget := record.Component(WidgetComponent)
	switch {
	case node.Index <= LocalRows:
		return PlacedPresentation
	case settings.Get("playerSlot").Int() > 0 || settings.Get("controllable").Bool():
		return PlacedControl
	case runtime == "presentation" || runtime == "" && (isCamera || isWidget):
		return PlacedPresentation
	default:
		return PlacedAuthority
	}
}

// ObjectID returns the id by which scripts know a node. It counts the generation in, so that it never comes to name another.
func ObjectID(node value.Node) float64 {
	return float64(uint64(node.Generation)*table.Slots + uint64(node.Index))
}

// NodeWithID undoes ObjectID. The node may not be alive.
func NodeWithID(id float64) value.Node {
	if !(id >= 0 && id < table.Slots<<32) || id != float64(uint64(id)) {
		return value.Node{}
	}
	return value.Node{Index: uint32(uint64(id) % table.Slots), Generation: uint32(uint64(id) / table.Slots)}
}

// Steer has the control scripts of one node run for one tick.
type Steer struct {
	Node value.Node
	// Command counts the player's commands. With no player it counts ticks.
	Command uint64
	// Settled is, in prediction, the last command that will not be replayed.
	Settled uint64
	Flags   SteerFlags
	// AimYaw is from +Z toward +X, and AimPitch is upward.
	AimYaw, AimPitch float64
	Controls
}

// SteerFlags say how a Steer came about.
type SteerFlags uint64

// The flags of a Steer.
const (
	// SteerCommanded says that it is a player's command, which has an aim.
	SteerCommanded SteerFlags = 1 << iota
	// SteerReplayed says that the command has been predicted before.
	SteerReplayed
	// SteerRewound begins a replay: the scripts' variables go back to what they were before this command.
	SteerRewound
	// SteerRead asks for the scripts' variables as the command leaves them, in Result.Readings.
	SteerRead
)

// MaxPredicted is how many commands a player's side may be ahead of the server's word.
const MaxPredicted = 128

// CallRoom carries a function of `multiplayer` or `net` to the host. It takes the function's name,
// the node whose script calls, whether that is in its setup, and then the arguments.
const CallRoom = "multiplayer.call"

// RightNet is what a group's `allow` must list for it to send anything to another side.
const RightNet = "net"

// EventRemoteCall calls onRpc[Name] with Data. Ticket is the sender.
const EventRemoteCall EventKind = 240
