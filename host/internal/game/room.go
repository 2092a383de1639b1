package game

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Room is the server's or a player's side of a multiplayer room. The game calls it at fixed points of each frame.
type Room interface {
	// Begun follows the start of the scripts' processes, before any script has run.
	Begun() error
	// Seconds returns the game time of a frame, given its real length and what scripts have made of that.
	Seconds(wall, scaled float64) float64
	// Receive comes before a frame's first script.
	Receive(moment scripts.Moment)
	BeforeTick(moment scripts.Moment)
	AfterTick(moment scripts.Moment)
	// Show follows a frame's ticks, and comes before the cameras move.
	Show(moment scripts.Moment)
	// EndFrame follows a frame's last script.
	EndFrame()
}

// solo is the room of a game that is in none.
type solo struct{}

func (solo) Begun() error                      { return nil }
func (solo) Seconds(_, scaled float64) float64 { return scaled }
func (solo) Receive(scripts.Moment)            {}
func (solo) BeforeTick(scripts.Moment)         {}
func (solo) AfterTick(scripts.Moment)          {}
func (solo) Show(scripts.Moment)               {}
func (solo) EndFrame()                         {}

// Enter makes the game one side of a room. Call it before Begin.
func (g *Game) Enter(room Room) {
	g.room = room
}

// tickingTime is how long a real-time frame may spend on its ticks. A player's side gets longer in a long
// frame: the server runs each tick that the player drops all the same, and a correction follows.
func (g *Game) tickingTime(moment scripts.Moment) time.Duration {
	if g.options.Role != protocol.RoleClient {
		return catchUpTime
	}
	return max(catchUpTime, time.Duration(moment.Delta/2*float64(time.Second)))
}

// FollowWith has the cameras' rigs follow what a function returns: the primary object of the player whose side this is.
func (g *Game) FollowWith(primary func() world.Node) {
	g.player.Primary = primary
}
