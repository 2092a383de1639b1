package game

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

// The parts of a report, named so that they can be embedded side by side.
type (
	logSummary    = logbook.Summary
	timingSummary = timing.Summary
)

// Report is how a game has gone so far. Its JSON is what `bulkhead run --json` prints.
type Report struct {
	// OK is false once a script has raised or a child has failed.
	OK bool `json:"ok"`
	timingSummary
	// Hash covers the world as it is now.
	Hash string `json:"hash"`
	logSummary
	Processes []supervisor.Process `json:"processes"`
	// PerFrame is the same processes' means a frame, with each group's scripts.
	PerFrame []perf.Process `json:"perFrame"`
	// Replay is nil unless the game was one.
	Replay *ReplayReport `json:"replay,omitempty"`
}

// Finish writes the saves and ends the children, so that their last lines and
// costs count, and sums the game up.
func (g *Game) Finish() Report {
	perFrame := g.services.perf.ProcessTotals()
	replayed := g.finishTape()
	g.services.close()
	g.supervisor.Close()
	log := g.book.Summary()
	return Report{
		OK:            log.Errors == 0,
		timingSummary: g.meter.Summary(),
		Hash:          g.world.Hash(),
		logSummary:    log,
		Processes:     g.supervisor.Processes(),
		PerFrame:      perFrame,
		Replay:        replayed,
	}
}
