package cli

import (
	"math/rand/v2"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/window"
)

const (
	// longestFrame is the most game time that one frame covers, so that the
	// world does not leap after a stall.
	longestFrame = 250 * time.Millisecond
	// shortestFrame keeps a window that is not paced by its display from using a whole core.
	shortestFrame = 2 * time.Millisecond
)

type playCommand struct {
	gameFlags
	Size size `default:"1280x720" placeholder:"WxH" help:"The window's size."`
}

// Run plays until the window is closed or Ctrl+C.
func (p *playCommand) Run(c *console) error {
	options := game.Options{Seed: uint64(rand.Uint32()), RealTime: true}
	return p.play(c, options, func(files *project.Project, playing *game.Game) error {
		opened, err := window.Open(window.Options{Title: files.Config.Name, Width: p.Size.width, Height: p.Size.height})
		if err != nil {
			return err
		}
		defer opened.Close()
		playing.Show(opened, "", c.quit)
		length := time.Second / time.Duration(files.Config.TickRate)
		for c.ctx.Err() == nil {
			began := time.Now()
			playing.Frame(length.Seconds())
			time.Sleep(shortestFrame - time.Since(began))
			length = min(time.Since(began), longestFrame)
		}
		return failedUnless(playing.Finish().OK)
	})
}
