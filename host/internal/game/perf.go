package game

import (
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

func (g *Game) openProfiler() {
	g.services.perf = perf.New(perf.Setup{
		Meter: g.meter, Supervisor: g.supervisor, App: g.services.app, Gauge: &g.gauge, Count: g.count,
		Warn: func(message string) { g.book.Logf(zerolog.WarnLevel, "%s", message) },
	})
}

// Perf returns the game's profiler: its frames, and what each process and script costs.
func (g *Game) Perf() *perf.Profiler {
	return g.services.perf
}

// WeighScripts has the profiler learn how much memory each script keeps. Call it between frames. Its cost follows the number of things that they keep.
func (g *Game) WeighScripts() {
	if g.scripts != nil {
		g.scripts.Weigh()
	}
}

func (g *Game) count(counts *perf.Counts) {
	counts.Nodes = g.world.Count()
	counts.Drawn = g.drawn
	living := g.services.particles.Counts()
	counts.Particles, counts.Effects, counts.EffectsDropped = living.Particles, living.Effects, living.EffectsDropped
	counts.Voices = g.services.audio.Voices()
	counts.Widgets = g.services.gui.Counts().Widgets
}
