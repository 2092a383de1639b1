package game

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/trace"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// catchUpTime is how long a real-time frame goes on running the ticks that it
// owes. The rest are dropped, so an overloaded game slows down and does not freeze.
const catchUpTime = 12 * time.Millisecond

// Frame plays one frame of the given length in seconds, or in a replay of the recorded length.
func (g *Game) Frame(realSeconds float64) {
	realSeconds = g.beginTapedFrame(realSeconds)
	defer g.tracer.end(trace.Frame, g.tracer.beginFrame(g.clock.frame))
	g.services.perf.BeginFrame()
	g.meter.BeginFrame()
	g.world.BeginFrame()
	g.book.SetFrame(g.clock.frame)
	g.takeInput(realSeconds)
	seconds := g.room.Seconds(realSeconds, g.gameSeconds(realSeconds))
	moment := scripts.Moment{Frame: g.clock.frame, Time: g.clock.time, Delta: seconds, Input: &g.frameInput}

	g.plugins.Revive()
	g.room.Receive(moment)
	g.scripts.BeginFrame(moment)
	g.scripts.Run(protocol.StageUpdate, moment)
	g.animate(seconds, moment)

	g.clock.advance(seconds)
	step := g.runTicks(moment)

	g.world.SetBlend(g.clock.blend())
	g.room.Show(moment)
	g.placeSockets()
	g.player.MoveCameras(seconds)
	g.scripts.Run(protocol.StageLateUpdate, moment)
	g.finishMotion(seconds)
	g.room.EndFrame()
	g.playSounds(realSeconds)
	g.layOutGUI()
	g.models.catchUp(g.world, g.waitsForFiles())
	g.plugins.ReloadModels(g.models.TakeReloaded())
	g.services.assets.Loader.Advance()
	g.endTapedFrame()
	g.lookBack.history.Mark()
	if g.screen != nil {
		g.Draw(seconds)
	}
	g.interlude()
	g.meter.EndFrame()
	g.services.perf.EndFrame(step)
}

// runTicks runs the ticks that the frame owes.
func (g *Game) runTicks(moment scripts.Moment) perf.Step {
	step := perf.Step{Frame: moment.Frame, TickSeconds: 1 / g.clock.tickRate}
	for began := time.Now(); g.clock.takeTick(); step.Ticks++ {
		g.tick(moment)
		if step.Ticking = time.Since(began); g.overloaded(step.Ticking > g.tickingTime(moment)) {
			step.TicksDropped = g.clock.dropTicks()
		}
	}
	return step
}

func (g *Game) tick(moment scripts.Moment) {
	defer g.tracer.end(trace.Tick, g.tracer.begin())
	moment.Delta = 1 / g.clock.tickRate
	moment.Input = &g.tickInput
	g.lookBack.history.Mark()
	g.world.BeginTick()
	g.Tape().BeginTick()
	g.room.BeforeTick(moment)
	g.scripts.Run(protocol.StageFixedUpdate, moment)
	g.plugins.Tick(moment.Delta)
	g.scripts.RunCallbacks(moment)
	g.scripts.RunContacts(moment)
	g.scripts.Run(protocol.StagePostFixedUpdate, moment)
	g.room.AfterTick(moment)
	g.tickInput.BeginSpan()
	g.checkWorld(atTickEnd)
}

func (g *Game) takeInput(seconds float64) {
	if around, polled := g.pollInput(); polled {
		g.offerInput(around, seconds)
		g.player.Read(&g.frameInput, g.services.controls.Actions, seconds, g.services.app.Paused)
		g.tickInput.Extend(&g.frameInput)
	}
}
