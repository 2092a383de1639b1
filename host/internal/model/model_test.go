package model

import (
	"encoding/binary"
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

const squareCorners = "0,0,0 1,0,0 1,1,0 0,0,0 1,1,0 0,1,0"

func TestEveryContainerGivesTheSameSquare(t *testing.T) {
	s := newShelf(t)
	embedded := strings.NewReplacer("square.bin", dataURI(squareBuffer()), "../art/red%20paint.png", dataURI(redPNG()))
	for name, data := range map[string][]byte{
		"models/outside.gltf":  []byte(squareJSON),
		"models/embedded.gltf": []byte(embedded.Replace(squareJSON)),
		"models/windows.gltf":  []byte("\ufeff" + strings.NewReplacer("\n", "\r\n", "../art/red%20", `..\\art\\red `).Replace(squareJSON)),
		"models/decimal.gltf":  []byte(strings.NewReplacer(": 0", ": 0.0", "5126", "5.126e3").Replace(squareJSON)),
		"models/binary.GLB":    squareGLB(),
	} {
		s.write(name, data)
		loaded, err := Load(s.Project, name)
		if err != nil || len(loaded.Flaws) > 0 {
			t.Fatalf("%s: %v, %+v", name, err, loaded)
		}
		part := loaded.Rest.Parts[0]
		want := view.Vertex{Position: [3]float32{1, 0, 0}, Normal: [3]float32{0, 0, 1}, Color: [4]float32{1, 1, 1, 1}, UV: [2]float32{1, 0}}
		if spell(loaded) != squareCorners || part.Geometry.Vertices[1] != want || part.Finish.Texture.Image.NRGBAAt(0, 0) != (color.NRGBA{R: 255, A: 255}) {
			t.Errorf("%s: corners %s, vertex %+v", name, spell(loaded), part.Geometry.Vertices[1])
		}
	}
}

func TestTrianglesLieWhereTheFilePutsThem(t *testing.T) {
	const node = `{"mesh": 0}`
	moved, _ := binary.Append([]byte{2, 0, 0, 0}, binary.LittleEndian, [3]float32{5, 5, 0})
	for name, test := range map[string]struct {
		edits []string
		want  string
	}{
		"under a turned parent": {
			[]string{node, `{"rotation": [0, 0, 0.70710678, 0.70710678], "children": [1]}, {"mesh": 0, "translation": [2, 0, 0], "scale": [3, 1, 1]}`},
			"0,2,0 0,5,0 -1,5,0 0,2,0 -1,5,0 -1,2,0"},
		"by a matrix":                    {[]string{node, `{"mesh": 0, "matrix": [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,4,1]}`}, "0,0,4 1,0,4 2,1,4 0,0,4 2,1,4 1,1,4"},
		"mirrored, and still facing out": {[]string{node, `{"mesh": 0, "scale": [-1, 1, 1]}`}, "0,0,0 -1,1,0 -1,0,0 0,0,0 0,1,0 -1,1,0"},
		"beside a node of no scene":      {[]string{node, node + `, {"mesh": 0, "translation": [9, 0, 0]}`}, squareCorners},
		"as a fan":                       {[]string{`"indices": 2`, `"mode": 6`}, squareCorners},
		"as a strip":                     {[]string{`"indices": 2`, `"mode": 5`}, "0,0,0 1,0,0 1,1,0 1,0,0 0,1,0 1,1,0"},
		"with a sparse corner": {[]string{
			`"VEC3"`, `"VEC3", "sparse": {"count": 1, "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 2, "byteOffset": 4}}`,
			`"byteLength": 6}`, `"byteLength": 6}, {"buffer": 1, "byteLength": 16}`,
			`"byteLength": 70}`, `"byteLength": 70}, {"byteLength": 16, "uri": "` + dataURI(moved) + `"}`},
			"0,0,0 1,0,0 5,5,0 0,0,0 5,5,0 0,1,0"},
		"by a skin, whatever its node says": {[]string{
			node, `{"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {"translation": [0, 0, 2]}`,
			`"textures"`, `"skins": [{"joints": [1]}], "textures"`,
			`"POSITION": 0`, `"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4`,
			`"SCALAR"}`, `"SCALAR"}, {"componentType": 5121, "count": 4, "type": "VEC4"}, {"bufferView": 2, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"}`,
			`"byteLength": 6}`, `"byteLength": 6}, {"buffer": 1, "byteLength": 16}`,
			`"byteLength": 70}`, `"byteLength": 70}, {"byteLength": 16, "uri": "` + dataURI([]byte(strings.Repeat("\xff\x00\x00\x00", 4))) + `"}`},
			"0,0,2 1,0,2 1,1,2 0,0,2 1,1,2 0,1,2"},
	} {
		if got := spell(newShelf(t).load(test.edits...)); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestATextureTransformScalesThenTurnsThenOffsets(t *testing.T) {
	transform := fmt.Sprintf(`{"index": 0, "extensions": {"KHR_texture_transform": {"offset": [10, 20], "rotation": %v, "scale": [2, 3]}}}`, math.Pi/2)
	vertices := newShelf(t).load(`{"index": 0}`, transform).Rest.Parts[0].Geometry.Vertices
	if across, corner := vertices[1].UV, vertices[2].UV; across != [2]float32{10, 18} || corner != [2]float32{13, 18} {
		t.Errorf("1, 0 went to %v and 1, 1 to %v", across, corner)
	}
}

func TestAMaterialBecomesAFinish(t *testing.T) {
	got := *newShelf(t).load(
		`{"pbrMetallicRoughness": {`, `{"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0, 0],
			"extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3}},
			"pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 0.75], "roughnessFactor": 0.75, `,
		`{"source": 0}]`, `{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648}]`,
	).Rest.Parts[0].Finish
	sampler := view.Sampler{WrapU: view.Clamp, WrapV: view.Mirror, Magnify: view.Nearest, NoMipmaps: true}
	want := view.Finish{
		Color: [4]float32{0.5, 1, 1, 0.75}, Texture: view.Texture{Image: got.Texture.Image, Sampler: sampler, Path: got.Path},
		Glow: [3]float32{3, 0, 0}, Gloss: 0.25, Metallic: 1, Path: got.Path, Alpha: view.Masked, Cutoff: 0.25, DoubleSided: true,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAMaskOfZeroHidesAPartButNotAWholeModel(t *testing.T) {
	hidden := []string{`{"pbrMetallicRoughness": {`, `{"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0], `}
	alone := newShelf(t).load(hidden...).Rest.Parts[0].Finish.Color[3]
	beside := newShelf(t).load(append(hidden, `"material": 0}`, `"material": 0}, {"attributes": {"POSITION": 0}, "indices": 2}`)...).Rest.Parts[0].Finish.Color[3]
	if alone != 1 || beside != 0 {
		t.Errorf("alpha is %v alone and %v beside another part", alone, beside)
	}
}

func TestALostTextureLeavesTheTriangles(t *testing.T) {
	for uri, cause := range map[string]string{"gone.png": "models/gone.png", "square.bin": "neither a PNG nor a JPEG", "../../above.png": "project"} {
		loaded := newShelf(t).load("../art/red%20paint.png", uri)
		if flaws := fmt.Sprint(loaded.Flaws); spell(loaded) != squareCorners || !strings.Contains(flaws, squarePath+": image 0") || !strings.Contains(flaws, cause) {
			t.Errorf("%s: got %s", uri, flaws)
		}
	}
}

func TestABadFileIsRefusedWithItsNameAndTheCause(t *testing.T) {
	s := newShelf(t)
	notANumber := squareBuffer()
	binary.LittleEndian.PutUint32(notANumber, math.Float32bits(float32(math.NaN())))
	for cause, edits := range map[string][]string{
		"line 3 of its JSON":           {`[{"mesh": 0}]`, `[{"mesh": 0},]`},
		"export it as glTF 2.0":        {`"2.0"`, `"1.0"`},
		"without mesh compression":     {`"scenes"`, `"extensionsRequired": ["KHR_draco_mesh_compression"], "scenes"`},
		"it is empty":                  {squareJSON, ""},
		"Git LFS":                      {squareJSON, "version https://git-lfs.github.com/spec/v1"},
		"it is not glTF":               {squareJSON, "v 0 0 0"},
		"it is cut short: it holds 99": {squareJSON, string(squareGLB()[:99])},
		"there is no mesh 7":           {`"mesh": 0`, `"mesh": 7`},
		"node 0 is null":               {`{"mesh": 0}`, `null`},
		"loop of children":             {`"mesh": 0`, `"mesh": 0, "children": [0]`},
		"models/gone.bin":              {"square.bin", "gone.bin"},
		"project":                      {"square.bin", "../../square.bin"},
		"70 bytes of the 4000000000":   {`"byteLength": 70`, `"byteLength": 4000000000`},
		"do not fit in the 64 bytes":   {`"count": 4`, `"count": 4000`},
		"there are only 3":             {`"count": 4`, `"count": 3`, `"count": 4`, `"count": 3`},
		"a multiple of 3":              {`"count": 6`, `"count": 5`},
		"componentType is 5124":        {"5126", "5124"},
		"not finite":                   {"square.bin", dataURI(notANumber)},
		"no triangles":                 {`"indices": 2`, `"mode": 1`},
		"the limit is from 0 to":       {`"count": 6`, `"count": 900000000`},
	} {
		s.edit(edits...)
		if _, err := Load(s.Project, squarePath); err == nil || !strings.HasPrefix(err.Error(), squarePath) || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func TestAnyValueInAnyPlaceIsRefusedOrSound(t *testing.T) {
	s := newShelf(t)
	random := rand.New(rand.NewPCG(7, 8))
	places := regexp.MustCompile(`\b\d+\b|\{[^{}]*\}|\[[^\[\]]*\]`).FindAllStringIndex(squareJSON, -1)
	numbers := regexp.MustCompile(`\b\d+\b`).FindAllStringIndex(squareJSON, -1)
	var damaged [][]byte
	for _, place := range append(places, numbers...) {
		for _, odd := range []string{"-1", "0", "1", "3", "255", "9223372036854775807", "-9223372036854775808", "1e300", "null", "{}", "[]", "[null]", `"a"`} {
			damaged = append(damaged, []byte(squareJSON[:place[0]]+odd+squareJSON[place[1]:]))
		}
	}
	for range 500 {
		data := squareGLB()
		data[random.IntN(20)] = byte(random.Uint32())
		damaged = append(damaged, data[:len(data)-random.IntN(2)*random.IntN(len(data))])
	}
	for _, data := range damaged {
		loaded, err := newDecoder(s.Project, squarePath).decode(data)
		if err != nil {
			continue
		}
		positions := loaded.Surface().Positions
		for _, position := range positions {
			if !position.Sane() {
				t.Fatalf("%s has a corner at %v", data, position)
			}
		}
	}
}
