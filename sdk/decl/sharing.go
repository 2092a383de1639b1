package decl

// Sharing is how the state that a plugin keeps in checkpoints reaches the players of a room. With none, it stays on the server.
// On a player's side, a call that would change a plugin which shares warns and does nothing.
type Sharing string

// The ways of sharing.
const (
	// SharesCalls suits large state that only calls change. A player who joins is given the
	// records, and from then on each call is made again on that player's side.
	SharesCalls Sharing = "calls"
	// SharesRecords suits a few small records that change by themselves, such as a clock. Players are given
	// them all a few times a second, so the plugin's Restore must also work while it runs.
	SharesRecords Sharing = "records"
)
