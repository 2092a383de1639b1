package rewind

import (
	"hash/fnv"
	"iter"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// A path names a cell by the way that it was first reached, which is the same wherever the same script runs.
type path = uint32

// unnamed is the path of what is reached by a key that only one side knows, such as a table.
const unnamed path = 0

// below returns the path of what a key leads to.
func below(above path, key lua.LValue) path {
	if kind := key.Type(); above == unnamed || kind != lua.LTString && kind != lua.LTNumber {
		return unnamed
	}
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(key.String()))
	const prime = 16777619
	// The low bits leave room for the components of a vector.
	return (above*prime^hash.Sum32())&^7 | 1
}

// Readings yields the numbers and the booleans that were noted, nearest to the globals first. A vector is three numbers.
func (n *Note) Readings() iter.Seq[protocol.Reading] {
	return func(yield func(protocol.Reading) bool) {
		for place, at := range n.order {
			for _, reading := range readingsOf(n.paths[place], n.held[at]) {
				if n.paths[place] != unnamed && !math.IsNaN(reading.Number) && !yield(reading) {
					return
				}
			}
		}
	}
}

func readingsOf(named path, held any) []protocol.Reading {
	switch held := held.(type) {
	case lua.LNumber:
		return []protocol.Reading{{Path: named, Number: float64(held)}}
	case lua.LBool:
		if held {
			return []protocol.Reading{{Path: named, Kind: protocol.ReadingTrue}}
		}
		return []protocol.Reading{{Path: named, Kind: protocol.ReadingFalse}}
	case geom.Vec3:
		return []protocol.Reading{{Path: named, Number: held.X}, {Path: named + 2, Number: held.Y}, {Path: named + 4, Number: held.Z}}
	default:
		return nil
	}
}

// Adopt gives the variables of a note that has just been taken what another side read in them. It replaces
// only numbers, booleans and nil, so no reading can change what a script's tables and functions are.
func (n *Note) Adopt(readings []protocol.Reading) {
	given := make(map[path]lua.LValue, len(readings))
	for _, reading := range readings {
		if given[reading.Path] = lua.LNumber(reading.Number); reading.Kind != protocol.ReadingNumber {
			given[reading.Path] = lua.LBool(reading.Kind == protocol.ReadingTrue)
		}
	}
	delete(given, unnamed)
	for place, at := range n.order {
		switch named := n.paths[place]; held := n.held[at].(type) {
		case lua.LNumber, lua.LBool, *lua.LNilType:
			if to, found := given[named]; found {
				n.held[at] = to
			}
		case geom.Vec3:
			for axis, component := range [...]*float64{&held.X, &held.Y, &held.Z} {
				if to, found := given[named+2*path(axis)].(lua.LNumber); found && named != unnamed {
					*component = float64(to)
				}
			}
			n.held[at] = held
		}
	}
	n.Restore()
}
