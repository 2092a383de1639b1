package item

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

var unitBox = geom.AABB{Max: geom.V(1, 1, 1)}

func samples() []Item {
	node := value.Node{Index: 3, Generation: 1}
	return []Item{
		&Field{Node: node, Voxel: 0.5, Bounds: unitBox, Friction: 0.6, Revision: 9, Edits: []geom.AABB{unitBox}},
		&Obstacles{Node: node, Source: 2, Solids: []Obstacle{{ID: 7, Rotation: geom.NoRotation(), Radius: 1}}},
		&Surface{Node: node, Palette: "p", Vertices: []Vertex{{Slot: 2}, {Position: Point{1, 0, 0}}, {}}, Indices: []uint32{0, 1, 2}},
		&Palette{Bare: Material{Color: Point{1, 1, 1}}, Slots: []Material{{Texture: "rock.png", Tile: 4}}},
		&Props{Node: node, Levels: []Level{{"pine.glb", 60}}, Fade: 8, Copies: []Prop{{Scale: 1}}},
		&Water{Node: node, Radius: 90, Tint: Point{0, 0.3, 0.4}, Visibility: 28, Frozen: true, Waves: Waves{Height: 1, Length: 9, TickSeconds: 0.02}},
	}
}

func TestEveryItemComesBackAsItWent(t *testing.T) {
	for _, sent := range samples() {
		data, err := Encode(sent)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Decode(data); err != nil || !reflect.DeepEqual(got, sent) {
			t.Errorf("sent %+v, got %+v, %v", sent, got, err)
		}
		if _, err := Decode(data[:len(data)-1]); err == nil {
			t.Errorf("%T was accepted without its last byte", sent)
		}
	}
}

func TestDamagedDataIsRefusedOrSound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, sent := range samples() {
		data, _ := Encode(sent)
		for range 2000 {
			damaged := append([]byte(nil), data...)
			for range 3 {
				damaged[random.IntN(len(damaged))] = byte(random.Uint32())
			}
			if got, err := Decode(damaged); err == nil {
				if _, err := Encode(got); err != nil {
					t.Fatalf("%T was let in, and then: %v", got, err)
				}
			}
		}
	}
}

func TestAnUnsoundItemIsRefusedWithItsCause(t *testing.T) {
	nan := float32(math.NaN())
	for cause, unsound := range map[string]Item{
		"voxel of 0":         &Field{},
		"edit 0":             &Field{Voxel: 1, Edits: []geom.AABB{{Min: geom.V(1, 0, 0)}}},
		"not a box":          &Obstacles{Solids: []Obstacle{{Rotation: geom.NoRotation(), HalfExtents: geom.V(1, 1, 1), Radius: 1}}},
		"the index 1":        &Surface{Vertices: []Vertex{{}}, Indices: []uint32{0, 0, 1}},
		"vertex 0 holds":     &Surface{Vertices: []Vertex{{Position: Point{nan}}}},
		"the slot 33":        &Surface{Vertices: []Vertex{{Slot: 33}}},
		"tile of 0":          &Palette{Slots: []Material{{Texture: "a.png"}}},
		"0 levels":           &Props{},
		"level 1 has":        &Props{Levels: []Level{{"a", 9}, {"b", 3}}},
		"prop 0 holds a num": &Props{Levels: []Level{{"a", 9}}, Copies: []Prop{{Scale: nan}}},
	} {
		if _, err := Encode(unsound); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
	if _, err := Decode([]byte{63}); !errors.Is(err, ErrUnknown) {
		t.Errorf("an unknown kind gave %v", err)
	}
}

func TestAReaderLearnsWhichEditsItMissed(t *testing.T) {
	second := geom.AABB{Max: geom.V(2, 2, 2)}
	now := &Field{Voxel: 1, Revision: 5, Edits: []geom.AABB{unitBox, second}}
	if edits, known := now.Since(&Field{Voxel: 1, Revision: 4}); !known || len(edits) != 1 || edits[0] != second {
		t.Errorf("one behind: %v, %v", edits, known)
	}
	for _, earlier := range []Field{{Voxel: 1, Revision: 2}, {Voxel: 1, Revision: 5}, {Voxel: 1, Revision: 8}, {Voxel: 2, Revision: 4}} {
		if _, known := now.Since(&earlier); known {
			t.Errorf("%+v must forget everything", earlier)
		}
	}
}
