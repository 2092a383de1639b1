package protocol

import "github.com/bulkhead-engine/bulkhead/sdk/value"

// ControlsComponent is the component that authors a scene's actions and its look.
const ControlsComponent = "PlayerControls"

// MaxAuthoredActions is how many actions that component may have.
const MaxAuthoredActions = 6

// Bus is one frame of the player's intent, whatever the devices: what object-style scripts read as input.
type Bus struct {
	// MoveX is to the right and MoveY forward, in the unit disc.
	MoveX, MoveY float64
	// LookAxisX and LookAxisY are the held look, from -1 to 1, to the right and down.
	LookAxisX, LookAxisY float64
	// LookDeltaX and LookDeltaY are all of the frame's look, in look units, to the right and down.
	LookDeltaX, LookDeltaY float64
	// Controls is the node whose PlayerControls names the actions, or zero.
	Controls value.Node
	Held     BusButtons
	// Actions has a bit for each authored action that is held, in the author's order.
	Actions uint32
}

// BusButtons is a set of the buttons that every scene has.
type BusButtons uint32

// The buttons.
const (
	BusJump BusButtons = 1 << iota
	BusPrimaryFire
	BusCrouch
	BusSprint
)
