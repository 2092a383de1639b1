package model

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// squareJSON is a unit square across X and Y that faces +Z, with a texture.
const squareJSON = `{"asset": {"version": "2.0"},
"scenes": [{"nodes": [0]}],
"nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
"textures": [{"source": 0}],
"images": [{"uri": "../art/red%20paint.png"}],
"accessors": [
 {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
 {"bufferView": 0, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC2"},
 {"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16}, {"buffer": 0, "byteOffset": 64, "byteLength": 6}],
"buffers": [{"uri": "square.bin", "byteLength": 70}]}`

const squarePath = "models/square.gltf"

func squareBuffer() []byte {
	var data []byte
	for _, corner := range [][2]byte{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		data, _ = binary.Append(data, binary.LittleEndian, [3]float32{float32(corner[0]), float32(corner[1])})
		data = append(data, 255*corner[0], 255*corner[1], 0, 0)
	}
	return append(data, 0, 1, 2, 0, 2, 3)
}

func redPNG() []byte {
	pixels := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	pixels.Set(0, 0, color.NRGBA{R: 255, A: 255})
	pixels.Set(1, 0, color.NRGBA{R: 255, A: 255})
	var data bytes.Buffer
	_ = png.Encode(&data, pixels) // A buffer cannot fail.
	return data.Bytes()
}

func dataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

func squareGLB() []byte {
	data := append([]byte("glTF"), 2, 0, 0, 0, 0, 0, 0, 0)
	chunk := func(kind string, body []byte) {
		data = append(binary.LittleEndian.AppendUint32(data, uint32(len(body))), kind+string(body)...)
	}
	chunk("JSON", []byte(strings.Replace(squareJSON, `"uri": "square.bin", `, "", 1)))
	chunk("BIN\x00", squareBuffer())
	binary.LittleEndian.PutUint32(data[8:], uint32(len(data)))
	return data
}

// shelf is a project that holds the square's files.
type shelf struct {
	*project.Project
	t *testing.T
}

func newShelf(t *testing.T) shelf {
	t.Helper()
	files, err := project.OpenFolder(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s := shelf{files, t}
	s.write(squarePath, []byte(squareJSON))
	s.write("models/square.bin", squareBuffer())
	s.write("art/red paint.png", redPNG())
	return s
}

func (s shelf) write(name string, data []byte) {
	s.t.Helper()
	path := filepath.Join(s.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		s.t.Fatal(err)
	}
}

// edit writes the square with each old text replaced by the one after it.
func (s shelf) edit(pairs ...string) {
	s.t.Helper()
	text := squareJSON
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if !strings.Contains(text, pairs[0]) {
			s.t.Fatalf("the square has no %s", pairs[0])
		}
		text = strings.Replace(text, pairs[0], pairs[1], 1)
	}
	s.write(squarePath, []byte(text))
}

func (s shelf) load(pairs ...string) *Model {
	s.t.Helper()
	s.edit(pairs...)
	loaded, err := Load(s.Project, squarePath)
	if err != nil {
		s.t.Fatal(err)
	}
	return loaded
}

// spell lists the corners of a model's triangles, in order.
func spell(loaded *Model) string {
	surface := loaded.Surface()
	positions, indices := surface.Positions, surface.Indices
	var corners []string
	for _, index := range indices {
		// Adding to a rounded number turns -0 into 0.
		round := func(number float64) float64 { return float64(float32(number+8)) - 8 }
		corner := positions[index]
		corners = append(corners, fmt.Sprintf("%g,%g,%g", round(corner.X), round(corner.Y), round(corner.Z)))
	}
	return strings.Join(corners, " ")
}
