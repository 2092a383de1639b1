//go:build cgo

package render

import (
	"image"
	"math"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// feed is where a camera draws before its picture is copied to textures. The copy lets it see itself.
type feed struct {
	// target is nil if the driver could not make it.
	target *Target
	// period numbers the interval in which it was last drawn.
	period float64
}

func (r *Renderer) newFeed(pixels *image.NRGBA) *feed {
	samples := 4
	if r.software {
		samples = 1
	}
	r.state.ActiveTexture(gls.TEXTURE0)
	target, _ := NewTarget(pixels.Rect.Dx(), pixels.Rect.Dy(), samples) // Without it the texture stays black.
	return &feed{target: target, period: math.NaN()}
}

func (f *feed) free() {
	if f.target != nil {
		f.target.Close()
	}
}

// drawFeeds draws the cameras whose textures are due.
func (r *Renderer) drawFeeds(frame *view.Frame) {
	for index := range frame.Feeds {
		wanted := &frame.Feeds[index]
		held := r.feeds.get(wanted.Image)
		period := math.NaN()
		if wanted.Interval > 0 {
			period = math.Floor(frame.Seconds/wanted.Interval + 1e-6)
		}
		if held.target == nil || period == held.period {
			continue
		}
		held.period = period
		seen := *frame
		seen.Camera, seen.Stack, seen.Warmup = wanted.Camera, nil, nil
		r.drawPicture(&seen, held.target)

		r.state.ActiveTexture(gls.TEXTURE0)
		r.copyUpright(held.target, r.textures.images.get(wanted.Image))
		if len(frame.Overlays) > 0 {
			r.copyUpright(held.target, r.overlays.images.get(wanted.Image))
		}
	}
}

// copyUpright puts a picture's bytes in a texture of its size, top row first as an image's are.
func (r *Renderer) copyUpright(from *Target, texture uint32) {
	if r.copier == 0 {
		r.copier = newFramebuffer()
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from.picture)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, r.copier)
	gl.FramebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
	width, height := int32(from.width), int32(from.height)
	gl.BlitFramebuffer(0, 0, width, height, 0, height, width, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.FramebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, 0, 0)
	r.bindFirstTexture(texture)
	gl.GenerateMipmap(gl.TEXTURE_2D)
}
