package protocol

// The hooks that a CommandRoomHook may name.
const (
	HookPlayerAction = "onPlayerAction"
	HookRoomEvent    = "onMultiplayerEvent"
	HookStateChanged = "onMultiplayerStateChanged"
)

// The hooks that only the host calls.
const (
	// HookPlayerJoined comes with no arguments: each scene script asks with [RoomNewcomers].
	HookPlayerJoined    = "onPlayerJoined"
	HookPlayerLeft      = "onPlayerLeft"
	HookActionRefused   = "onPlayerActionRefused"
	HookObjectSpawned   = "onObjectSpawned"
	HookObjectDespawned = "onObjectDespawned"
	HookPresetMessage   = "onPresetMessage"
	HookWeaponFired     = "onWeaponFired"
	HookWeaponHit       = "onWeaponHit"
)

// IsSceneHook reports whether a hook of multiplayer is for the scene script alone.
func IsSceneHook(name string) bool {
	switch name {
	case HookPlayerJoined, HookPlayerLeft, HookPlayerAction, HookActionRefused, HookObjectSpawned, HookObjectDespawned:
		return true
	default:
		return false
	}
}

// What a [CallRoom] may name, beside the functions of `multiplayer`.
const (
	// RoomRemoteCall is net.rpc.
	RoomRemoteCall = "rpc"
	// RoomNewcomers returns the players of whom the calling scene script has not been told.
	RoomNewcomers = "newcomers"
)
