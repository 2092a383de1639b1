package game

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/trace"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// catchUpTime is how long a real-time frame goes on running the ticks that it
// owes. The rest are dropped, so an overloaded game slows down and does not freeze.
const catchUpTime = 12 * time.Millisecond

// Frame plays one frame of the given length in seconds.
func (g *Game) Frame(realSeconds float64) {
	defer g.tracer.end(trace.Frame, g.tracer.beginFrame(g.clock.frame))
	g.meter.BeginFrame()
	g.world.BeginFrame()
	g.book.SetFrame(g.clock.frame)
	g.takeInput(realSeconds)
	seconds := g.gameSeconds(realSeconds)
	moment := scripts.Moment{Frame: g.clock.frame, Time: g.clock.time, Delta: seconds, Input: &g.frameInput}

	g.plugins.Revive()
	g.scripts.BeginFrame(moment)
	g.scripts.Run(protocol.StageUpdate, moment)
	g.animate(seconds, moment)

	g.clock.advance(seconds)
	for began := time.Now(); g.clock.takeTick(); {
		g.tick(moment)
		if g.options.RealTime && time.Since(began) > catchUpTime {
			g.clock.dropTicks()
		}
	}

	g.world.SetBlend(g.clock.blend())
	g.placeSockets()
	g.player.MoveCameras(seconds)
	g.scripts.Run(protocol.StageLateUpdate, moment)
	g.finishMotion(seconds)
	g.playSounds(realSeconds)
	g.layOutGUI()
	g.models.catchUp(g.world, !g.options.RealTime)
	g.services.assets.Loader.Advance()
	if g.screen != nil {
		g.Draw(seconds)
	}
	g.interlude()
	g.meter.EndFrame()
}

func (g *Game) tick(moment scripts.Moment) {
	defer g.tracer.end(trace.Tick, g.tracer.begin())
	moment.Delta = 1 / g.clock.tickRate
	moment.Input = &g.tickInput
	g.world.BeginTick()
	g.scripts.Run(protocol.StageFixedUpdate, moment)
	g.plugins.Tick(moment.Delta)
	g.scripts.RunCallbacks(moment)
	g.scripts.RunContacts(moment)
	g.scripts.Run(protocol.StagePostFixedUpdate, moment)
	g.tickInput.BeginSpan()
}

func (g *Game) takeInput(seconds float64) {
	if g.screen != nil {
		g.screen.takeInput(&g.frameInput)
		g.offerInput(seconds)
		g.player.Read(&g.frameInput, g.services.controls.Actions, seconds, g.services.app.Paused)
		g.tickInput.Extend(&g.frameInput)
	}
}
