package particles

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

// AppendSwarms adds what each emitter shows, and waits for its texture. They are valid until the next call.
func (s *System) AppendSwarms(swarms []view.Swarm) []view.Swarm {
	if len(s.emitters) == 0 {
		return swarms
	}
	defer s.Meter.Enter(s.Meter.Enter(s.Meter.Named(bucket)))
	for _, each := range s.emitters {
		if len(each.alive) == 0 || each.local && !each.shown {
			continue
		}
		swarm := each.swarm()
		swarm.Layer = uint8(slices.Index(s.Layers, each.layer) + 1)
		if each.texture != nil {
			swarm.Texture = view.Texture{Image: s.Models.Finish(each.texture).Image(), Path: each.texture.Path(), Sampler: view.Sampler{WrapU: view.Clamp, WrapV: view.Clamp}}
		}
		swarms = append(swarms, swarm)
	}
	return swarms
}

func (e *emitter) swarm() view.Swarm {
	// The youngest is by the emitter, where the camera is likeliest to be, so float32 is finest there.
	centre, farthest := e.alive[len(e.alive)-1].position, 0.0
	e.sprites = slices.Grow(e.sprites[:0], len(e.alive))[:len(e.alive)]
	for index := range e.alive {
		each := &e.alive[index]
		offset := each.position.Sub(centre)
		if e.local {
			offset = e.space.Rotation.Rotate(offset)
		}
		farthest = max(farthest, offset.LengthSquared())
		e.sprites[index] = e.sprite(each, offset)
	}
	return view.Swarm{
		Centre: e.space.Apply(centre), Radius: math.Sqrt(farthest) + max(e.size, e.endSize), Sprites: e.sprites,
		Brightness: float32(e.brightness), Additive: e.additive, Lit: e.lit,
	}
}

func (s *settings) sprite(each *particle, offset geom.Vec3) view.Sprite {
	lived := each.age / each.lifetime
	half := min(int(2*lived), 1)
	color := item.PointOf(s.colors[half].Lerp(s.colors[half+1], 2*lived-float64(half)))
	opacity := s.opacity + (s.endOpacity-s.opacity)*lived
	if lived < s.fadeInShare {
		opacity *= lived / s.fadeInShare
	}
	return view.Sprite{
		Position: item.PointOf(offset),
		Size:     float32(s.size+(s.endSize-s.size)*lived) * each.scale,
		Color:    [4]float32{color[0] * each.tint[0], color[1] * each.tint[1], color[2] * each.tint[2], float32(opacity)},
		Angle:    each.angle + each.spin*float32(each.age),
	}
}
