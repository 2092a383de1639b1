package game

import (
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/gui"
	"github.com/bulkhead-engine/bulkhead/host/internal/gui/canvas"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// guiBucket is where the time of widgets goes.
const guiBucket = "ui"

// desktop is what a Window may also offer. Without it the size comes with the input, and a point is a pixel.
type desktop interface {
	gui.Clipboard
	Size() (width, height int)
	Density() float64
}

// overlay is a drawing that the host lays over the game.
type overlay struct {
	canvas canvas.Canvas
	draw   func(*canvas.Canvas)
}

func (g *Game) openGUI() {
	logger := func(level zerolog.Level) func(string) {
		return func(message string) { g.book.Logf(level, "%s", message) }
	}
	g.services.gui = gui.New(gui.Setup{
		World:    g.world,
		ReadFile: g.files.ReadFile,
		Image:    g.widgetImage,
		Effect:   g.widgetEffect,
		Hook: func(widget world.Node, hook string, arguments ...value.Value) {
			g.scripts.CallWidgetHook(widget, hook, arguments...)
		},
		Fail: logger(zerolog.ErrorLevel),
		Warn: logger(zerolog.WarnLevel),
	})
	g.useClipboard(g.services.gui.Clipboard)
}

// AddOverlay has draw called for every picture, with an empty canvas that lies over
// the game's GUI and takes no input. A point on it is the desktop's, whatever the game's own scale.
func (g *Game) AddOverlay(draw func(*canvas.Canvas)) {
	g.overlays = append(g.overlays, &overlay{draw: draw})
}

// measureScreen needs Show.
func (g *Game) measureScreen() gui.Screen {
	measured := gui.Screen{Width: g.frameInput.Width, Height: g.frameInput.Height, Density: 1}
	if offered, offers := g.screen.window.(desktop); offers {
		width, height := offered.Size()
		measured = gui.Screen{Width: float64(width), Height: float64(height), Density: offered.Density()}
		g.useClipboard(offered)
	}
	return measured
}

// offerInput lets the widgets take their part of the frame's input before scripts see it.
func (g *Game) offerInput(around surroundings, seconds float64) {
	defer g.meter.Enter(g.meter.Enter(g.meter.Named(guiBucket)))
	g.services.gui.SetScreen(around.screen)
	g.services.gui.Take(&g.frameInput, seconds, around.mouseLocked)
}

// layOutGUI runs with or without a window, so that a headless run reports the same faults as play.
func (g *Game) layOutGUI() {
	defer g.meter.Enter(g.meter.Enter(g.meter.Named(guiBucket)))
	g.services.gui.EndFrame()
}

// withOverlays gives a frame the GUI and the host's own overlays.
func (g *Game) withOverlays(frame *view.Frame) *view.Frame {
	defer g.meter.Enter(g.meter.Enter(g.meter.Named(guiBucket)))
	screen := g.measureScreen()
	// In a recording the layout changes size only with a frame's input.
	if g.Tape() == nil || g.frameInput.Width == 0 {
		g.services.gui.SetScreen(screen)
	}
	frame.Overlays = g.services.gui.AppendOverlay(frame.Overlays[:0])
	for _, each := range g.overlays {
		each.canvas.Begin(screen.Width, screen.Height, screen.Density)
		each.draw(&each.canvas)
		frame.Overlays = each.canvas.AppendOverlay(frame.Overlays)
	}
	return frame
}
