package game

import (
	"context"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/picture"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// lateFrameGap is the rest between two pictures that are drawn while a child is late.
	lateFrameGap = 16 * time.Millisecond
	// A still picture waits for the plugins until it reaches either of these.
	mostStillViews   = 10_000
	longestStillWait = 30 * time.Second
)

// The parts of the render bucket.
const (
	partInstancing = "renderInstancing"
	partCull       = "renderCull"
	partPasses     = "renderPasses"
)

// partGPUOutOfMemory is the untimed time of a frame in which the GPU refused an allocation.
const partGPUOutOfMemory = "gpuOutOfMemory"

// Window is where a game is seen and its input comes from.
type Window interface {
	Poll(input *protocol.Input)
	SetMouseLocked(locked bool)
	Draw(frame *view.Frame) view.Counts
	Present()
	Closed() bool
}

// queuedWindow is a Window that can tell its wait for the GPU from the rest of Present.
type queuedWindow interface {
	AwaitGPU()
}

// screen is a game's window, with what has been seen and done in it.
type screen struct {
	window  Window
	painter *picture.Painter
	// closed is called when the player closes the window.
	closed func()
	// polled is the latest poll, and pending all input that no frame has had yet.
	polled, pending protocol.Input
	mouseLocked     bool
	presented       time.Time
	// eye is where the plugins publish for: the camera of the latest picture of the present.
	eye geom.Vec3
	// exhausted says that the GPU has run out of memory, and the log has been told.
	exhausted bool
}

// Show has every later frame take its input from a window and draw into it,
// through the named camera or else the active one. The window stays alive while
// a child is late, and closed is called as soon as the player closes it.
func (g *Game) Show(window Window, camera string, closed func()) {
	g.screen = &screen{window: window, painter: picture.NewPainter(g.world, g.plugins.Board(), g.models.Library, camera), closed: closed}
	g.screen.painter.Layers = g.files.Config.Layers
	g.showMotion()
	g.services.assets.Loader.Warmer = g.screen.painter
	g.supervisor.WhileLate = func() {
		if time.Since(g.screen.presented) > lateFrameGap {
			g.screen.poll()
			g.screen.painter.Frame()
			g.present()
		}
	}
}

// Cameras returns the names of the cameras that Show can look through.
func (g *Game) Cameras() []string {
	var names []string
	for _, node := range g.world.Cameras() {
		names = append(names, g.world.Record(node).Name)
	}
	return names
}

func (s *screen) poll() {
	s.window.Poll(&s.polled)
	s.pending.Extend(&s.polled)
	if s.window.Closed() {
		s.closed()
	}
}

func (s *screen) takeInput(into *protocol.Input) {
	s.poll()
	*into = s.pending
	s.pending.BeginSpan()
}

// Draw draws the world as it is, after a frame of the given length. It needs Show.
func (g *Game) Draw(seconds float64) {
	if locked := g.scripts.MouseLocked() || g.player.Captured(); locked != g.screen.mouseLocked && !g.Tape().Replaying() {
		g.screen.mouseLocked = locked
		g.screen.window.SetMouseLocked(locked)
	}
	g.view(seconds)
	g.present()
}

// DrawStill is Draw for a picture that must be whole. While the world stands still, it gives
// the plugins frames of the given length until none has more to show, and waits for every file.
func (g *Game) DrawStill(ctx context.Context, seconds float64) view.Counts {
	began := time.Now()
	g.view(seconds)
	for views := 1; g.plugins.Unfinished() && ctx.Err() == nil; views++ {
		if views == mostStillViews || time.Since(began) > longestStillWait {
			g.book.Logf(zerolog.WarnLevel, "the picture may lack something: a plugin still had more to show at the limit of %d frames or %v", mostStillViews, longestStillWait)
			break
		}
		g.view(seconds)
	}
	g.screen.painter.AddItems()
	g.models.Settle(true)
	g.screen.painter.Frame()
	return g.present()
}

// view gathers the nodes, and lets the plugins publish what the camera will see.
func (g *Game) view(seconds float64) {
	outside := g.meter.Enter(timing.Render)
	gathering := g.meter.BeginPart(partInstancing)
	frame := g.screen.painter.Frame()
	if frame.Lines = frame.Lines[:0]; !g.looksBack() {
		frame.Lines, g.screen.eye = g.scripts.AppendLines(frame.Lines), frame.Camera.Position
	}
	gathering.End()
	g.meter.Enter(outside)
	g.plugins.View(seconds, g.screen.eye)
}

func (g *Game) present() view.Counts {
	defer g.meter.Enter(g.meter.Enter(timing.Render))
	gathering := g.meter.BeginPart(partInstancing)
	frame := g.withOverlays(g.withParticles(g.screen.painter.AddItems()))
	gathering.End()
	counts := g.drawTimed(frame)
	if queued, isQueued := g.screen.window.(queuedWindow); isQueued {
		g.meter.Enter(timing.GPUWait)
		queued.AwaitGPU()
	}
	g.meter.Enter(timing.Present)
	g.screen.window.Present()
	g.screen.presented = time.Now()
	return counts
}
