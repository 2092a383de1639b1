package navigation

import (
	"math"
	"math/rand/v2"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func person() Agent {
	return Agent{Radius: 0.4, Height: 1.8, Step: 0.25, Slope: math.Pi / 4}
}

type block struct {
	center, half geom.Vec3
	turn         geom.Quat
}

func upright(center, half geom.Vec3) block {
	return block{center, half, geom.NoRotation()}
}

func (b block) distance(point geom.Vec3) float64 {
	return b.turn.Inverse().Rotate(point.Sub(b.center)).Abs().Sub(b.half).Max(geom.Vec3{}).Length()
}

// A yard is a floor, whose top is at 0, and the blocks on it.
type yard struct {
	half   float64
	blocks []block
}

func (y *yard) Gather(box geom.AABB, into *Raster) {
	into.Box(geom.V(0, -0.5, 0), geom.NoRotation(), geom.V(y.half, 0.5, y.half))
	for _, each := range y.blocks {
		if box.Overlaps(geom.AABB{Min: each.center, Max: each.center}.Expand(each.half.Length())) {
			into.Box(each.center, each.turn, each.half)
		}
	}
}

// clearance is from the waist of someone who stands at a point to the nearest block.
func (y *yard) clearance(point geom.Vec3) float64 {
	least := math.Inf(1)
	for _, each := range y.blocks {
		least = min(least, each.distance(point.Add(geom.Vec3{Y: 0.9})))
	}
	return least
}

func somewhere(random *rand.Rand, half float64) geom.Vec3 {
	return geom.V(2*random.Float64()-1, 0, 2*random.Float64()-1).Scale(half)
}

// maze has thin walls at any angle.
func maze(random *rand.Rand, half float64, walls int) *yard {
	made := &yard{half: half}
	for range walls {
		size := geom.V(1+3*random.Float64(), 1.5, 0.01+0.3*random.Float64())
		made.blocks = append(made.blocks, block{somewhere(random, half).Add(geom.Vec3{Y: 1.5}), size, geom.AxisAngle(geom.Vec3{Y: 1}, math.Pi*random.Float64())})
	}
	return made
}

// doorway has a wall along z with a gap.
func doorway(middle, width float64) *yard {
	wall := geom.V(0.2, 1.5, 10)
	return &yard{12, []block{upright(geom.V(0, 1.5, middle+width/2+10), wall), upright(geom.V(0, 1.5, middle-width/2-10), wall)}}
}

// overpass has a deck over x from -2 to 2, and a ramp that rises to it along z.
func overpass(height float64) *yard {
	angle := math.Atan2(height, 8)
	turn := geom.AxisAngle(geom.Vec3{X: 1}, angle)
	return &yard{20, []block{
		upright(geom.V(0, height-0.1, 0), geom.V(2, 0.1, 6)),
		{geom.V(0, height/2, 10).Sub(turn.Rotate(geom.Vec3{Y: 0.1})), geom.V(2, 0.1, math.Hypot(height, 8)/2), turn},
	}}
}

func lengthOf(points []geom.Vec3) (length float64) {
	for index := 1; index < len(points); index++ {
		length += points[index].Distance(points[index-1])
	}
	return length
}
