package replica

import (
	"math"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func (v *viewer) level(node world.Node, name string) float64 {
	fields, _ := v.world.Record(node).Component(name)
	return fields.Get("level").Number()
}

func TestSteadyMotionIsSmoothAndAtTheViewTickOnABadLink(t *testing.T) {
	r := newRig(t, 3)
	player, node := r.join(), r.make("runner", world.Node{})
	r.loss, r.delay = 0.05, 3
	var last float64
	for tick := 1; tick <= 1200; tick++ {
		r.world.SetPosition(node, geom.V(float64(tick)/10, 0, 0))
		r.step(1)
		shown := 10 * player.world.Table().Local[node.Index].Position.X
		if tick > 120 && (math.Abs(shown-last-1) > 0.3 || math.Abs(shown-player.clock.view) > 0.1 || float64(tick)-shown > 12) {
			t.Fatalf("in tick %d the node went from tick %.2f to %.2f, with the view at %.2f", tick, last, shown, player.clock.view)
		}
		last = shown
	}
}

func TestATeleportDoesNotSmearAndAFastNodeDoesNotJump(t *testing.T) {
	r := newRig(t, 1)
	player, hero, bolt := r.join(), r.make("hero", world.Node{}), r.make("bolt", world.Node{})
	r.step(60)
	r.world.SetPosition(hero, geom.V(50, 0, 0))
	shown := player.world.Table()
	for tick := range 40 {
		r.world.SetPosition(bolt, geom.V(float64(5*tick), 0, 0))
		r.step(1)
		player.world.SetBlend(0.5)
		if x := shown.Shown(hero.Index).Position.X; x != 0 && x != 50 || tick > 20 && x != 50 {
			t.Fatalf("%d ticks after the teleport it is drawn at %v", tick, x)
		}
		if step := shown.Local[bolt.Index].Position.X - shown.Shown(bolt.Index).Position.X; tick > 20 && math.Abs(step-2.5) > 0.5 {
			t.Fatalf("the bolt goes %v m in half a tick", step)
		}
	}
}

func TestOnlyTemporalFieldsChangeForPlayers(t *testing.T) {
	r := newRig(t, 1)
	early := r.join()
	node := r.make("reactor", world.Node{},
		table.Component{Name: "Health", Fields: level(1)}, table.Component{Name: "Glow", Fields: level(1)}, table.Component{Name: "Tuning", Fields: level(1)})
	r.step(1)
	must(t, r.world.SetComponent(node, "Glow", level(2)))
	must(t, r.world.SetComponent(node, "Tuning", level(2)))
	must(t, early.world.SetComponent(node, "Glow", level(7)))
	if r.step(1); early.updates != 1 {
		t.Error("a change to fields that stay local was sent")
	}
	must(t, r.world.SetComponent(node, "Health", level(2)))
	late := r.join()
	r.step(1)
	for player, want := range map[*viewer][3]float64{early: {2, 7, 1}, late: {2, 1, 1}} {
		if got := [3]float64{player.level(node, "Health"), player.level(node, "Glow"), player.level(node, "Tuning")}; got != want {
			t.Errorf("a player has the levels %v, want %v", got, want)
		}
	}
}

func TestAPresentationNodeIsThePlayersOnceMade(t *testing.T) {
	r := newRig(t, 1)
	player := r.join()
	camera := r.make("eye", world.Node{}, table.Component{Name: "Camera", Fields: value.Table()})
	r.step(1)
	player.world.SetPosition(camera, geom.V(1, 2, 3))
	r.world.SetPosition(camera, geom.V(9, 9, 9))
	r.world.SetFlag(camera, table.FlagEnabled, false)
	r.step(30)
	if shown := player.world.Table(); shown.Local[camera.Index].Position != geom.V(1, 2, 3) || shown.Camera != camera {
		t.Errorf("the camera is at %v, and the active one is %v", shown.Local[camera.Index].Position, shown.Camera)
	}
	player.world.Destroy(camera)
	child := r.make("gun", camera)
	r.step(1)
	r.world.SetPosition(child, geom.V(1, 0, 0))
	r.step(30)
	r.world.Destroy(camera)
	again := r.make("again", world.Node{})
	if r.step(1); player.world.Count() != 1 || !player.world.Alive(again) {
		t.Errorf("the player has %d nodes", player.world.Count())
	}
}

func TestAPredictedNodeIsLeftAloneAndThenCatchesUp(t *testing.T) {
	r := newRig(t, 1)
	player, node := r.join(), r.make("hero", world.Node{})
	r.step(1)
	player.predict(node, true)
	r.world.SetPosition(node, geom.V(1, 0, 0))
	if r.step(30); player.world.Table().Local[node.Index].Position.X != 0 {
		t.Error("the server moved a node that is predicted")
	}
	player.predict(node, false)
	if r.step(1); r.difference(player) != "" {
		t.Error(r.difference(player))
	}
}

func TestAPlayersOwnNodesKeepToTheirRows(t *testing.T) {
	r := newRig(t, 1)
	player := r.join()
	gone := r.make("first", world.Node{})
	r.step(1)
	r.world.Destroy(gone)
	r.step(1)
	for range protocol.LocalRows {
		if node, err := player.world.Create(&world.Blueprint{}); err != nil || node.Index > protocol.LocalRows {
			t.Fatal(node, err)
		}
	}
	if _, err := player.world.Create(&world.Blueprint{}); err == nil || !strings.Contains(err.Error(), "at most 4096") {
		t.Errorf("one node too many gives %v", err)
	}
}

func TestABadUpdateIsRefusedByName(t *testing.T) {
	handle := func(number uint32) world.Node { return world.Node{Index: protocol.LocalRows + number, Generation: 1} }
	made := func(node, parent world.Node, record table.Record) packet.Node {
		return packet.Node{Node: node, Place: &packet.Place{Parent: parent, Order: 1, Placing: 1, Local: geom.Identity()}, Record: &record}
	}
	with := func(components ...table.Component) []packet.Node {
		return []packet.Node{made(handle(1), world.Node{}, table.Record{Components: components})}
	}
	deep := with()
	for number := uint32(2); number < world.MaxDepth+2; number++ {
		deep = append(deep, made(handle(number), handle(number-1), table.Record{}))
	}
	for want, update := range map[string]packet.Update{
		"Nonsense":              {Nodes: with(table.Component{Name: "Nonsense", Fields: value.Table()})},
		"level":                 {Nodes: with(table.Component{Name: "Health", Fields: level(math.NaN())})},
		"twice":                 {Nodes: with(table.Component{Name: "Health", Fields: level(1)}, table.Component{Name: "Health", Fields: level(1)})},
		"inside the project":    {Nodes: []packet.Node{made(handle(1), world.Node{}, table.Record{Scripts: []table.Script{{Path: "../other.lua"}}})}},
		"row 7 is not free":     {Nodes: []packet.Node{made(world.Node{Index: 7, Generation: 1}, world.Node{}, table.Record{})}},
		"row 4097 is not free":  {Nodes: append(with(), made(world.Node{Index: handle(1).Index, Generation: 2}, world.Node{}, table.Record{}))},
		"parent does not exist": {Nodes: []packet.Node{made(handle(1), handle(2), table.Record{})}},
		"under itself":          {Nodes: append(with(), made(handle(2), handle(1), table.Record{}), made(handle(1), handle(2), table.Record{}))},
		"levels deep":           {Nodes: deep},
		"without having been":   {Nodes: []packet.Node{{Node: handle(1)}}},
		"had not made":          {Gone: []world.Node{handle(1)}},
	} {
		if err := newRig(t, 1).join().apply(&update); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func FuzzAnyUpdateLeavesASoundWorld(f *testing.F) {
	r := newRig(f, 1)
	for range 40 {
		r.meddle()
	}
	r.step(1)
	whole := packet.Encode(&packet.Update{Nodes: r.nodes.whole()})
	f.Add(whole, whole)
	f.Fuzz(func(t *testing.T, first, second []byte) {
		player := newRig(t, 1).join()
		for _, data := range [][]byte{first, second} {
			switch got, _ := packet.FromServer(data); got := got.(type) {
			case *packet.Update:
				_ = player.apply(got)
			case *packet.Snapshot:
				_ = player.hear(got)
			}
			player.show(0, 1)
		}
		image := player.world.Image()
		must(t, image.Check())
	})
}
