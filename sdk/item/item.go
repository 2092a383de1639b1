// Package item holds what plugins publish for others to use: ground and
// obstacles for physics, and surfaces and props for the renderer.
//
// An item rides a node. Its coordinates are in metres from that node's
// position and turn with it, so a planet that moves republishes nothing. The
// node's scale is not applied. The zero Node stands for the world itself, and
// an item whose node is gone or disabled has no effect.
package item

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Item is a pointer to one of this package's types. Later releases add more,
// so a type switch must ignore what it does not know.
type Item interface {
	kind() kind
	encode(e *wire.Encoder)
	decode(d *wire.Decoder)
	check() error
}

type kind uint64

// These numbers are part of the protocol. Kinds below firstDrawn are passed on
// to plugins; the rest only the renderer reads.
const (
	kindField     kind = 1
	kindObstacles kind = 2

	firstDrawn    kind = 64
	kindSurface   kind = 64
	kindPalette   kind = 65
	kindProps     kind = 66
	kindCelestial kind = 72
	kindWater     kind = 73
)

func empty(which kind) Item {
	switch which {
	case kindField:
		return new(Field)
	case kindObstacles:
		return new(Obstacles)
	case kindSurface:
		return new(Surface)
	case kindPalette:
		return new(Palette)
	case kindProps:
		return new(Props)
	case kindWater:
		return new(Water)
	case kindCelestial:
		return new(Celestial)
	}
	return nil
}

// ErrUnknown is the error of an item from a later release.
var ErrUnknown = errors.New("an item of a kind that this release does not know")

// Drawn reports whether an item is for the renderer, and not for other plugins.
func Drawn(item Item) bool {
	return item.kind() >= firstDrawn
}

// Encode checks an item and returns it as it goes over the wire. Plugins leave that to package sdk.
func Encode(item Item) ([]byte, error) {
	if err := item.check(); err != nil {
		return nil, err
	}
	var encoder wire.Encoder
	encoder.Uint(uint64(item.kind()))
	item.encode(&encoder)
	return encoder.Bytes(), nil
}

// maxListBytes bounds an item's levels or materials, which are larger in memory than on the wire. A sound item has few.
const maxListBytes = 1 << 20

// Decode undoes Encode into memory of its own. The data may be hostile.
func Decode(data []byte) (Item, error) {
	decoder := wire.NewDecoder(data)
	decoder.Ration(maxListBytes)
	item := empty(kind(decoder.Uint()))
	if item == nil {
		return nil, ErrUnknown
	}
	item.decode(&decoder)
	if err := decoder.FinishKnown(); err != nil {
		return nil, err
	}
	return item, item.check()
}

// Point is a vector in single precision, for bulk data near an item's origin.
type Point [3]float32

// PointOf rounds a vector.
func PointOf(vector geom.Vec3) Point {
	return Point{float32(vector.X), float32(vector.Y), float32(vector.Z)}
}

// Vec3 returns the point in double precision.
func (p Point) Vec3() geom.Vec3 {
	return geom.V(float64(p[0]), float64(p[1]), float64(p[2]))
}

func sound(box geom.AABB) bool {
	size := box.Size()
	return box.Min.Sane() && box.Max.Sane() && min(size.X, size.Y, size.Z) >= 0
}

func positive(number float64) bool {
	return number > 0 && geom.Sane(number)
}

func notFinite(what string, index int) error {
	return fmt.Errorf("%s %d holds a number that is not finite", what, index)
}
