package game

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/picture"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// lateFrameGap is the rest between two pictures that are drawn while a child is late.
const lateFrameGap = 16 * time.Millisecond

// Window is where a game is seen and its input comes from.
type Window interface {
	Poll(input *protocol.Input)
	SetMouseLocked(locked bool)
	Draw(frame *view.Frame) view.Counts
	Present()
	Closed() bool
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
}

// Show has every later frame take its input from a window and draw into it,
// through the named camera or else the active one. The window stays alive while
// a child is late, and closed is called as soon as the player closes it.
func (g *Game) Show(window Window, camera string, closed func()) {
	g.screen = &screen{window: window, painter: picture.NewPainter(g.world, camera), closed: closed}
	g.supervisor.WhileLate = func() {
		if time.Since(g.screen.presented) > lateFrameGap {
			g.screen.poll()
			g.present(g.screen.painter.Frame())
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
	if locked := g.scripts.MouseLocked(); locked != g.screen.mouseLocked {
		g.screen.mouseLocked = locked
		g.screen.window.SetMouseLocked(locked)
	}
	outside := g.meter.Enter(timing.Render)
	frame := g.screen.painter.Frame()
	g.meter.Enter(outside)
	g.plugins.View(seconds, frame.Camera.Position)
	g.present(frame)
}

func (g *Game) present(frame *view.Frame) {
	defer g.meter.Enter(g.meter.Enter(timing.Render))
	g.screen.window.Draw(frame)
	g.meter.Enter(timing.Present)
	g.screen.window.Present()
	g.screen.presented = time.Now()
}
