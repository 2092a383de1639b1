package plan

import "github.com/bulkhead-engine/bulkhead/host/internal/view"

// unbatched says why each draw of one instance has no other.
func (p *Plan) unbatched() (counts view.Unbatched) {
	if p.finishes == nil {
		p.finishes = map[*view.Geometry]*view.Finish{}
	}
	clear(p.finishes)
	lists := [...][]Batch{p.Opaque.Batches, p.Blended}
	// A geometry that is drawn in more than one finish maps to nil.
	for _, batches := range lists {
		for index := range batches {
			part := batches[index].Key.Part
			if other, seen := p.finishes[part.Geometry]; seen && other != part.Finish {
				part.Finish = nil
			}
			p.finishes[part.Geometry] = part.Finish
		}
	}
	for _, batches := range lists {
		for index := range batches {
			key := &batches[index].Key
			switch {
			case len(batches[index].Records) != 1:
			case key.IsModel() && key.Part.Geometry.Rigging != nil:
				counts.Skinned++
			case !key.IsModel() || p.finishes[key.Part.Geometry] != nil:
				counts.UniqueMesh++
			case key.Part.Finish.Personal:
				counts.ShaderParams++
			case key.Part.Finish.Shading.Shader != nil:
				counts.Shader++
			default:
				counts.Texture++
			}
		}
	}
	return counts
}
