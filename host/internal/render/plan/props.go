package plan

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// PropBatch is copies of one model: a draw call for each of its parts, unless it has no copies.
type PropBatch struct {
	Model *view.Model
	// Rotation turns the copies, whose positions are from the camera, to the world's axes.
	Rotation geom.Quat
	// Dissolving copies are kept apart, since a shader that can leave out pixels costs more.
	Dissolving bool
	Copies     []view.Copy
	Owner      uint32
}

// band is the distances at which a level is drawn. It begins where the one before ends.
type band struct {
	fadeStart, end float32
}

// placeProps culls by the patch. Only a patch that reaches into a fade is looked at by the copy.
func (p *Plan) placeProps(props *view.Props) {
	size := p.openLevels(props)
	if size == 0 {
		return
	}
	eye := props.Local(p.eye)
	farthest := props.Levels[len(props.Levels)-1].Distance
	p.sightings = p.sightings[:0]
	for index := range props.Patches {
		patch := &props.Patches[index]
		offset := patch.Centre.Sub(eye)
		distance := offset.Length()
		if distance-float64(patch.Spread) >= farthest {
			continue
		}
		bounds := ball{props.Rotation.Rotate(offset), float64(patch.Spread) + float64(patch.Largest)*size}
		seen, maps := p.reach(bounds, props.CastsShadow)
		if seen {
			p.floor.considerBall(bounds)
			p.sightings = append(p.sightings, sighting{index, distance})
			p.sorter.add(distance)
		}
		for cascade := maps.first; cascade < maps.end; cascade++ {
			p.addPatch(&p.Shadows.Cascades[cascade].Casters, patch, offset, distance)
		}
	}
	for _, place := range p.sorter.take() {
		seen := p.sightings[place]
		patch := &props.Patches[seen.index]
		p.props += p.addPatch(&p.Opaque, patch, patch.Centre.Sub(eye), seen.distance)
	}
}

// openLevels gives every pass a solid and a dissolving batch for each level.
// It returns how far any of the models reaches from its origin.
func (p *Plan) openLevels(props *view.Props) (size float64) {
	p.bands = p.bands[:0]
	start := 0.0
	for _, level := range props.Levels {
		p.bands = append(p.bands, band{float32(max(level.Distance-props.Fade, start)), float32(level.Distance)})
		start = level.Distance
		for _, pass := range p.passes() {
			for _, dissolving := range [...]bool{false, true} {
				batch := extend(&pass.Props)
				*batch = PropBatch{level.Model, props.Rotation, dissolving, batch.Copies[:0], props.Owner}
			}
		}
		if level.Model != nil {
			for _, part := range level.Model.Parts {
				box := &part.Geometry.Bounds
				size = max(size, box.Min.Abs().Max(box.Max.Abs()).Length())
			}
		}
	}
	return size
}

// addPatch returns how many of a patch's copies are near enough to draw.
func (p *Plan) addPatch(pass *Pass, patch *view.Patch, offset geom.Vec3, distance float64) (added int) {
	batches := pass.Props[len(pass.Props)-2*len(p.bands):]
	shift := shape.Narrow(offset)
	first := levelAt(p.bands, 0, float32(distance)-patch.Spread)
	if first < len(p.bands) && float32(distance)+patch.Spread < p.bands[first].fadeStart {
		batches[2*first].addAll(patch.Copies, shift)
		return len(patch.Copies)
	}
	for index := range patch.Copies {
		source := &patch.Copies[index]
		x, y, z := source.Position[0]+shift[0], source.Position[1]+shift[1], source.Position[2]+shift[2]
		away := float32(math.Sqrt(float64(x*x + y*y + z*z)))
		level := levelAt(p.bands, first, away)
		if level == len(p.bands) {
			continue
		}
		added++
		within := p.bands[level]
		if away <= within.fadeStart {
			batches[2*level].add(source, x, y, z, 0)
			continue
		}
		gone := max(int16((away-within.fadeStart)/(within.end-within.fadeStart)*math.MaxInt16), 1)
		batches[2*level+1].add(source, x, y, z, gone)
		if next := levelAt(p.bands, level, within.end); next < len(p.bands) {
			batches[2*next+1].add(source, x, y, z, -gone)
		}
	}
	return added
}

// levelAt returns the level that holds a distance, from a first one on, or len(bands).
func levelAt(bands []band, level int, distance float32) int {
	for level < len(bands) && distance >= bands[level].end {
		level++
	}
	return level
}

func (b *PropBatch) add(source *view.Copy, x, y, z float32, dissolve int16) {
	b.Copies = append(b.Copies, *source)
	added := &b.Copies[len(b.Copies)-1]
	added.Position[0], added.Position[1], added.Position[2] = x, y, z
	added.Dissolve = dissolve
}

func (b *PropBatch) addAll(copies []view.Copy, shift [3]float32) {
	first := len(b.Copies)
	b.Copies = slices.Grow(b.Copies, len(copies))[:first+len(copies)]
	added := b.Copies[first:][:len(copies)]
	x, y, z := shift[0], shift[1], shift[2]
	for index := range copies {
		source, moved := &copies[index], &added[index]
		*moved = *source
		moved.Position[0], moved.Position[1], moved.Position[2] = source.Position[0]+x, source.Position[1]+y, source.Position[2]+z
	}
}

// Empty reports whether there is nothing to draw.
func (b *PropBatch) Empty() bool {
	return b.Model == nil || len(b.Copies) == 0
}
