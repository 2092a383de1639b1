package game

import (
	"image"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/assets"
	"github.com/bulkhead-engine/bulkhead/host/internal/material"
	"github.com/bulkhead-engine/bulkhead/host/internal/picture"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// openLoader lets scripts load files ahead, and has the waits for files timed.
func (g *Game) openLoader() {
	g.services.assets.Loader = assets.Loader{Models: g.models.Library, Sounds: g.services.audio, Waits: !g.options.RealTime, Tape: g.Tape()}
	g.models.Waited = func(path string, spent time.Duration) { g.meter.ChargeAsset(path, view.ChoreDecode, spent) }
}

// drawTimed draws a frame, and charges the first-use work in it to its files.
func (g *Game) drawTimed(frame *view.Frame) view.Counts {
	frame.Seconds, frame.Gauge = g.clock.time, &g.gauge
	defer g.meter.BeginPart(partPasses).End()
	g.drawn = g.screen.window.Draw(frame)
	for _, chore := range g.gauge.Chores {
		g.meter.ChargeAsset(chore.Path, chore.Part, chore.Spent)
	}
	g.meter.ChargePart(partCull, g.gauge.Culling)
	if g.gauge.OutOfMemory {
		g.noteGPUOutOfMemory()
	}
	g.gauge.Chores, g.gauge.Culling, g.gauge.OutOfMemory = g.gauge.Chores[:0], 0, false
	return g.drawn
}

func (g *Game) noteGPUOutOfMemory() {
	g.meter.NameUntimed(partGPUOutOfMemory)
	if !g.screen.exhausted {
		g.screen.exhausted = true
		g.book.Logf(zerolog.WarnLevel, "the GPU ran out of memory, so the picture may lack something: use fewer or smaller textures and models")
	}
}

// widgetImage follows a file, or a camera's target.
func (g *Game) widgetImage(path string) func() *image.NRGBA {
	if !strings.HasPrefix(path, material.FeedPrefix) {
		// The layout waits, as it depends on the image's size, and so does what a click meets.
		entry := g.models.RequestImage(path)
		return func() *image.NRGBA { return g.models.Finish(entry).Image() }
	}
	return func() *image.NRGBA {
		if g.screen == nil {
			return nil
		}
		return g.screen.painter.Image(path)
	}
}

func (g *Game) widgetEffect(_ world.Node, fields decl.Values) *view.Effect {
	shading := &picture.WidgetShading{Path: fields.Get("shader").Text(), Params: fields.Get("params")}
	if shading.Path == "" {
		return nil
	}
	g.models.RequestShader(shading.Path)
	return &view.Effect{Shading: func() view.Shading { return g.screen.painter.Resolve(shading) }}
}
