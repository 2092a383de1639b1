package terrain

import "math"

// coat applies a Paint or a Texture brush to a part of one brick, whose distances are in the workspace.
func (f *Field) coat(brush *Brush, key Point, part Box, result *Result) {
	before, origin := &f.work.before, part.grow(1).Low
	var target *brick
	for point := range part.points() {
		distance, away := before.Values[before.Index(point.Sub(origin))], point.Vec3().Distance(brush.Center)
		// Paint lies on the surface, and a texture goes through the rock.
		if away > brush.Radius || distance >= Band || brush.Mode == Paint && distance < -Band/2 {
			continue
		}
		if target == nil {
			target = f.bricks.claim(key)
		}
		if brush.Mode == Texture {
			target.mark(brickIndex(point), markPainted+brush.Slot)
		} else {
			target.cover(brickIndex(point), brush, brush.weight(away))
		}
		result.Redrawn = result.Redrawn.union(Box{point, point})
	}
}

// cover lays the brush's colour over what paint a point has.
func (b *brick) cover(index int, brush *Brush, opacity float64) {
	if b.paint == nil {
		b.paint = make([][4]uint8, brickPoints)
	}
	paint := &b.paint[index]
	showing := float64(paint[3]) / 255 * (1 - opacity)
	total := opacity + showing
	if total == 0 {
		return
	}
	for channel, fresh := range [3]float64{brush.Color.X, brush.Color.Y, brush.Color.Z} {
		paint[channel] = uint8(math.Round((255*fresh*opacity + float64(paint[channel])*showing) / total))
	}
	paint[3] = uint8(math.Round(255 * total))
}
