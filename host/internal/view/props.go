package view

import (
	"cmp"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

const (
	// patchCopies is the most that are culled as one. Fewer cull more tightly, at more cost a frame.
	patchCopies = 64
	// TintUnit is a [Copy]'s tint of 1. shaders/instance.glsl has it too.
	TintUnit = 4096
)

// Props is the copies that share a node and levels of detail.
type Props struct {
	Pose
	// Levels is in order of distance.
	Levels []PropLevel
	// Fade is how many metres before its distance a level starts to dissolve into the next.
	Fade        float64
	CastsShadow bool
	Patches     []Patch
}

// PropLevel is the model that is drawn up to a distance. With a nil model nothing is.
type PropLevel struct {
	Model    *Model
	Distance float64
}

// Patch is copies that stand near each other.
type Patch struct {
	// Centre is in the space of the [Props]. Every copy stands within Spread of it, at a scale of at most Largest.
	Centre          geom.Vec3
	Spread, Largest float32
	Copies          []Copy
}

// Copy is one prop, laid out as the shaders read it. All those in sight are
// copied for every frame, so its size is most of what a forest costs.
type Copy struct {
	// Position is from the patch's centre, or in a draw call from the camera.
	Position [3]float32
	Scale    float32
	// Rotation is a quaternion of any length.
	Rotation [4]int16
	// Tint is linear, in steps of 1/[TintUnit].
	Tint [3]int16
	// Dissolve is the share of pixels to leave out, in steps of 1/math.MaxInt16.
	// Its negative leaves out exactly the others.
	Dissolve int16
}

// NewPatches divides props into patches. Those whose scale is not positive are left out.
func NewPatches(props *item.Props) []Patch {
	shown := slices.DeleteFunc(slices.Clone(props.Copies), func(prop item.Prop) bool { return prop.Scale <= 0 })
	return appendPatches(nil, props.Origin, shown)
}

// appendPatches halves the props across their widest axis until they fit a patch.
func appendPatches(patches []Patch, origin geom.Vec3, props []item.Prop) []Patch {
	if len(props) == 0 {
		return patches
	}
	bounds := boundPoints(props, func(prop *item.Prop) item.Point { return prop.Position })
	if len(props) > patchCopies {
		size := item.PointOf(bounds.Size())
		axis := slices.Index(size[:], slices.Max(size[:]))
		slices.SortFunc(props, func(a, b item.Prop) int { return cmp.Compare(a.Position[axis], b.Position[axis]) })
		half := len(props) / 2
		return appendPatches(appendPatches(patches, origin, props[:half]), origin, props[half:])
	}
	patch := Patch{Centre: origin.Add(bounds.Center()), Copies: make([]Copy, len(props))}
	for index := range props {
		offset := props[index].Position.Vec3().Sub(bounds.Center())
		patch.Copies[index] = newCopy(&props[index], offset)
		patch.Spread = max(patch.Spread, float32(offset.Length()))
		patch.Largest = max(patch.Largest, props[index].Scale)
	}
	return append(patches, patch)
}

func newCopy(prop *item.Prop, offset geom.Vec3) Copy {
	packed := Copy{Position: item.PointOf(offset), Scale: prop.Scale}
	given := prop.Rotation
	turn := geom.Quat{X: float64(given[0]), Y: float64(given[1]), Z: float64(given[2]), W: float64(given[3])}.Normalized()
	for index, part := range [...]float64{turn.X, turn.Y, turn.Z, turn.W} {
		packed.Rotation[index] = int16(math.Round(part * math.MaxInt16))
	}
	for channel, level := range prop.Tint {
		packed.Tint[channel] = int16(min(max(level*TintUnit, 0), math.MaxInt16))
	}
	return packed
}
