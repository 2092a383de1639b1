//go:build cgo

package render

import (
	"math"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// The first level of bloom has this share of the picture's side, and each later one half of the one before.
	bloomShrink = 4
	// smallestBloom is the height in texels of the last level, so that a glow is as wide at any size of picture.
	smallestBloom = 8
)

// darkroom is the further pictures that a target needs for post-processing. Each is made when first needed.
type darkroom struct {
	// film holds the scene with light beyond white.
	film   *Target
	blooms []*Target
	// sheets take turns between screen shaders.
	sheets [2]*Target
}

func (d *darkroom) close() {
	for _, held := range append(d.blooms, d.film, d.sheets[0], d.sheets[1]) {
		if held != nil {
			held.Close()
		}
	}
}

// filmFor returns what to draw the scene into. It is the target itself if nothing follows, or the driver is out of memory.
func (r *Renderer) filmFor(frame *view.Frame, target *Target) *Target {
	graded := frame.Post != nil && *frame.Post != view.DefaultPost()
	if frame.Camera.Omits&view.NoPost != 0 || !graded && len(frame.Screens) == 0 {
		return target
	}
	room := &target.darkroom
	r.state.ActiveTexture(gls.TEXTURE0)
	var err error
	if room.film == nil {
		room.film, err = newTarget(target.width, target.height, target.samples, gl.RGBA16F, true)
	}
	for index := range min(len(frame.Screens), len(room.sheets)) {
		if err == nil && room.sheets[index] == nil {
			room.sheets[index], err = newTarget(target.width, target.height, 1, gl.RGBA8, false)
		}
	}
	if err != nil {
		return target
	}
	return room.film
}

// develop turns the film into the target's picture.
func (r *Renderer) develop(frame *view.Frame, target *Target) {
	r.stopwatch.enter("post")
	room, post := &target.darkroom, view.DefaultPost()
	if frame.Post != nil {
		post = *frame.Post
	}
	r.state.Disable(gls.DEPTH_TEST)
	r.brush.beginFlat()
	gl.BindVertexArray(r.noVertices)
	// The last step draws into the target.
	after := func(step int) *Target {
		if step == len(frame.Screens) {
			return target
		}
		return room.sheets[step%2]
	}
	r.grade(&post, room, after(0))
	for index := range frame.Screens {
		if !r.brush.useCustom(&frame.Screens[index], 0) {
			r.brush.use(screenProgram, 0)
		}
		r.brush.setVector("depthShape", geom.V(r.depthLens.DepthScale(), r.depthLens.Far, r.depthLens.Flatness()))
		r.cover(after(index+1), after(index))
	}
	r.state.Enable(gls.DEPTH_TEST)
}

func (r *Renderer) grade(post *view.Post, room *darkroom, into *Target) {
	exposure := math.Exp2(post.Exposure)
	chosen := [...]options{view.ToneNeutral: withNeutralTone, view.ToneFilmic: withFilmicTone, view.ToneReinhard: withReinhardTone}[post.ToneMap]
	if post.Bloom > 0 && r.spreadBloom(room, post.BloomThreshold/exposure) {
		chosen |= withGlowTexture
		r.textures.bindPicture(glowUnit, room.blooms[0])
	}
	r.brush.use(postProgram, chosen)
	warmth := geom.V(1+0.3*post.Temperature, 1, 1-0.4*post.Temperature)
	r.brush.setVector("gain", warmth.Scale(exposure/warmth.Dot(geom.V(0.2126, 0.7152, 0.0722))))
	gl.Uniform4f(r.brush.uniform("grading"), float32(post.Saturation), float32(post.Contrast), float32(post.Vignette),
		float32(post.Bloom)/float32(max(len(room.blooms), 1)))
	r.cover(into, room.film)
}

// spreadBloom shrinks the bright light level by level, and adds the levels up again into the first.
func (r *Renderer) spreadBloom(room *darkroom, threshold float64) bool {
	r.state.ActiveTexture(gls.TEXTURE0)
	for shrink := bloomShrink << len(room.blooms); len(room.blooms) == 0 || room.film.height/shrink >= smallestBloom; shrink *= 2 {
		level, err := newTarget(max(room.film.width/shrink, 1), max(room.film.height/shrink, 1), 1, gl.RGBA16F, false)
		if err != nil {
			return false
		}
		room.blooms = append(room.blooms, level)
	}
	blur := func(into, from *Target, chosen options) {
		r.brush.use(bloomProgram, chosen)
		r.brush.setVector("spread", geom.V(1/float64(from.width), 1/float64(from.height), threshold))
		r.cover(into, from)
	}
	blur(room.blooms[0], room.film, withThreshold)
	for index := 1; index < len(room.blooms); index++ {
		blur(room.blooms[index], room.blooms[index-1], 0)
	}
	r.brush.blend(gl.ONE, gl.ONE)
	for index := len(room.blooms) - 1; index > 0; index-- {
		blur(room.blooms[index-1], room.blooms[index], 0)
	}
	r.brush.endBlend()
	return true
}

// cover fills a picture by the current program, which reads another.
func (r *Renderer) cover(into, from *Target) {
	r.textures.bindPicture(colorUnit, from)
	gl.BindFramebuffer(gl.FRAMEBUFFER, into.picture)
	r.state.Viewport(0, 0, int32(into.width), int32(into.height))
	r.brush.drawArrays(gl.TRIANGLES, 3, 1)
}
