package plan

import "math"

// depthBands is how many bands of distance the near-to-far order tells apart.
const depthBands = 256

// nearFirst is a counting sort by distance, which keeps the order given within a band.
type nearFirst struct {
	bands []uint8
	order []uint32
}

// add gives sixteen bands to each doubling of distance from one metre,
// by reading the exponent and leading fraction bits of the number.
func (n *nearFirst) add(distance float64) {
	const fractionBitsDropped = 52 - 4
	band := (math.Float64bits(max(distance, 1)) - math.Float64bits(1)) >> fractionBitsDropped
	n.bands = append(n.bands, uint8(min(band, depthBands-1)))
}

// take returns the places of the distances added since the last take, nearest first.
func (n *nearFirst) take() []uint32 {
	var next [depthBands + 1]uint32
	n.order = n.order[:0]
	for _, band := range n.bands {
		next[int(band)+1]++
		n.order = append(n.order, 0)
	}
	for band := range depthBands {
		next[band+1] += next[band]
	}
	for index, band := range n.bands {
		n.order[next[band]] = uint32(index)
		next[band]++
	}
	n.bands = n.bands[:0]
	return n.order
}
