package component

import (
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func multiplayer() decl.Component {
	return decl.Component{
		Name: protocol.MultiplayerComponent,
		Doc:  "The node's part in a room. Solo play ignores it, and no script can change it.",
		Fields: []decl.Field{
			{Name: "runtime", Type: decl.Enum("authority", "presentation"), Optional: true,
				Doc: "Whether its scripts run on the server or on every player's side. Left out, it is presentation for a camera or a widget, and otherwise authority."},
			{Name: "playerSlot", Type: decl.Integer().Within(0, 256), Default: value.Number(0), Doc: "The slot whose player controls it, or 0 for none."},
			{Name: "controllable", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether a player can be handed it, though it has no slot."},
			{Name: "health", Type: decl.Number().Within(0, 1e9), Optional: true,
				Doc: "The `health` that its avatar state starts with. Left out, it is 100 if it can be controlled, and otherwise weapons do it no harm."},
			{Name: "spawnTemplate", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether it stays disabled, for `multiplayer.spawn` to copy by its name."},
			{Name: "respawnDelayMs", Type: decl.Number().Within(0, 86_400_000).In("ms"), Default: value.Number(0), Doc: "How long after a copy has gone another takes its place, or 0 for never."},
			{Name: "killHeight", Type: decl.Number().In("m"), Optional: true, Doc: "The height below which a copy is despawned."},
			{Name: "variables", Type: decl.Data(), Optional: true, Doc: "The variables that a copy starts with, by name."},
		},
	}
}
