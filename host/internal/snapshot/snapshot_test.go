package snapshot_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/snapshot"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// headerBytes is what comes before a file's gzip stream.
const headerBytes = 20

func must[Result any](result Result, err error) Result {
	if err != nil {
		panic(err)
	}
	return result
}

func newWorld(t testing.TB) *world.World {
	nodes := must(world.New())
	t.Cleanup(nodes.Close)
	return nodes
}

func grow(nodes *world.World, name string, parent world.Node) world.Node {
	record := table.Record{
		Name: name, Tags: []string{"kept"}, Components: []table.Component{{Name: component.CameraName, Fields: value.Table()}},
		Scripts: []table.Script{{Path: "scripts/a.lua", Params: value.Table(value.Named("speed", value.Number(2)))}},
	}
	return must(nodes.Create(&world.Blueprint{Parent: parent, Position: geom.V(1, 2, 3), Scale: geom.V(1, 1, 2), Record: record}))
}

// sample returns a world with a hole in its rows, and a snapshot of it.
func sample(t testing.TB) (*world.World, *snapshot.Snapshot) {
	nodes := newWorld(t)
	gone, top := grow(nodes, "Gone", world.Node{}), grow(nodes, "Top", world.Node{})
	nodes.SetFlag(grow(nodes, "Off", top), table.FlagEnabled, false)
	nodes.Destroy(gone)
	return nodes, &snapshot.Snapshot{
		Played: true, Time: 2.5, World: nodes.Image(),
		Plugins: []checkpoint.State{{Slot: "vault", Format: "vault", Records: []wire.Record{{Key: "sum", Version: 3, Data: []byte("7")}}, Callers: []wire.Script{9}}},
		Scripts: snapshot.Scripts{Epoch: 4, Groups: []snapshot.Group{{Name: "main", Setup: []snapshot.Setup{{Root: top, Owner: top, Script: "scripts/a.lua"}}}}},
	}
}

func TestAFileOfFormatOneOpensAndGivesTheSameWorldAndHandles(t *testing.T) {
	original, taken := sample(t)
	loaded := must(snapshot.Decode(must(os.ReadFile("testdata/format1.world"))))
	if !bytes.Equal(must(loaded.Encode()), must(taken.Encode())) {
		t.Fatalf("the file holds %+v, and not %+v", loaded, taken)
	}
	other := newWorld(t)
	for range 10 {
		grow(other, "Stranger", world.Node{})
	}
	other.Restore(must(loaded.Fit(component.NewCatalog())))
	for range 3 {
		if a, b := grow(original, "Next", world.Node{}), grow(other, "Next", world.Node{}); a != b {
			t.Errorf("the next node is %v in one world and %v in the other", a, b)
		}
	}
	if original.ElectCamera(); original.Hash() != other.Hash() || original.Table().Camera != other.Table().Camera {
		t.Error("the worlds differ")
	}
}

func TestALaterFormatAndATornFileAreRefused(t *testing.T) {
	_, taken := sample(t)
	file := must(taken.Encode())
	for length := range file {
		if _, err := snapshot.Decode(file[:length]); err == nil {
			t.Errorf("the first %d bytes were taken", length)
		}
	}
	file[headerBytes-4]++
	if _, err := snapshot.Decode(file); err == nil || !strings.Contains(err.Error(), "newer than this build") {
		t.Errorf("a later format gave %v", err)
	}
}

func TestADamagedByteIsRefusedOrGivesASoundWorld(t *testing.T) {
	nodes, taken := sample(t)
	file := must(taken.Encode())
	body, refused := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(file[headerBytes:]))))), 0
	packer := gzip.NewWriter(nil)
	for index := range 2 * len(body) {
		damaged, packed := slices.Clone(body), bytes.NewBuffer(slices.Clone(file[:headerBytes]))
		damaged[index/2] ^= []byte{0x01, 0x7f}[index%2]
		packer.Reset(packed)
		if _, err := packer.Write(damaged); errors.Join(err, packer.Close()) != nil {
			t.Fatal(err)
		}
		var image *world.Image
		loaded, err := snapshot.Decode(packed.Bytes())
		if err == nil {
			image, err = loaded.Fit(component.NewCatalog())
		}
		if err != nil {
			refused++
			continue
		}
		nodes.Restore(image)
		if again := nodes.Image(); again.Check() != nil || len(again.Nodes) != nodes.Count() {
			t.Fatalf("byte %d gave the world %+v", index/2, again)
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}
