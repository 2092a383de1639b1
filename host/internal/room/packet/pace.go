package packet

import "github.com/bulkhead-engine/bulkhead/sdk/wire"

const (
	// wantedSpare is how many commands the server should have in hand at the worst of its recent ticks. Each adds a tick of lateness.
	wantedSpare = 1
	// hastePerCommand is how much faster the clock runs for each command that the server is short of that.
	// The server remembers a low for about 100 ticks, so much more than a hundredth overshoots.
	hastePerCommand = 0.008
	// mostHaste keeps the change of speed too small to notice.
	mostHaste = 0.05
)

// Pace is a datagram that tells a player how early its commands are arriving.
type Pace struct {
	Tick uint64
	// Spare is the fewest commands that the server has lately had left after a tick. It is negative if it has gone without.
	Spare int64
}

func (p *Pace) write(e *wire.Encoder) {
	e.Begin(kindPace).Uint(p.Tick)
	writeSigned(e, p.Spare)
}

func (p *Pace) read(d *wire.Decoder) {
	p.Tick, p.Spare = d.Uint(), readSigned(d)
}

// Speed returns how fast the player's clock should run, around 1, to keep the server's buffer of its commands just above empty.
func (p *Pace) Speed() float64 {
	return 1 + min(max((wantedSpare-float64(p.Spare))*hastePerCommand, -mostHaste), mostHaste)
}
