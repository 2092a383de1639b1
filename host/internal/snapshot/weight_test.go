package snapshot

import (
	"errors"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// crate is a node with a tag, a mesh, a body and a script, and 12 fields among them.
func crate() world.NodeImage {
	number, size := value.Number(1), value.Vector(geom.V(1, 1, 1))
	fields := func(names ...string) value.Value {
		entries := []value.Entry{value.Named("size", size)}
		for _, name := range names {
			entries = append(entries, value.Named(name, number))
		}
		return value.Table(entries...)
	}
	return world.NodeImage{Record: table.Record{
		Name: "Crate", Tags: []string{"loot"},
		Components: []table.Component{{Name: "Mesh", Fields: fields("color", "material")}, {Name: "RigidBody", Fields: fields("mode", "shape", "mass", "friction", "restitution")}},
		Scripts:    []table.Script{{Path: "scripts/spin.lua", Params: fields("speed").With("route", value.List(size, size, size))}},
	}}
}

func TestWhatIsSavedAtTheLimitLoadsAndWhatIsPastItIsNeitherSavedNorLoaded(t *testing.T) {
	taken := Snapshot{
		World:   world.Image{Nodes: []world.NodeImage{crate(), crate()}},
		Plugins: []checkpoint.State{{Slot: "vault", Records: []wire.Record{{Key: "sum", Version: 1}}}},
		Scripts: Scripts{Groups: []Group{{Setup: make([]Setup, 2)}}, Added: make([]AddedScene, 1), Variables: value.List(crate().Record.Scripts[0].Params)},
	}
	limit := taken.listBytes()
	file, err := taken.encode(limit)
	if err == nil {
		_, err = decode(file, limit)
	}
	if err != nil {
		t.Fatal(err)
	}
	if _, err := taken.encode(limit - 1); !errors.Is(err, errTooDense) {
		t.Errorf("saving gave %v", err)
	}
	if _, err := decode(file, limit-1); !errors.Is(err, errTooDense) {
		t.Errorf("loading gave %v", err)
	}
}

func TestAFullWorldOfCratesIsWithinTheLimit(t *testing.T) {
	one := Snapshot{World: world.Image{Nodes: []world.NodeImage{crate()}}}
	if full := one.listBytes() * world.MaxNodes; full > maxListBytes {
		t.Errorf("it takes %d MB", full>>20)
	}
}
