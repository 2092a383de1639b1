package navigation

import (
	"cmp"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// none is the index of no floor and of no region.
const none = -1

// A builder is the scratch memory in which tiles are made.
type builder struct {
	raster Raster
	// The floors are those of the whole raster. starts holds where each column's begin.
	floors []floor
	starts [rasterCells*rasterCells + 1]int32
	// links holds each floor's neighbour in each of the ways, and depths how many cells
	// it lies from a wall or a ledge, up to rim.
	links  [][4]int32
	depths []uint8
}

func (b *builder) build(mesh *Mesh, x, z int) *tile {
	origin := geom.V(float64(x-rim), 0, float64(z-rim)).Scale(mesh.cell)
	side := rasterCells * mesh.cell
	b.raster.reset(origin, mesh.cell, mesh.agent.Slope)
	mesh.source.Gather(geom.AABB{Min: geom.V(origin.X, -Limit, origin.Z), Max: geom.V(origin.X+side, Limit, origin.Z+side)}, &b.raster)
	b.floors = b.floors[:0]
	for column, shards := range &b.raster.columns {
		b.floors = appendFloors(b.floors, shards, &mesh.agent)
		b.starts[column+1] = int32(len(b.floors))
	}
	b.link(&mesh.agent)
	b.erode()
	return b.assemble(x, z)
}

// appendFloors merges a column's shards where they overlap, and keeps the tops on which an agent fits.
func appendFloors(floors []floor, shards []shard, agent *Agent) []floor {
	const touching = 1e-3
	slices.SortFunc(shards, compareShards)
	for first := 0; first < len(shards); {
		top, end := shards[first].top, first
		var tread *shard
		for ; end < len(shards) && shards[end].bottom <= top+touching; end++ {
			each := &shards[end]
			if top = max(top, each.top); each.walkable && (tread == nil || each.top > tread.top) {
				tread = each
			}
		}
		first = end
		ceiling := math.Inf(1)
		if end < len(shards) {
			ceiling = shards[end].bottom
		}
		if tread != nil && top-tread.top <= agent.Step && ceiling-top >= agent.Height-touching && !buries(shards[end:]) {
			floors = append(floors, floor{tread.level, tread.slopeX, tread.slopeZ, float32(top - tread.level), float32(ceiling - tread.level), none})
		}
	}
	return floors
}

// compareShards puts the lowest first, in an order that does not depend on that in which they came.
func compareShards(a, b shard) int {
	if a.bottom != b.bottom {
		return cmp.Compare(a.bottom, b.bottom)
	}
	return cmp.Or(cmp.Compare(a.top, b.top), cmp.Compare(a.level, b.level), cmp.Compare(a.slopeX, b.slopeX), cmp.Compare(a.slopeZ, b.slopeZ), cmp.Compare(a.ground, b.ground))
}

// buries reports whether there is rock under the lowest ground among some shards.
func buries(above []shard) bool {
	for index := range above {
		if above[index].ground != 0 {
			return above[index].ground > 0
		}
	}
	return false
}

func (b *builder) link(agent *Agent) {
	b.links = b.links[:0]
	for range b.floors {
		b.links = append(b.links, [4]int32{none, none, none, none})
	}
	for column := range rasterCells * rasterCells {
		for index, toward := range ways[:2] {
			x, z := column%rasterCells+toward.x, column/rasterCells+toward.z
			if x == rasterCells || z == rasterCells {
				continue
			}
			beside := z*rasterCells + x
			for from := b.starts[column]; from < b.starts[column+1]; from++ {
				for to := b.starts[beside]; to < b.starts[beside+1]; to++ {
					if agent.joins(&b.floors[from], &b.floors[to], toward) {
						b.links[from][index], b.links[to][index+2] = to, from
						break
					}
				}
			}
		}
	}
}

// erode measures depths. The first ring counts corners and the others do not, so a post is ringed by an octagon.
// The raster's border is no wall, but counting it as one drops only the cells outside the tile.
func (b *builder) erode() {
	b.depths = b.depths[:0]
	for _, links := range b.links {
		depth := uint8(rim)
		for index, beside := range links {
			if beside == none || b.links[beside][(index+1)%4] == none {
				depth = 0
			}
		}
		b.depths = append(b.depths, depth)
	}
	for ring := uint8(1); ring < rim; ring++ {
		for index, links := range b.links {
			for _, beside := range links {
				if b.depths[index] == rim && b.depths[beside] == ring-1 {
					b.depths[index] = ring
				}
			}
		}
	}
}

func (b *builder) assemble(lowX, lowZ int) *tile {
	made := &tile{x: lowX, z: lowZ}
	kept := 0
	for _, depth := range b.depths {
		kept += int(depth / rim)
	}
	made.floors = make([]floor, 0, kept)
	for column := range tileCells * tileCells {
		x, z := column%tileCells, column/tileCells
		within := (z+rim)*rasterCells + x + rim
		for index := b.starts[within]; index < b.starts[within+1]; index++ {
			if b.free(index) {
				width, depth := b.claim(index, regionCells-x%regionCells, regionCells-z%regionCells, int32(len(made.regions)))
				low := [2]int{lowX + x, lowZ + z}
				made.regions = append(made.regions, region{tile: made, low: low, high: [2]int{low[0] + width - 1, low[1] + depth - 1}})
			}
			if b.depths[index] == rim {
				made.floors = append(made.floors, b.floors[index])
			}
		}
		made.starts[column+1] = int32(len(made.floors))
	}
	return made
}

func (b *builder) free(index int32) bool {
	return index != none && b.depths[index] == rim && b.floors[index].region == none
}

// claim gives a region the widest row of free floors from one, and as many whole rows after that as there are.
func (b *builder) claim(first int32, mostWidth, mostDepth int, region int32) (width, depth int) {
	var row [regionCells]int32
	for index := first; width < mostWidth && b.free(index); index = b.links[index][0] {
		row[width] = index
		width++
	}
	for whole := true; whole && depth < mostDepth; depth++ {
		for place, index := range row[:width] {
			b.floors[index].region = region
			row[place] = b.links[index][1]
			whole = whole && b.free(row[place]) && (place == 0 || b.links[row[place-1]][0] == row[place])
		}
	}
	return width, depth
}
