package sdktest_test

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// TestMain lets the test's own program stand for a built plugin.
func TestMain(m *testing.M) {
	if os.Getenv(control.Handshake().MagicCookieKey) != "" {
		sdk.Serve(&clerk{})
		return
	}
	os.Exit(m.Run())
}

// clerk does what it is told. One with a name asks the slot "clerk".
type clerk struct {
	name   string
	engine *sdk.Engine
	order  string
	node   sdk.Node
}

func (c *clerk) Declare() decl.Manifest {
	if c.name != "" {
		return decl.Manifest{Name: c.name, Uses: []string{"clerk"}, Functions: []decl.Function{{Name: "relay", ReadOnly: true}}}
	}
	return decl.Manifest{
		Name:       "clerk",
		Options:    []decl.Field{{Name: "zeal", Type: decl.Number().Within(0, 1), Optional: true}},
		Components: []decl.Component{{Name: "Desk", Fields: []decl.Field{{Name: "tall", Type: decl.Bool(), Default: value.Bool(false)}}}},
		Functions: []decl.Function{{Name: "order", ReadOnly: true}, {Name: "tell", Params: []decl.Field{
			{Name: "order", Type: decl.String()}, {Name: "node", Type: decl.Node(), Optional: true}, {Name: "done", Type: decl.Callback(), Optional: true},
		}}},
		Lacks: []decl.Lack{{Name: "filing", Reason: "it has no cabinet"}, {Name: "Desk.tall", Reason: "it sits"}},
	}
}

func (c *clerk) Start(engine *sdk.Engine) error   { c.engine = engine; return nil }
func (c *clerk) NodeChanged(sdk.Node, sdk.Change) {}
func (c *clerk) NodeRemoved(sdk.Node)             {}
func (c *clerk) CheckpointFormat() sdk.Format     { return sdk.Format{Name: "clerk", Version: 1} }
func (c *clerk) Checkpoint(changes *sdk.Changes)  { changes.Put("order", []byte(c.order)) }

func (c *clerk) Restore(records []sdk.Record) error {
	c.order = string(records[0].Data)
	return nil
}

func (c *clerk) Answer(call *sdk.Call) ([]value.Value, error) {
	switch call.Function {
	case "relay":
		return c.engine.Query("clerk", "order")
	case "order":
		return []value.Value{value.String(c.order)}, nil
	}
	c.order, c.node = call.Arguments.Get("order").Text(), call.Arguments.Get("node").Node()
	if c.order == "furnish" {
		name, err := c.engine.ReadFile("prefab.txt")
		desk := call.Edits.Spawn(string(name), c.node)
		call.Edits.SetPosition(desk, geom.V(1, 2, 3))
		call.Edits.Fire(call.Callback(call.Arguments.Get("done")), value.NodeRef(desk))
		return nil, err
	}
	return nil, nil
}

func (c *clerk) Forces(step *sdk.ForcesStep) {
	switch c.order {
	case "panic":
		panic("as ordered")
	case "hang":
		time.Sleep(time.Hour)
	case "overflow":
		step.Push(sdk.Force{Node: c.node, Force: geom.V(math.Inf(1), 0, 0)})
	case "push":
		step.Push(sdk.Force{Node: c.node, Force: geom.V(1, 0, 0)})
		step.Push(sdk.Force{Node: c.node, Force: geom.V(0, 2, 0)})
	default:
		step.Rest()
	}
}

func bothWays(t *testing.T, test func(t *testing.T, slot sdktest.Slot)) {
	for name, program := range map[string]sdktest.Program{
		"in process": sdktest.InProcess(func() sdk.Plugin { return &clerk{} }),
		"binary":     sdktest.Binary(os.Args[0]),
	} {
		t.Run(name, func(t *testing.T) { test(t, sdktest.Slot{Name: "clerk", Program: program}) })
	}
}

func TestForcesAreSummedAndARestEndsWithACall(t *testing.T) {
	bothWays(t, func(t *testing.T, slot sdktest.Slot) {
		game := sdktest.Start(t, sdktest.Setup{}, slot)
		node := game.Create(sdktest.Blueprint{})
		if game.Tick(1); !game.Resting("clerk") {
			t.Error("it is awake")
		}
		game.Call("tell", "push", node)
		if game.Tick(1); game.Force(node).Force != geom.V(1, 2, 0) || game.Resting("clerk") {
			t.Errorf("got %v", game.Force(node))
		}
	})
}

func TestEditsFilesAndCallbacksWork(t *testing.T) {
	bothWays(t, func(t *testing.T, slot sdktest.Slot) {
		setup := sdktest.Setup{Files: fstest.MapFS{"prefab.txt": {Data: []byte("desk")}}, Prefabs: map[string]sdktest.Blueprint{"desk": {Name: "Oak"}}}
		game := sdktest.Start(t, setup, slot)
		room := game.Create(sdktest.Blueprint{Position: geom.V(5, 0, 0)})
		var desk sdk.Node
		game.Call("tell", "furnish", room, game.Callback(func(arguments ...value.Value) value.Value {
			desk = arguments[0].Node()
			return value.Value{}
		}))
		if game.Name(desk) != "Oak" || game.Parent(desk) != room || game.Transform(desk).Position != geom.V(1, 2, 3) {
			t.Errorf("got %q at %v", game.Name(desk), game.Transform(desk))
		}
		game.Destroy(room)
		if _, err := game.TryCall("tell", "furnish", room); fmt.Sprint(err) != "tell: the node no longer exists" || len(game.Nodes()) != 0 {
			t.Errorf("got %v with %d nodes", err, len(game.Nodes()))
		}
	})
}

func TestLinksAndStateOutlastARestartAndAGame(t *testing.T) {
	bothWays(t, func(t *testing.T, slot sdktest.Slot) {
		game := sdktest.Start(t, sdktest.Setup{}, sdktest.Slot{Name: "boss", Program: sdktest.InProcess(func() sdk.Plugin { return &clerk{name: "boss"} })}, slot)
		game.Call("tell", "wait")
		game.Restart("clerk")
		slot.Records = game.Records("clerk")
		if relayed, saved := game.Call("relay"), sdktest.Start(t, sdktest.Setup{}, slot).Call("order"); relayed.Text() != "wait" || saved.Text() != "wait" {
			t.Errorf("got %s and %s", relayed, saved)
		}
	})
}

// doomed keeps the failure that it expects.
type doomed struct {
	*testing.T
	failure chan string
}

func (d doomed) Fatalf(format string, arguments ...any) {
	d.failure <- fmt.Sprintf(format, arguments...)
	runtime.Goexit()
}

func TestWhatWouldLoseAPluginFailsTheTest(t *testing.T) {
	bothWays(t, func(t *testing.T, slot sdktest.Slot) {
		for order, want := range map[string]string{"panic": "panic: as ordered", "hang": "did not answer within 2s", "overflow": `a force for "Crate"`} {
			expecting := doomed{t, make(chan string)}
			var setup sdktest.Setup
			if order == "hang" {
				setup.Timeout = 2 * time.Second
			}
			go func() {
				game := sdktest.Start(expecting, setup, slot)
				game.Call("tell", order, game.Create(sdktest.Blueprint{Name: "Crate"}))
				game.Tick(1)
				close(expecting.failure)
			}()
			if got := <-expecting.failure; !strings.Contains(got, want) {
				t.Errorf("%s: got %q", order, got)
			}
		}
	})
}

func TestABadOptionIsAnError(t *testing.T) {
	bothWays(t, func(t *testing.T, slot sdktest.Slot) {
		slot.Options = sdktest.Fields{"zeal": 2}
		if _, err := sdktest.TryStart(t, sdktest.Setup{}, slot); !strings.Contains(fmt.Sprint(err), "`zeal = 2` is not accepted") {
			t.Errorf("got %v", err)
		}
	})
}

func TestALackRefusesCallsAndWarnsOnceOfNodes(t *testing.T) {
	game := sdktest.Start(t, sdktest.Setup{}, sdktest.Slot{Name: "clerk", Program: sdktest.InProcess(func() sdk.Plugin { return &clerk{} })})
	for index, tall := range []bool{false, true, true} {
		game.Create(sdktest.Blueprint{Name: fmt.Sprint("Desk", index), Components: sdktest.Components{"Desk": {"tall": tall}}})
	}
	if _, err := game.TryCall("filing.sort"); fmt.Sprint(err) != "filing.sort: clerk lacks filing (it has no cabinet)" {
		t.Errorf("got %v", err)
	}
	if log := game.Log("clerk"); strings.Count(log, "\n") != 1 || !strings.Contains(log, `Desk1\" asks for something that clerk lacks: Desk.tall (it sits)`) {
		t.Errorf("it logged %s", log)
	}
}
