package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"os"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/window"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// shotFrame is the length in seconds of each frame that shot plays.
const shotFrame = 1.0 / 60

type shotCommand struct {
	gameFlags
	Out    string `default:"shot.png" help:"The PNG file to write."`
	Size   size   `default:"960x540" placeholder:"WxH" help:"The picture's size."`
	Frames *int   `help:"How many frames to play first: 1, or all of a replay. With 0, no script has run."`
	Camera string `help:"Look through the camera on the node with this name, and not the active one."`
}

// Run plays the frames unseen and draws the world as they leave it.
func (s *shotCommand) Run(c *console) error {
	if err := checkFrames(*cmp.Or(s.Frames, new(1))); err != nil {
		return err
	}
	return s.play(c, game.Options{Seed: fixedSeed}, func(playing *game.Game) error {
		hidden, err := window.Open(window.Options{Title: playing.Files().Config.Name, Width: s.Size.width, Height: s.Size.height, Hidden: true})
		if err != nil {
			return err
		}
		defer hidden.Close()
		playing.Particles().Start()
		frames := *cmp.Or(s.Frames, new(replayedFrames(playing, 1)))
		for frame := 0; frame < frames && c.ctx.Err() == nil && !playing.Tape().Ended(); frame++ {
			playing.Frame(shotFrame)
		}
		if names := playing.Cameras(); s.Camera != "" && !slices.Contains(names, s.Camera) {
			return fmt.Errorf("--camera %q names no camera%s; the scene has [%s]", s.Camera, decl.DidYouMean(s.Camera, names), strings.Join(names, ", "))
		}
		playing.Show(hidden, s.Camera, c.quit)
		counts := playing.DrawStill(c.ctx, shotFrame)
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, hidden.Capture()); err != nil {
			return err
		}
		if err := os.WriteFile(s.Out, encoded.Bytes(), 0o666); err != nil {
			return err
		}
		c.printf("Wrote %s\n", logbook.Printable(s.Out))
		c.printf("Drew %d nodes, %d chunks and %d props: %d triangles in %d draws, and for shadows %d in %d\n",
			counts.Instances, counts.Chunks, counts.Props, counts.Triangles, counts.Draws, counts.ShadowTriangles, counts.ShadowDraws)
		return failedUnless(playing.Finish().OK)
	})
}
