package game

import (
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/app"
	"github.com/bulkhead-engine/bulkhead/host/internal/audio"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// openPlayerServices adds the services that are about the player: what is heard, the window and the controls.
func (g *Game) openPlayerServices() {
	setup := audio.Setup{Files: g.files, World: g.world, Destroy: func(node world.Node) { g.scripts.Doom(node) }}
	if g.options.Sound {
		setup.Output = audio.NewSpeaker(g.files.Dir, g.book)
	}
	g.services.audio = audio.New(setup)
	g.services.controls = app.NewControls(g.files, func(event protocol.Event) { g.scripts.Announce(event) })
	if err := g.loadBindings(); err != nil {
		g.book.Logf(zerolog.WarnLevel, "%v", err)
	}
}

// App returns what the game has decided about its window, its pace, pausing and quitting.
func (g *Game) App() *app.App {
	return g.services.app
}

// Over reports whether no frame is to follow: a script has quit, or a replay has ended or differs.
func (g *Game) Over() bool {
	return g.services.app.Quitting || g.Tape().Ended()
}

// Mute keeps the game's sounds from the sound device, or lets them through again.
func (g *Game) Mute(muted bool) {
	g.services.audio.Muted = muted
}

// gameSeconds returns how much of a frame is game time: none while the game is paused.
func (g *Game) gameSeconds(seconds float64) float64 {
	paused := g.services.app.Paused
	g.services.audio.SetGamePaused(paused)
	if paused {
		// What is pressed in a menu must not reach the first tick after it.
		g.tickInput.BeginSpan()
	}
	return g.services.app.GameSeconds(seconds)
}

func (g *Game) playSounds(seconds float64) {
	if !g.services.audio.Idle() {
		defer g.meter.Enter(g.meter.Enter(g.meter.Named("audio")))
		g.services.audio.Advance(seconds)
	}
}
