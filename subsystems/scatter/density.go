package scatter

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// density is a map of the chance that a prop is kept. With no rows, all are.
type density struct {
	rows, columns int
	chances       []float32
}

// DensityPoints returns where the samples of a density map lie, row by row.
func (f *Field) DensityPoints(rows int) []geom.Vec3 {
	columns := f.region.mapColumns(rows)
	points := make([]geom.Vec3, rows*columns)
	for index := range points {
		points[index] = f.region.mapPoint(rows, index/columns, index%columns)
	}
	return points
}

// SetDensity thins the field by a chance from 0 to 1 for each of [Field.DensityPoints].
// It moves no prop. Call it before making a view or solids; the field keeps the slice.
func (f *Field) SetDensity(rows int, chances []float32) error {
	if rows < MinDensityRows || rows > MaxDensityRows {
		return fmt.Errorf("`densityRows` is %d; it must be from %d to %d", rows, MinDensityRows, MaxDensityRows)
	}
	columns := f.region.mapColumns(rows)
	if len(chances) != rows*columns {
		return fmt.Errorf("`density` has %d numbers; with a `densityRows` of %d it needs %d rows of %d, which is %d", len(chances), rows, rows, columns, rows*columns)
	}
	f.density = density{rows, columns, chances}
	return nil
}

// at blends the four samples around a place. Columns wrap, which only a sphere's places reach.
func (d *density) at(row, column float64) float64 {
	top, left := min(int(row), d.rows-2), int(column)
	blend := func(from, to, share float64) float64 { return from + float64((to-from)*share) }
	inRow := func(row int) float64 {
		chances := d.chances[row*d.columns:]
		return blend(float64(chances[left%d.columns]), float64(chances[(left+1)%d.columns]), column-float64(left))
	}
	return blend(inRow(top), inRow(top+1), row-float64(top))
}
