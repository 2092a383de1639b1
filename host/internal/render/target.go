//go:build cgo

package render

import (
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Target is a picture off screen, in sRGB.
type Target struct {
	width, height, samples int
	// canvas is the framebuffer drawn into, and picture the one that holds the
	// texture. They differ when the canvas has several samples a pixel.
	canvas, picture uint32
	texture         uint32
	renderbuffers   []uint32
	// depthCopy is a framebuffer about depthTexture. Both are 0 until a pass reads depth.
	depthCopy, depthTexture uint32
	darkroom                darkroom
	// owners is an id buffer of the same size, or nil until something is outlined.
	owners *Target
}

// NewTarget makes a target of a size in pixels. More than one sample a pixel
// smooths edges, as far as the driver can.
func NewTarget(width, height, samples int) (*Target, error) {
	return newTarget(width, height, samples, gl.RGBA8, true)
}

func newTarget(width, height, samples int, format uint32, withDepth bool) (*Target, error) {
	largest := min(glInteger(gl.MAX_RENDERBUFFER_SIZE), glInteger(gl.MAX_TEXTURE_SIZE))
	if min(width, height) < 1 || max(width, height) > largest {
		return nil, fmt.Errorf("picture size %dx%d: each side must be from 1 to %d pixels on this driver", width, height, largest)
	}
	texture := newTexture(gl.CLAMP_TO_EDGE)
	channels := uint32(gl.RGBA)
	if format == gl.R32UI {
		channels = gl.RED_INTEGER
		// With any other filter, a texture of integers reads as zero.
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	}
	gl.TexImage2D(gl.TEXTURE_2D, 0, int32(format), int32(width), int32(height), 0, channels, gl.UNSIGNED_BYTE, nil)
	target := &Target{width: width, height: height, samples: samples, texture: texture, picture: newFramebuffer()}
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)

	target.canvas = target.picture
	samples = min(samples, glInteger(gl.MAX_SAMPLES))
	if samples > 1 {
		target.canvas = newFramebuffer()
		target.attach(gl.COLOR_ATTACHMENT0, format, samples)
	} else {
		samples = 0
	}
	if withDepth {
		target.attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT32F, samples)
	}
	if err := checkFramebuffer(fmt.Sprintf("a picture of %dx%d", width, height)); err != nil {
		target.Close()
		return nil, err
	}
	return target, nil
}

func (t *Target) attach(attachment, format uint32, samples int) {
	var renderbuffer uint32
	gl.GenRenderbuffers(1, &renderbuffer)
	gl.BindRenderbuffer(gl.RENDERBUFFER, renderbuffer)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, int32(samples), format, int32(t.width), int32(t.height))
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer)
	t.renderbuffers = append(t.renderbuffers, renderbuffer)
}

// Size returns the picture's size in pixels.
func (t *Target) Size() (width, height int) {
	return t.width, t.height
}

// Texture returns the OpenGL texture that holds the picture, bottom row first.
func (t *Target) Texture() uint32 {
	return t.texture
}

func (t *Target) resolve() {
	if t.canvas != t.picture {
		t.copy(t.canvas, t.picture, t.width, t.height)
	}
}

// copyDepth binds a texture of the canvas's depth, with one sample of each pixel.
func (t *Target) copyDepth() {
	width, height := int32(t.width), int32(t.height)
	if t.depthCopy == 0 {
		t.depthTexture, t.depthCopy = newTexture(gl.CLAMP_TO_EDGE), newFramebuffer()
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT32F, width, height, 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, t.depthTexture, 0)
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.canvas)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, t.depthCopy)
	gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.DEPTH_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.canvas)
	gl.BindTexture(gl.TEXTURE_2D, t.depthTexture)
}

// Show copies the picture over the window's own framebuffer, which has the given size.
func (t *Target) Show(width, height int) {
	t.copy(t.picture, 0, width, height)
}

func (t *Target) copy(from, to uint32, width, height int) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, to)
	gl.BlitFramebuffer(0, 0, int32(t.width), int32(t.height), 0, 0, int32(width), int32(height), gl.COLOR_BUFFER_BIT, gl.NEAREST)
}

// Image waits for drawing to finish and returns a copy of the picture.
func (t *Target) Image() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, t.width, t.height))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.picture)
	gl.ReadPixels(0, 0, int32(t.width), int32(t.height), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))

	rows := slices.Collect(slices.Chunk(picture.Pix, picture.Stride))
	spare := make([]byte, picture.Stride)
	for top, bottom := 0, len(rows)-1; top < bottom; top, bottom = top+1, bottom-1 {
		copy(spare, rows[top])
		copy(rows[top], rows[bottom])
		copy(rows[bottom], spare)
	}
	return picture
}

// Close frees the target.
func (t *Target) Close() {
	framebuffers := []uint32{t.canvas, t.picture, t.depthCopy}
	textures := []uint32{t.texture, t.depthTexture}
	gl.DeleteFramebuffers(int32(len(framebuffers)), &framebuffers[0])
	for index := range t.renderbuffers {
		gl.DeleteRenderbuffers(1, &t.renderbuffers[index])
	}
	t.darkroom.close()
	if t.owners != nil {
		t.owners.Close()
	}
	gl.DeleteTextures(int32(len(textures)), &textures[0])
}

// newTexture makes and binds a texture with linear filtering and no storage.
func newTexture(wrap int32) uint32 {
	var texture uint32
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap)
	return texture
}

// addMipmaps has the bound texture read from the nearest of its smaller copies.
func addMipmaps() {
	gl.GenerateMipmap(gl.TEXTURE_2D)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST)
}

// newFramebuffer makes and binds a framebuffer.
func newFramebuffer() uint32 {
	var framebuffer uint32
	gl.GenFramebuffers(1, &framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	return framebuffer
}

func checkFramebuffer(purpose string) error {
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("the graphics driver could not make %s (status %#x): it may be out of memory", purpose, status)
	}
	return nil
}
