package plan

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// GroundBatch is the chunks of one ground, each a draw call.
type GroundBatch struct {
	Ground *view.Ground
	// Eye is the camera's position in the ground's space.
	Eye    geom.Vec3
	Chunks []*view.Chunk
}

// sighting is a chunk or a patch that is in sight.
type sighting struct {
	index    int
	distance float64
}

func (p *Plan) placeGround(ground *view.Ground) {
	eye := ground.Local(p.eye)
	for _, pass := range p.passes() {
		batch := extend(&pass.Grounds)
		clear(batch.Chunks) // A chunk's memory is freed once nothing points to it.
		*batch = GroundBatch{ground, eye, batch.Chunks[:0]}
	}
	add := func(pass *Pass, chunk *view.Chunk) {
		batch := &pass.Grounds[len(pass.Grounds)-1]
		batch.Chunks = append(batch.Chunks, chunk)
	}
	p.sightings = p.sightings[:0]
	for index, chunk := range ground.Chunks {
		bounds := ball{ground.Rotation.Rotate(chunk.Centre.Sub(eye)), chunk.Radius}
		seen, maps := p.reach(bounds, true)
		if seen {
			p.floor.considerBall(bounds)
			p.sightings = append(p.sightings, sighting{index: index})
			p.sorter.add(bounds.centre.Length())
		}
		for cascade := maps.first; cascade < maps.end; cascade++ {
			add(&p.Shadows.Cascades[cascade].Casters, chunk)
		}
	}
	for _, place := range p.sorter.take() {
		add(&p.Opaque, ground.Chunks[p.sightings[place].index])
	}
}
