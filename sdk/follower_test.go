package sdk

import (
	"fmt"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// scribe plays the host's part and notes what a watcher hears.
type scribe struct {
	t        *testing.T
	follower follower
	heard    []string
	created  uint64
}

func newScribe(t *testing.T) *scribe {
	segment, err := shm.NewSegment("test", table.Size)
	if err != nil {
		t.Fatal(err)
	}
	memory, err := shm.Claim(segment)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { shm.Unmap(memory) })
	world, _ := table.Of(memory)
	world.Used = 4
	s := &scribe{t: t}
	s.follower = follower{world: world, watcher: s, components: []string{"Mine"}}
	s.expect()
	return s
}

func (s *scribe) NodeChanged(node Node, change Change) {
	s.heard = append(s.heard, fmt.Sprint(node, change))
}

func (s *scribe) NodeRemoved(node Node) {
	s.heard = append(s.heard, fmt.Sprint(node, "removed"))
}

func (s *scribe) log(row uint32, change Change) {
	world := s.follower.world
	world.Log[(world.LogHead.Add(1)-1)%table.LogSize] = table.LogEntry{Row: row, Change: change}
}

func (s *scribe) create(row uint32, component string) Node {
	world := s.follower.world
	var encoder wire.Encoder
	(&table.Record{Components: []table.Component{{Name: component}}}).Encode(&encoder)
	s.created++
	world.Identity[row] = table.Identity{
		Generation:   world.Identity[row].Generation + 1,
		Flags:        table.FlagLive | table.FlagActive | table.FlagWatched,
		Order:        s.created,
		RecordOffset: 64 * row,
		RecordLength: uint32(copy(world.Heap[64*row:], encoder.Bytes())),
	}
	s.log(row, table.ChangeCreated)
	return world.Node(row)
}

func (s *scribe) expect(want ...string) {
	s.t.Helper()
	s.heard = nil
	if s.follower.catchUp(); !slices.Equal(s.heard, want) {
		s.t.Fatalf("heard %v, want %v", s.heard, want)
	}
}

func TestAWatcherHearsOnceOfEachOfItsOwnNodes(t *testing.T) {
	s := newScribe(t)
	mine := s.create(1, "Mine")
	s.create(2, "Theirs")
	s.log(1, Moved)
	s.expect(fmt.Sprint(mine, Added))

	s.log(1, Moved)
	s.log(2, Moved)
	s.log(1, VelocitySet)
	s.expect(fmt.Sprint(mine, Moved|VelocitySet))

	successor := s.create(1, "Mine")
	s.expect(fmt.Sprint(mine, "removed"), fmt.Sprint(successor, Added))

	s.follower.world.Identity[1].Flags &^= table.FlagActive
	s.log(1, table.ChangeFlags)
	s.expect(fmt.Sprint(successor, "removed"))
}

func TestAWatcherThatFallsBehindTheLogMissesNothing(t *testing.T) {
	s := newScribe(t)
	kept, replaced := s.create(3, "Mine"), s.create(2, "Mine")
	s.expect(fmt.Sprint(kept, Added), fmt.Sprint(replaced, Added))
	successor := s.create(2, "Mine")
	for range table.LogSize {
		s.log(1, Moved)
	}
	s.expect(fmt.Sprint(replaced, "removed"), fmt.Sprint(kept, reportedChanges), fmt.Sprint(successor, Added))
}
