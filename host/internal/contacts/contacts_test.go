package contacts

import (
	"fmt"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func TestNewsBecomesHooksInSceneOrderForTheGroupsThatListen(t *testing.T) {
	nodes, err := world.New()
	if err != nil {
		t.Fatal(err)
	}
	defer nodes.Close()
	var made [3]world.Node
	for index := range made {
		if made[index], err = nodes.Create(&world.Blueprint{}); err != nil {
			t.Fatal(err)
		}
	}
	book := New(nodes)
	book.Listen(0, made[0], protocol.HearAll)
	book.Listen(1, made[0], protocol.HearChanges)
	touch := func(other int, impulse float64, flags wire.ContactFlags) wire.ObstacleContact {
		return wire.ObstacleContact{Contact: wire.Contact{Node: made[0], Other: made[other], Impulse: impulse, Flags: flags}}
	}
	for tick, each := range []struct {
		news     []wire.ObstacleContact
		complete bool
		want     [2]string
	}{
		{[]wire.ObstacleContact{touch(2, 1, 0), touch(1, 2, 0), touch(2, 3, 0)}, false, [2]string{"enter 2:2 enter 3:4 ", "enter 2:2 enter 3:4 "}},
		{[]wire.ObstacleContact{touch(2, 5, 0)}, false, [2]string{"stay 2:0 stay 3:5 ", ""}},
		{[]wire.ObstacleContact{touch(1, 6, 0)}, true, [2]string{"exit 3:5 stay 2:6 ", "exit 3:5 "}},
		{[]wire.ObstacleContact{touch(1, 0, wire.ContactEnded), touch(2, 0, wire.ContactEnded)}, false, [2]string{"exit 2:6 ", "exit 2:6 "}},
		{},
	} {
		book.Tick(each.news, each.complete)
		for group, want := range each.want {
			got := ""
			for _, call := range book.For(group, nil) {
				got += fmt.Sprintf("%s %d:%v ", [...]string{"exit", "enter", "stay"}[call.Phase], call.Other.Index, call.Impulse)
			}
			if got != want {
				t.Errorf("tick %d, group %d: %q, want %q", tick, group, got, want)
			}
		}
	}
	book.Deafen(0, protocol.Share{})
	book.Deafen(1, protocol.Share{})
	if book.Tick([]wire.ObstacleContact{touch(1, 1, 0)}, false) || nodes.Table().Identity[made[0].Index].Flags&table.FlagListens != 0 {
		t.Error("the node still listens")
	}
}
