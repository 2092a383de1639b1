//go:build generate

package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/noise"
)

const textureSide = 128

// saveTextures writes grey images that tile, for a palette to tint.
func saveTextures(folder string) error {
	patterns := map[string]func(x, y float64) float64{
		"grain": func(x, y float64) float64 { return 0.86 + 0.12*tiling(x, y, 1, 1) + 0.16*tiling(x, y, 8, 2) },
		"stone": func(x, y float64) float64 {
			crack := 1 - smoothstep(0, 0.05, math.Abs(tiling(x, y, 0.6, 3)))
			return 0.84 + 0.25*tiling(x, y, 1.5, 4) - 0.16*crack
		},
	}
	failure := os.MkdirAll(folder, 0o755)
	for name, pattern := range patterns {
		picture := image.NewGray(image.Rect(0, 0, textureSide, textureSide))
		for index := range textureSide * textureSide {
			x, y := index%textureSide, index/textureSide
			picture.SetGray(x, y, color.Gray{Y: uint8(255 * min(pattern(float64(x)/textureSide, float64(y)/textureSide), 1))})
		}
		var encoded bytes.Buffer
		failure = errors.Join(failure, png.Encode(&encoded, picture), os.WriteFile(filepath.Join(folder, name+".png"), encoded.Bytes(), 0o644))
	}
	return failure
}

// tiling is noise over the unit square that wraps: four copies a square apart, each weighted by its nearness.
func tiling(x, y, fineness float64, seed uint32) float64 {
	at := func(x, y float64) float64 { return noise.FBM(geom.V(x, y, 0).Scale(6*fineness), 3, seed) }
	left, right := smoothstep(1, 0, x), smoothstep(0, 1, x)
	top, bottom := smoothstep(1, 0, y), smoothstep(0, 1, y)
	sum := top*(left*at(x, y)+right*at(x-1, y)) + bottom*(left*at(x, y-1)+right*at(x-1, y-1))
	return sum / (math.Hypot(left, right) * math.Hypot(top, bottom))
}
