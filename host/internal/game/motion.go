package game

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/animation"
	"github.com/bulkhead-engine/bulkhead/host/internal/particles"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func (g *Game) openMotion() {
	g.services.animation = animation.New(animation.Setup{
		World: g.world, Models: g.models.Library, Meter: g.meter,
		Finished: func(node world.Node, clip string) {
			g.scripts.CallWidgetHook(node, protocol.HookAnimationFinished, value.String(clip))
		},
	})
	g.services.particles = particles.New(particles.Setup{
		World: g.world, Models: g.models.Library, Meter: g.meter, Seed: g.options.Seed, Layers: g.files.Config.Layers,
	})
}

// Particles returns the game's emitters. Show starts them. Start them sooner to have unseen frames make particles for a later picture.
func (g *Game) Particles() *particles.System {
	return g.services.particles
}

func (g *Game) showMotion() {
	g.services.animation.CatchUp()
	g.screen.painter.Pose = g.services.animation.Dress
	g.services.particles.Start()
}

func (g *Game) resetMotion() {
	g.services.animation.Reset()
	g.services.particles.Reset()
}

// animate moves the clips on, and tells scripts of those that end.
func (g *Game) animate(seconds float64, moment scripts.Moment) {
	if g.services.animation.Advance(seconds) {
		g.scripts.RunCallbacks(moment)
	}
}

// finishMotion follows what lateUpdate did, so that the picture shows it.
func (g *Game) finishMotion(seconds float64) {
	g.services.animation.CatchUp()
	g.placeSockets()
	g.services.particles.Advance(seconds)
}

func (g *Game) placeSockets() {
	if g.services.animation.Holding() {
		defer g.meter.Enter(g.meter.Enter(g.meter.Named(animation.Bucket)))
		g.services.animation.PlaceSockets()
	}
}

// withParticles gives a frame its swarms, of which no past is kept.
func (g *Game) withParticles(frame *view.Frame) *view.Frame {
	if frame.Swarms = frame.Swarms[:0]; !g.looksBack() {
		frame.Swarms = g.services.particles.AppendSwarms(frame.Swarms)
	}
	return frame
}
