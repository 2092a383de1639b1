package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/board"
	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// easel is a painter over an empty world and the playground's files.
type easel struct {
	*Painter
	t     testing.TB
	board board.Board
}

func newEasel(t testing.TB) *easel {
	t.Helper()
	nodes, err := world.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(nodes.Close)
	files, err := project.OpenFolder("../../../configs/playground")
	if err != nil {
		t.Fatal(err)
	}
	e := &easel{t: t}
	e.Painter = NewPainter(nodes, &e.board, model.NewLibrary(files, func(err error) { t.Error(err) }), "")
	return e
}

func (e *easel) create(parent world.Node, position geom.Vec3, components ...table.Component) world.Node {
	e.t.Helper()
	node, err := e.world.Create(&world.Blueprint{Parent: parent, Position: position, Scale: geom.V(1, 1, 1), Record: table.Record{Name: "Node", Components: components}})
	if err != nil {
		e.t.Fatal(err)
	}
	return node
}

// publish withdraws the key for a nil item.
func (e *easel) publish(key string, published item.Item) {
	e.t.Helper()
	notice := wire.Notice{Key: key}
	var err error
	if published != nil {
		notice.Data, err = item.Encode(published)
	}
	if err == nil {
		err = e.board.Post("test", []wire.Notice{notice})
	}
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *easel) paint() *view.Frame {
	e.Frame()
	return e.AddItems()
}

func surfaceAt(node world.Node, x float64) *item.Surface {
	return &item.Surface{Node: node, Origin: geom.V(x, 0, 0), Palette: "soils", Vertices: make([]item.Vertex, 3), Indices: []uint32{0, 1, 2}}
}

func propAt(node world.Node, x float64, name string) *item.Props {
	return &item.Props{Node: node, Origin: geom.V(x, 0, 0), Levels: []item.Level{{Model: name, Distance: 9}}, Copies: []item.Prop{{Scale: 1}}}
}

func TestAModelIsDrawnOnceItHasLoadedAndUntinted(t *testing.T) {
	e := newEasel(t)
	const rock = "models/rock.glb"
	e.create(world.Node{}, geom.Vec3{}, table.Component{Name: component.MeshName, Fields: value.Table(value.Named("model", value.String(rock)))})
	e.publish("rocks", propAt(world.Node{}, 0, rock))
	if frame := e.paint(); len(frame.Instances) != 0 || frame.Props[0].Levels[0].Model != nil {
		t.Errorf("before loading: %+v", frame)
	}
	e.models.Settle(true)
	frame := e.paint()
	if got := frame.Instances[0]; got.Model == nil || got.Model != frame.Props[0].Levels[0].Model || got.Color != (view.Color{R: 1, G: 1, B: 1}) {
		t.Errorf("after loading: %+v", frame)
	}
}

func TestAnImageIsWarmedForMeshesAndForWidgets(t *testing.T) {
	e := newEasel(t)
	folder := t.TempDir()
	var file bytes.Buffer
	encodeErr := png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, 2, 2)))
	files, err := project.OpenFolder(folder)
	if err := errors.Join(encodeErr, err, os.WriteFile(filepath.Join(folder, "icon.png"), file.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	library := model.NewLibrary(files, func(err error) { t.Error(err) })
	entry := library.Finish(library.RequestImage("icon.png"))
	e.Warm(entry)
	if queue := e.paint().Warmup; len(queue.Textures) != 1 || len(queue.Pictures) != 1 || queue.Pictures[0].Image != entry.Image() {
		t.Errorf("the queue is %+v", queue)
	}
}

func TestItemsRideTheirNodeAndHideWithIt(t *testing.T) {
	e := newEasel(t)
	parent := e.create(world.Node{}, geom.V(1e8, 0, 0))
	node := e.create(parent, geom.V(0, 2, 0))
	e.publish("ground", surfaceAt(node, 0))
	e.publish("props", propAt(node, 0, "box"))
	e.paint()
	e.world.SetPosition(parent, geom.V(1e8, 0, 3))
	if frame, want := e.paint(), geom.V(1e8, 2, 3); frame.Grounds[0].Position != want || frame.Props[0].Position != want {
		t.Errorf("the ground is at %v and the props at %v", frame.Grounds[0].Position, frame.Props[0].Position)
	}
	shown := func() int { return len(e.paint().Grounds) + len(e.paint().Props) }
	for _, flag := range []table.Flags{table.FlagVisible, table.FlagEnabled} {
		e.world.SetFlag(parent, flag, false)
		off := shown()
		if e.world.SetFlag(parent, flag, true); off != 0 || shown() != 2 {
			t.Errorf("flag %v: %d are shown without it and %d with it", flag, off, shown())
		}
	}
	if e.world.Destroy(node); shown() != 0 {
		t.Error("items outlived their node")
	}
}

func TestAPaletteMayComeLateAndLackSlots(t *testing.T) {
	e := newEasel(t)
	e.publish("ground", surfaceAt(world.Node{}, 0))
	grey := e.paint().Grounds[0].Palette[1].Color
	e.publish("soils", &item.Palette{Bare: item.Material{Color: item.Point{1, 0, 0}}, Slots: []item.Material{{Color: item.Point{0, 1, 0}}}})
	if soils := e.paint().Grounds[0].Palette; grey.R != 0.6 || soils[0].Color.R != 1 || soils[1].Color.G != 1 || soils[2] != soils[0] {
		t.Errorf("first %v, then %v", grey, soils[:3])
	}
}

func TestTheFrameFollowsAnyRunOfPublishing(t *testing.T) {
	e := newEasel(t)
	random := rand.New(rand.NewPCG(1, 2))
	chunks := map[*item.Surface]*view.Chunk{}
	for step := range 500 {
		for range random.IntN(6) {
			x := float64(step) + random.Float64()
			choices := []item.Item{nil, surfaceAt(world.Node{}, x), propAt(world.Node{}, x, "box"), propAt(world.Node{}, x, "sphere"), &item.Surface{}}
			e.publish(fmt.Sprint(random.IntN(8)), choices[random.IntN(len(choices))])
		}
		missing := map[float64]int{}
		for _, entry := range e.board.Drawn() {
			if props, is := entry.Item.(*item.Props); is {
				missing[props.Origin.X]++
			} else if surface := entry.Item.(*item.Surface); len(surface.Indices) > 0 {
				missing[surface.Origin.X]++
			}
		}
		frame := e.paint()
		for _, props := range frame.Props {
			for _, patch := range props.Patches {
				missing[patch.Centre.X]--
			}
		}
		for _, ground := range frame.Grounds {
			for _, chunk := range ground.Chunks {
				missing[chunk.Origin.X]--
				if earlier := chunks[chunk.Surface]; earlier != nil && earlier != chunk {
					t.Fatalf("step %d: an unchanged chunk would be uploaded again", step)
				}
				chunks[chunk.Surface] = chunk
			}
		}
		for x, count := range missing {
			if count != 0 {
				t.Fatalf("step %d: the item at %v is missing %d times", step, x, count)
			}
		}
	}
}

// BenchmarkForest is all that 117,600 props cost a frame before OpenGL, while one patch a frame is published again.
func BenchmarkForest(b *testing.B) {
	const side, spacing, perPatch = 70, 16, 24
	e := newEasel(b)
	random := rand.New(rand.NewPCG(3, 4))
	var props *item.Props
	for index := range side * side {
		origin := geom.V(float64(index%side-side/2), 0, float64(index/side-side/2)).Scale(spacing)
		props = &item.Props{Origin: origin, Levels: []item.Level{{Model: "capsule", Distance: 60}, {Model: "box", Distance: 1500}}, Fade: 12}
		for range perPatch {
			props.Copies = append(props.Copies, item.Prop{Position: item.Point{spacing * random.Float32(), 0, spacing * random.Float32()}, Scale: 3})
		}
		e.publish(fmt.Sprint(index), props)
	}
	for _, eye := range []struct {
		name          string
		height, pitch float64
	}{{"within", 2, 0}, {"above", 1100, -math.Pi / 2}} {
		b.Run(eye.name, func(b *testing.B) {
			planned := plan.New(2048)
			for b.Loop() {
				e.publish(fmt.Sprint(side*side-1), props)
				frame := e.paint()
				frame.Camera.Position, frame.Camera.Rotation = geom.V(0, eye.height, 0), geom.Angles{Pitch: eye.pitch}.Quat()
				planned.Build(frame, 960, 540)
			}
			counts := planned.Counts()
			b.ReportMetric(float64(counts.Props), "props")
			b.ReportMetric(float64(counts.Draws), "draws")
			b.ReportMetric(float64(counts.ShadowDraws), "shadow-draws")
		})
	}
}

func BenchmarkFrameOfAHundredThousandNodes(b *testing.B) {
	const count = 100_000
	easel := newEasel(b)
	for index := range count {
		easel.create(world.Node{}, geom.V(float64(index), 0, 0), table.Component{Name: component.MeshName})
	}
	easel.Viewpoint = new(view.DefaultCamera())
	easel.Frame()
	for b.Loop() {
		if drawn := len(easel.Frame().Instances); drawn != count {
			b.Fatalf("got %d instances", drawn)
		}
	}
}
