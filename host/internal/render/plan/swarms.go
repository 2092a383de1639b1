package plan

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// spriteBands is how many depths the sort of one swarm tells apart.
const spriteBands = 1024

// SwarmBatch is the one draw call of a swarm. Its Centre is from the camera, and its Sprites are in the order to draw them.
type SwarmBatch struct {
	view.Swarm
	// BeyondWater says that a water's surface lies between it and the camera.
	BeyondWater bool
}

// Swarms holds those in sight.
type Swarms struct {
	// Batches runs from far to near.
	Batches []SwarmBatch
	// sorted is the memory of the batches whose sprites have been put in order.
	sorted []view.Sprite
	bands  []uint16
}

// placeSwarms needs the waters placed.
func (p *Plan) placeSwarms(frame *view.Frame) {
	swarms := &p.Swarms
	clear(swarms.Batches)
	swarms.Batches, swarms.sorted = swarms.Batches[:0], swarms.sorted[:0]
	for index := range frame.Swarms {
		batch := SwarmBatch{Swarm: frame.Swarms[index]}
		batch.Centre = batch.Centre.Sub(p.eye)
		if frame.Camera.HiddenLayers>>batch.Layer&1 != 0 || len(batch.Sprites) == 0 || !p.sight.touches(ball{batch.Centre, batch.Radius}) {
			continue
		}
		if !batch.Additive { // A sum is the same in any order.
			batch.Sprites = swarms.farToNear(batch.Sprites, p.Lens.Forward, batch.Radius)
		}
		probe := [...]Record{{Position: shape.Narrow(batch.Centre)}}
		batch.BeyondWater = p.BeyondWater(&Batch{Records: probe[:]})
		swarms.Batches = append(swarms.Batches, batch)
	}
	slices.SortStableFunc(swarms.Batches, func(a, b SwarmBatch) int { return cmp.Compare(b.Centre.LengthSquared(), a.Centre.LengthSquared()) })
}

// farToNear is a counting sort of sprites that lie within a radius of their centre.
func (s *Swarms) farToNear(sprites []view.Sprite, forward geom.Vec3, radius float64) []view.Sprite {
	axis := shape.Narrow(forward.Scale(spriteBands / 2 / max(radius, thinnest)))
	var next [spriteBands + 1]uint32
	s.bands = s.bands[:0]
	for index := range sprites {
		at := &sprites[index].Position
		band := min(max(int(spriteBands/2-at[0]*axis[0]-at[1]*axis[1]-at[2]*axis[2]), 0), spriteBands-1)
		s.bands = append(s.bands, uint16(band))
		next[band+1]++
	}
	for band := range spriteBands {
		next[band+1] += next[band]
	}
	first := len(s.sorted)
	s.sorted = append(s.sorted, sprites...)
	ordered := s.sorted[first:]
	for index, band := range s.bands {
		ordered[next[band]] = sprites[index]
		next[band]++
	}
	return ordered
}

// withMotion adds poses and swarms to the counts of the rest.
func (p *Plan) withMotion(counts view.Counts) view.Counts {
	counts.Animators, counts.AnimatorsCulled = p.Poses.struck, p.Poses.culled
	for index := range p.Swarms.Batches {
		counts.Particles += len(p.Swarms.Batches[index].Sprites)
	}
	counts.Draws += len(p.Swarms.Batches)
	counts.Triangles += 2 * counts.Particles
	return counts
}
