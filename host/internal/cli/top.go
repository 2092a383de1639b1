package cli

import (
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/monitor"
	"github.com/bulkhead-engine/bulkhead/host/internal/remote"
)

// commandPerfRead takes a monitor.Request, and returns a monitor.Reading.
const commandPerfRead = "perf.read"

const (
	topRefresh = time.Second
	// topPatience is how long top waits for a reading before it says that it is waiting.
	topPatience = 3 * time.Second
)

// What a terminal takes to go to its top left corner, to clear the rest of a line and to clear all below.
const (
	cursorHome = "\x1b[H"
	clearLine  = "\x1b[K"
	clearBelow = "\x1b[J"
)

func handleTop(server *remote.Server, playing *game.Game) {
	feed := &monitor.Feed{Profiler: playing.Perf(), Weigh: playing.WeighScripts}
	remote.HandleLater(server, commandPerfRead, func(request monitor.Request, reply func(monitor.Reading, error)) {
		feed.Ask(request, time.Now(), func(reading monitor.Reading) { reply(reading, nil) })
	})
	playing.BetweenFrames(func() { feed.Advance(time.Now()) })
}

type topCommand struct {
	hostFlag
	Once  bool `help:"Print one reading, and end."`
	JSON  bool `name:"json" help:"Print one reading as a JSON document, and end."`
	Lines bool `help:"Also show the hottest lines of Lua. Sampling them slows the scripts."`
	Weigh bool `help:"Also show how much memory each script keeps. The game pauses while that is counted."`
}

// Run shows readings until Ctrl+C, or until the game ends.
func (t *topCommand) Run(c *console) error {
	pid, err := remote.Find(c.ctx, t.PID)
	if err != nil {
		return err
	}
	for readings := 0; c.ctx.Err() == nil; readings++ {
		reading, err := t.read(c, pid)
		switch {
		case c.ctx.Err() != nil:
			return nil
		case err != nil && readings == 0:
			return err
		case err != nil:
			c.printf("The game has ended.\n")
			return nil
		case t.JSON:
			return printJSON(c, reading)
		case t.Once:
			c.printLines(reading.Text(0))
			return nil
		}
		c.redraw(&reading)
		select {
		case <-c.ctx.Done():
		case <-time.After(topRefresh):
		}
	}
	return nil
}

func (t *topCommand) read(c *console, pid int) (monitor.Reading, error) {
	late := time.AfterFunc(topPatience, func() {
		_, _ = fmt.Fprintf(c.notes, "Waiting for the game %d, which has not finished a frame.\n", pid)
	})
	defer late.Stop()
	return remote.Call[monitor.Reading](c.ctx, pid, commandPerfRead, monitor.Request{Lines: t.Lines, Weigh: t.Weigh})
}

// redraw replaces what a terminal shows, cut to its size. Anything else gets the lines after those before.
func (c *console) redraw(reading *monitor.Reading) {
	var width, height int
	if file, isFile := c.stdout.(*os.File); isFile {
		width, height, _ = term.GetSize(int(file.Fd())) // What is no terminal has no size.
	}
	lines := reading.Text(width)
	if width < 1 || height < 2 {
		c.printLines(append(lines, ""))
		return
	}
	var screen strings.Builder
	for _, line := range lines[:min(len(lines), height-1)] {
		fmt.Fprintf(&screen, "%s%.*s\n", clearLine, width, line)
	}
	c.printf("%s%s%s", cursorHome, screen.String(), clearBelow)
}
