package hosting

import (
	"context"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
)

// Drain has a room seat nobody more, and plays on until it is empty, the time is up or ctx ends.
func Drain(ctx context.Context, host *server.Server, longest time.Duration) {
	host.Drain()
	if longest <= 0 || len(host.Players()) == 0 || host.Game.App().Quitting {
		return
	}
	host.Logf(zerolog.InfoLevel, "draining: the room ends when its players have left, or in %v, or at another signal", longest)
	ctx, emptied := context.WithTimeout(ctx, longest)
	defer emptied()
	host.Game.BetweenFrames(func() {
		if len(host.Players()) == 0 {
			emptied()
		}
	})
	host.Run(ctx)
}
