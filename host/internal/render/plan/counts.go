package plan

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// load is the work in a pass.
type load struct {
	instances, chunks, draws, triangles int
}

// Counts returns the size of the plan.
func (p *Plan) Counts() view.Counts {
	var seen, cast load
	seen.addPass(&p.Opaque)
	for index := range p.Blended {
		seen.addDraw(p.Blended[index].Key.triangles(), len(p.Blended[index].Records))
	}
	for index := range p.Shadows.Cascades {
		cast.addPass(&p.Shadows.Cascades[index].Casters)
	}
	return p.withMotion(view.Counts{
		Instances: p.shown, Culled: p.culled, Chunks: seen.chunks, Props: p.props, Draws: seen.draws, Triangles: seen.triangles,
		ShadowInstances: cast.instances, ShadowDraws: cast.draws, ShadowTriangles: cast.triangles,
		Lights: len(p.Lights), LightsDropped: p.lightsDropped, Unbatched: p.unbatched(),
	})
}

func (l *load) addPass(pass *Pass) {
	for index := range pass.Batches {
		l.addDraw(pass.Batches[index].Key.triangles(), len(pass.Batches[index].Records))
	}
	for _, batch := range pass.Grounds {
		l.chunks += len(batch.Chunks)
		for _, chunk := range batch.Chunks {
			l.addDraw(len(chunk.Indices)/3, 1)
		}
	}
	for _, batch := range pass.Props {
		if batch.Empty() {
			continue
		}
		for _, part := range batch.Model.Parts {
			l.addDraw(len(part.Geometry.Indices)/3, len(batch.Copies))
		}
	}
}

func (l *load) addDraw(triangles, instances int) {
	l.draws++
	l.instances += instances
	l.triangles += triangles * instances
}

func (k *Key) triangles() int {
	if k.IsModel() {
		return len(k.Part.Geometry.Indices) / 3
	}
	return shape.TriangleCount(k.Mesh, k.Level)
}
