package scripts

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// yard is a world with no processes, whose one group owns the node Mod and not the node Victim.
type yard struct {
	*group
	test        *testing.T
	folder      string
	victim, mod world.Node
}

func newYard(t *testing.T, config project.ScriptGroup) *yard {
	t.Helper()
	y := &yard{test: t, folder: t.TempDir()}
	y.save("project.toml", "name = 'Yard'\nentry_scene = 'main.json'")
	y.save("mod.lua", "")
	y.save("pair.json", `{"entities": [{"name": "Pair", "children": [{"name": "Half"}]}]}`)
	y.save("main.json", `{"entities": [{"name": "Victim", "components": {"Mesh": {}}},
		{"name": "Mod", "components": {"Mesh": {}}, "scripts": [{"path": "mod.lua"}], "children": [{"name": "Hat"}]}]}`)
	files, err := project.Open(y.folder)
	y.must(err)
	t.Cleanup(func() { _ = files.Close() })
	nodes, err := world.New()
	y.must(err)
	t.Cleanup(nodes.Close)
	catalog := component.NewCatalog()
	loaded, err := scene.Load(files, "main.json", catalog)
	y.must(err)
	director := &Director{Setup: Setup{Files: files, World: nodes, Catalog: catalog, Stage: stage.New(nodes, files, catalog), Book: logbook.New(io.Discard, zerolog.InfoLevel, false)}}
	director.Supervisor = supervisor.New(t.Context(), nil, director.Book)
	y.must(director.Stage.Open(loaded))
	y.group = &group{director: director, config: &config}
	y.sources = []*source{{group: y.group}}
	director.groups = []*group{y.group}
	director.sources = map[string]*source{"mod.lua": y.sources[0]}
	y.victim, y.mod = nodes.Table().Node(1), nodes.Table().Node(2)
	return y
}

func (y *yard) must(err error) {
	y.test.Helper()
	if err != nil {
		y.test.Fatal(err)
	}
}

func (y *yard) save(name, text string) {
	y.must(os.WriteFile(filepath.Join(y.folder, name), []byte(text), 0o666))
}

// send applies commands as a pass would, and returns how many nodes there then are.
func (y *yard) send(commands ...protocol.Command) int {
	y.apply(&protocol.Result{Commands: commands})
	y.director.settle(false, Moment{})
	return y.director.World.Count()
}

func TestTheHostDropsWhatAGroupMayNotDo(t *testing.T) {
	y := newYard(t, project.ScriptGroup{Allow: []string{}, MaxNodes: project.Unlimited})
	fields := func(name string, held value.Value) value.Value { return value.Table(value.Named(name, held)) }
	before := y.director.World.Hash()
	y.apply(&protocol.Result{
		Poses:   []protocol.PoseWrite{{Node: y.victim, Parts: protocol.PartPosition, Position: geom.V(1, 1, 1)}},
		Vectors: []protocol.VectorWrite{{Node: y.victim, Property: protocol.PropertyScale}},
	})
	for _, command := range []protocol.Command{
		{Kind: protocol.CommandDestroy, Node: y.victim},
		{Kind: protocol.CommandRename, Node: y.victim, Name: "Mine"},
		{Kind: protocol.CommandSetEnabled, Node: y.victim},
		{Kind: protocol.CommandSetParent, Node: y.victim, Data: value.NodeRef(y.mod)},
		{Kind: protocol.CommandSetParent, Node: y.mod, Data: value.NodeRef(y.victim)},
		{Kind: protocol.CommandSetParent, Node: y.mod, Data: value.NodeRef(y.director.World.Table().Node(3))},
		{Kind: protocol.CommandSetParent, Node: y.mod, Data: value.NodeRef(world.Node{Index: 1 << 30})},
		{Kind: protocol.CommandRename, Node: y.mod, Name: strings.Repeat("n", protocol.MaxNameBytes+1)},
		{Kind: protocol.CommandSetLayer, Node: y.mod, Name: "Unknown"},
		{Kind: protocol.CommandSetComponent, Node: y.mod, Name: "Mesh", Data: fields("color", value.Number(7))},
		{Kind: protocol.CommandSetComponent, Node: y.mod, Name: "Mesh", Data: fields("bogus", value.Number(7))},
		{Kind: protocol.CommandSetComponent, Node: y.mod, Name: "Light", Data: value.Table()},
		{Kind: protocol.CommandSetComponent, Node: y.mod, Name: "Camera", Data: fields("active", value.Bool(true))},
		{Kind: protocol.CommandCreate, Name: "New"},
		{Kind: protocol.CommandLoadScene, Name: "main.json"},
	} {
		y.send(command)
		if y.director.World.Hash() != before || len(y.director.scenes.requests) > 0 {
			t.Fatalf("%+v changed the world", command)
		}
	}
	y.send(protocol.Command{Kind: protocol.CommandRename, Node: y.mod, Name: "Own"})
	if name := y.director.World.Record(y.mod).Name; name != "Own" {
		t.Errorf("the group's own node is called %q, want Own", name)
	}
}

func TestRetractingTakesWhatSetupMadeAndFreesItsRoom(t *testing.T) {
	y := newYard(t, project.ScriptGroup{MaxNodes: 5})
	spawn := protocol.Command{Kind: protocol.CommandSpawn, Name: "pair.json", Maker: 1, Owner: y.mod}
	inSetup := spawn
	inSetup.Setup = true
	base := y.send()
	if made := y.send(inSetup, spawn, spawn) - base; made != 4 {
		t.Errorf("three pairs under a limit of 5 made %d nodes, want 4", made)
	}
	y.retract(2, protocol.Share{})
	if left := y.send() - base; left != 4 {
		t.Errorf("retracting another script left %d nodes, want 4", left)
	}
	y.retract(1, protocol.Share{})
	if left := y.send() - base; left != 2 {
		t.Errorf("retracting left %d nodes, want 2", left)
	}
	if made := y.send(spawn) - base; made != 4 {
		t.Errorf("spawning into the freed room gave %d nodes, want 4", made)
	}
}

func TestAChangedPrefabIsReadAgain(t *testing.T) {
	y := newYard(t, project.ScriptGroup{MaxNodes: project.Unlimited})
	spawn := protocol.Command{Kind: protocol.CommandSpawn, Name: "pair.json"}
	base := y.send(spawn)
	y.save("pair.json", `{"entities": [{"name": "Single"}]}`)
	y.director.Stage.BeginFrame()
	if made := y.send(spawn) - base; made != 1 {
		t.Errorf("the changed prefab made %d nodes, want 1", made)
	}
}
