package client

import "github.com/bulkhead-engine/bulkhead/host/internal/room/packet"

const (
	// wantedSpare is how many commands the server should have in hand at the worst of its recent ticks. Each adds a tick of lateness.
	wantedSpare = 1
	// hastePerCommand is how much faster the clock runs for each command that the server is short of that.
	// The server remembers a low for about 100 ticks, so much more than a hundredth overshoots.
	hastePerCommand = 0.008
	// mostHaste keeps the change of speed too small to notice.
	mostHaste = 0.05
)

// pacer runs a player's clock a little fast or slow, to keep the server's buffer of its commands just above empty.
type pacer struct {
	haste float64
	// tick is that of the latest report.
	tick uint64
}

func (p *pacer) hear(report *packet.Pace) {
	if report.Tick > p.tick {
		p.tick = report.Tick
		p.haste = min(max((wantedSpare-float64(report.Spare))*hastePerCommand, -mostHaste), mostHaste)
	}
}
