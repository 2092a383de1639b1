package cli

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/app"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/monitor"
	"github.com/bulkhead-engine/bulkhead/host/internal/window"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

const (
	// longestFrame is the most game time that one frame covers, so that the
	// world does not leap after a stall.
	longestFrame = 250 * time.Millisecond
	// shortestFrame keeps a window that is not paced by its display from using a whole core.
	shortestFrame = 2 * time.Millisecond
	// panelKey turns the pages of the profiler's panel, and with Shift turns them back. Scripts see it too.
	panelKey = "f3"
)

type playCommand struct {
	gameFlags
	windowFlags
}

// windowFlags belong to every command that plays in a window.
type windowFlags struct {
	Size *size `placeholder:"WxH" help:"Play in a window of this size, whatever the project says."`
	Mute bool  `help:"Play no sound."`
}

// Run plays until the window is closed, the game quits, or Ctrl+C.
func (p *playCommand) Run(c *console) error {
	options := game.Options{Seed: uint64(rand.Uint32()), RealTime: true, Sound: !p.Mute}
	return p.play(c, options, func(playing *game.Game) error { return p.show(c, playing, nil) })
}

// show plays a game that has begun in a window. If it ends with an error from lost, which may be nil, the window says so.
func (p *windowFlags) show(c *console, playing *game.Game, lost func() error) error {
	wanted := &playing.App().Window
	if p.Size != nil {
		wanted.Width, wanted.Height, wanted.Fullscreen = p.Size.width, p.Size.height, false
	}
	opened, err := window.Open(window.Options{Title: wanted.Title, Width: wanted.Width, Height: wanted.Height})
	if err != nil {
		return err
	}
	defer opened.Close()
	panel := &monitor.Panel{Profiler: playing.Perf()}
	playing.AddOverlay(panel.Draw)
	shown := &timedWindow{Window: opened, panel: panel}
	playing.Show(shown, "", c.quit)
	playFrames(c.ctx, playing, shown, time.Second/time.Duration(playing.Files().Config.TickRate))
	if lost != nil && lost() != nil {
		sayWhy(c.ctx, playing, shown, lost())
	}
	return failedUnless(playing.Finish().OK)
}

// timedWindow adds up how long its pictures take to hand over, and gives the profiler's panel its key.
type timedWindow struct {
	*window.Window

	waited time.Duration
	panel  *monitor.Panel
}

func (w *timedWindow) Poll(input *protocol.Input) {
	w.Window.Poll(input)
	if key, _ := protocol.KeyNamed(panelKey); input.Pressed.Has(key) {
		shift, _ := protocol.KeyNamed("shift")
		w.panel.Turn(input.Held.Has(shift) || input.Released.Has(shift))
	}
}

func (w *timedWindow) AwaitGPU() {
	w.wait(w.Window.AwaitGPU)
}

func (w *timedWindow) Present() {
	w.wait(w.Window.Present)
}

func (w *timedWindow) wait(work func()) {
	began := time.Now()
	work()
	w.waited += time.Since(began)
}

// playFrames plays in step with the wall clock, starting with a frame of the given length.
func playFrames(ctx context.Context, playing *game.Game, shown *timedWindow, length time.Duration) {
	state := playing.App()
	state.Shown = true
	// overslept comes off the next sleep, or the rate would stay below the cap.
	var overslept time.Duration
	for ctx.Err() == nil && !playing.Over() {
		began := time.Now()
		shown.waited = 0
		state.RefreshHz = shown.Apply(&state.Window)
		seconds := frameSeconds(playing, length.Seconds())
		playing.Frame(seconds)
		worked := time.Since(began)
		least := cmp.Or(state.CappedLength(), shortestFrame)
		if playing.Tape().Replaying() {
			least = time.Duration(seconds * float64(time.Second))
		}
		time.Sleep(least - overslept - worked)
		times := app.FrameTimes{Whole: time.Since(began), Wait: shown.waited}
		overslept = min(max(times.Whole-max(least-overslept, worked), 0), least/2)
		if state.Window.FrameCap > 0 {
			times.CapSleep = times.Whole - worked
		}
		playing.Perf().Shown(times)
		length = min(times.Whole, longestFrame)
	}
}
