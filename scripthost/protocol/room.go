package protocol

// The hooks that a CommandRoomHook may name.
const (
	HookPlayerAction = "onPlayerAction"
	HookRoomEvent    = "onMultiplayerEvent"
	HookStateChanged = "onMultiplayerStateChanged"
)
