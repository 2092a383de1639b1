package sdk

import (
	"cmp"
	"runtime/debug"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

const (
	// membershipChanges may alter whether a plugin follows a node.
	membershipChanges = table.ChangeCreated | table.ChangeDestroyed | table.ChangeRecord | table.ChangeFlags
	// reportedChanges are those that a Watcher hears of for a node it already follows.
	reportedChanges = RecordChanged | Reparented | Moved | Turned | Scaled | VelocitySet | AngularVelocitySet | AsleepSet | ListeningChanged | Boarded
)

// rescanGCPercent is GOGC while every node is read afresh.
const rescanGCPercent = 400

// follower turns the world's change log into calls of a Watcher.
type follower struct {
	world      *table.Table
	watcher    Watcher
	components []string
	cursor     table.Cursor
	// followed holds, by row, the node that the watcher knows there.
	followed []Node
}

func (f *follower) catchUp() {
	entries, complete := f.cursor.Read(f.world, membershipChanges|reportedChanges)
	if missing := int(f.world.Used) - len(f.followed); missing > 0 {
		f.followed = append(f.followed, make([]Node, missing)...)
	}
	if !complete {
		// A new process grows from nothing here while the game waits, and would collect at every doubling.
		defer debug.SetGCPercent(debug.SetGCPercent(rescanGCPercent))
		entries = f.everyRow()
	}
	for _, entry := range entries {
		known := f.followed[entry.Row]
		if !known.IsZero() && entry.Change&membershipChanges != 0 && known != f.wanted(entry.Row) {
			f.followed[entry.Row] = Node{}
			f.watcher.NodeRemoved(known)
		}
	}
	for _, entry := range entries {
		f.report(entry)
	}
}

func (f *follower) report(entry table.LogEntry) {
	if known := f.followed[entry.Row]; !known.IsZero() {
		if change := entry.Change & reportedChanges; change != 0 {
			f.watcher.NodeChanged(known, change)
		}
		return
	}
	if entry.Change&membershipChanges == 0 {
		return
	}
	if node := f.wanted(entry.Row); !node.IsZero() {
		f.followed[entry.Row] = node
		f.watcher.NodeChanged(node, Added)
	}
}

// reportUsers tells of the nodes that name a model, as if their records had changed.
func (f *follower) reportUsers(model string) {
	names := func(component table.Component) bool {
		return spells(component.Fields.Get("model").Text(), model)
	}
	for row, node := range f.followed {
		if !node.IsZero() && slices.ContainsFunc(f.world.Record(uint32(row)).Components, names) {
			f.watcher.NodeChanged(node, RecordChanged)
		}
	}
}

// everyRow stands in for a log that cannot be read: anything may have happened
// to any row. They come in scene order, as they would have from the log.
func (f *follower) everyRow() []table.LogEntry {
	entries := make([]table.LogEntry, len(f.followed))
	for row := range entries {
		entries[row] = table.LogEntry{Row: uint32(row), Change: membershipChanges | reportedChanges}
	}
	slices.SortStableFunc(entries, func(a, b table.LogEntry) int {
		return cmp.Compare(f.world.Identity[a.Row].Order, f.world.Identity[b.Row].Order)
	})
	return entries
}

// wanted returns the node in a row if the watcher should follow it.
func (f *follower) wanted(row uint32) Node {
	const needed = table.FlagLive | table.FlagActive | table.FlagWatched
	if f.world.Identity[row].Flags&needed != needed {
		return Node{}
	}
	for _, component := range f.world.Record(row).Components {
		if slices.Contains(f.components, component.Name) {
			return f.world.Node(row)
		}
	}
	return Node{}
}
