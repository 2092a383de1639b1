package water

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// gauss is half of the symmetric eight-point Gauss-Legendre rule.
var gauss = [...]struct{ at, weight float64 }{
	{0.1834346424956498, 0.3626837833783620},
	{0.5255324099163290, 0.3137066458778873},
	{0.7966664774136267, 0.2223810344533745},
	{0.9602898564975363, 0.1012285362903763},
}

// immerseRound returns what a plane that cuts it keeps of a capsule along Y, or of a sphere.
func immerseRound(radius, halfSegment float64, by plane) immersion {
	if halfSegment == 0 {
		depth, waterline := radius+by.level, radius*radius-by.level*by.level
		return immersion{math.Pi / 3 * depth * depth * (3*radius - depth), by.normal.Scale(-math.Pi / 4 * waterline * waterline)}
	}
	// Each slice across the axis is a disc cut by a line. The sum over them is smooth
	// between the heights at which the line meets the rim, or a cap begins.
	across := geom.V(by.normal.X, 0, by.normal.Z)
	lean, climb, top := across.Length(), by.normal.Y, halfSegment+radius
	heights := append(make([]float64, 0, 10), -top, -halfSegment, halfSegment, top)
	for _, side := range [2]float64{-1, 1} {
		if rim := (by.level + side*lean*radius) / climb; math.Abs(rim) < halfSegment {
			heights = append(heights, rim)
		}
		level := by.level - side*halfSegment*climb
		spread := lean * math.Sqrt(max(radius*radius-level*level, 0))
		for _, rim := range [2]float64{level*climb - spread, level*climb + spread} {
			if math.Abs(level) < radius && rim*side > 0 {
				heights = append(heights, side*halfSegment+rim)
			}
		}
	}
	slices.Sort(heights)
	var volume, along, aside float64
	for index, high := range heights[1:] {
		middle, half := (heights[index]+high)/2, (high-heights[index])/2
		for _, point := range gauss {
			// Crowding the points towards the ends takes the square roots out of them.
			offset, weight := half*point.at*(3-point.at*point.at)/2, half*point.weight*1.5*(1-point.at*point.at)
			for _, height := range [2]float64{middle - offset, middle + offset} {
				past := max(math.Abs(height)-halfSegment, 0)
				area, moment := cutDisc(max(radius*radius-past*past, 0), by.level-climb*height, lean)
				volume, along, aside = volume+area*weight, along+area*height*weight, aside+moment*weight
			}
		}
	}
	return immersion{volume, across.Normalized().Scale(aside).Add(geom.Vec3{Y: along})}
}

// cutDisc returns the area and the moment along x of the part of a disc where lean × x is at most level.
func cutDisc(radiusSquared, level, lean float64) (area, moment float64) {
	radius := math.Sqrt(radiusSquared)
	switch {
	case level >= lean*radius:
		return math.Pi * radiusSquared, 0
	case level <= -lean*radius:
		return 0, 0
	}
	cos := min(max(level/(lean*radius), -1), 1)
	chord := radius * math.Sqrt(1-cos*cos)
	return radiusSquared*geom.Acos(-cos) + cos*radius*chord, -2.0 / 3 * chord * chord * chord
}
