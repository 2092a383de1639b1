package scatter

import (
	"fmt"
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// A rectangle's chunks are numbered from its centre, so that making it larger moves no prop.
	rectangleBits = 20
	rectangleHalf = 1 << (rectangleBits - 1)
)

// A rectangle is a flat region, with Y up. Its edges cut through chunks.
type rectangle struct {
	halfX, halfZ, height, side float64
	whole                      [1]block
}

func newRectangle(rule *Rule) (*rectangle, error) {
	across, along := math.Ceil(rule.HalfX/rule.Chunk), math.Ceil(rule.HalfZ/rule.Chunk)
	if max(across, along) > rectangleHalf {
		return nil, fmt.Errorf("`halfX` is %g and `halfZ` %g; with a `chunk` of %g the most is %.0f", rule.HalfX, rule.HalfZ, rule.Chunk, rectangleHalf*rule.Chunk)
	}
	highU, highV := max(int32(across), 1), max(int32(along), 1)
	return &rectangle{rule.HalfX, rule.HalfZ, rule.Height, rule.Chunk, [1]block{{0, -highU, -highV, highU, highV}}}, nil
}

func (r *rectangle) faces() []block {
	return r.whole[:]
}

func (r *rectangle) heights() (low, high float64) {
	return -r.height, r.height
}

func (r *rectangle) column(chunk Chunk, across, along float64) (column, bool) {
	base := geom.V((float64(chunk.U)+across)*r.side, 0, (float64(chunk.V)+along)*r.side)
	return column{base, geom.V(0, 1, 0)}, math.Abs(base.X) <= r.halfX && math.Abs(base.Z) <= r.halfZ
}

func (r *rectangle) gap(point geom.Vec3, within block) float64 {
	low := geom.V(float64(within.lowU)*r.side, -r.height, float64(within.lowV)*r.side)
	high := geom.V(float64(within.highU)*r.side, r.height, float64(within.highV)*r.side)
	return point.Distance(point.Max(low).Min(high))
}

func (r *rectangle) middle() geom.Vec3 {
	return geom.Vec3{}
}

func (r *rectangle) number(chunk Chunk) uint64 {
	return uint64(chunk.V+rectangleHalf)<<rectangleBits | uint64(chunk.U+rectangleHalf)
}

func (r *rectangle) chunk(number uint64) (Chunk, bool) {
	chunk := Chunk{U: int32(number%(1<<rectangleBits)) - rectangleHalf, V: int32(number>>rectangleBits) - rectangleHalf}
	whole := r.whole[0]
	return chunk, chunk.U >= whole.lowU && chunk.U < whole.highU && chunk.V >= whole.lowV && chunk.V < whole.highV
}

func (r *rectangle) mapColumns(rows int) int {
	return rows
}

func (r *rectangle) mapPoint(rows, row, column int) geom.Vec3 {
	last := float64(rows - 1)
	return geom.V(r.halfX*(float64(2*column)/last-1), 0, r.halfZ*(float64(2*row)/last-1))
}

func (r *rectangle) mapPlace(rows int, point geom.Vec3) (row, column float64) {
	half := float64(rows-1) / 2
	return (point.Z/r.halfZ + 1) * half, (point.X/r.halfX + 1) * half
}
