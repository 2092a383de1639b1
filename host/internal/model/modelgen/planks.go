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
)

// savePlanks writes a grey image of boards that tiles, and its normal map.
func savePlanks(folder string) error {
	const boards, step = 5, 1.0 / textureSide
	height := func(x, y float64) float64 {
		board, across := math.Modf(y*boards + boards)
		return smoothstep(0.5, 0.4, math.Abs(across-0.5)) + 0.12*math.Sin(2*math.Pi*(3*across+0.3*math.Sin(2*math.Pi*x+2*math.Mod(board, boards))))
	}
	area := image.Rect(0, 0, textureSide, textureSide)
	shades, normals := image.NewGray(area), image.NewRGBA(area)
	for index := range textureSide * textureSide {
		column, row := index%textureSide, index/textureSide
		x, y := float64(column)*step, float64(row)*step
		age := 0.9 + 0.1*math.Sin(2.4*math.Floor(y*boards))
		shades.SetGray(column, row, color.Gray{Y: uint8(255 * min(age*(0.35+0.6*height(x, y)), 1))})
		normal := geom.V(height(x-step, y)-height(x+step, y), height(x, y+step)-height(x, y-step), 1.5).Normalized().Scale(127)
		normals.SetRGBA(column, row, color.RGBA{R: uint8(128 + normal.X), G: uint8(128 + normal.Y), B: uint8(128 + normal.Z), A: 255})
	}
	failure := os.MkdirAll(folder, 0o755)
	for name, picture := range map[string]image.Image{"planks": shades, "planks_normal": normals} {
		var encoded bytes.Buffer
		failure = errors.Join(failure, png.Encode(&encoded, picture), os.WriteFile(filepath.Join(folder, name+".png"), encoded.Bytes(), 0o644))
	}
	return failure
}
