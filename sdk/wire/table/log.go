package table

// Change says what happened to a row.
type Change uint32

// The changes. Those from ChangePosition on are logged only for nodes with
// FlagWatched, and never for the solver's own results: whoever wants every pose
// reads the columns.
const (
	ChangeCreated Change = 1 << iota
	ChangeDestroyed
	// ChangeRecord covers the name, tags, layer, components and scripts.
	ChangeRecord
	ChangeParent
	// ChangeFlags covers enabled, active, visible and persistent.
	ChangeFlags
	// ChangePosition, ChangeRotation and ChangeScale are of the pose in world
	// space, so moving a node logs its descendants too.
	ChangePosition
	ChangeRotation
	ChangeScale
	ChangeVelocity
	ChangeAngularVelocity
	ChangeAsleep
	// ChangeListens covers FlagListens.
	ChangeListens
	// ChangeFrame covers the frame that the node rides.
	ChangeFrame

	// ChangeStructure is every change that is logged for every node.
	ChangeStructure = ChangeCreated | ChangeDestroyed | ChangeRecord | ChangeParent | ChangeFlags
)

// LogEntry is one change to one row.
type LogEntry struct {
	Row    uint32
	Change Change
}

// Cursor is one reader's place in the log. The zero Cursor has read nothing.
type Cursor struct {
	started bool
	next    uint64
	// place holds, for each row, its position in entries plus one.
	place   []uint32
	entries []LogEntry
}

// Read returns the rows that had one of the wanted changes since the last
// Read: each row once, with its changes merged, in the order they first
// changed. The slice is valid until the next Read.
//
// It reports false, and the reader must rescan the table, the first time and
// whenever the reader has fallen more than LogSize changes behind.
func (c *Cursor) Read(t *Table, wanted Change) ([]LogEntry, bool) {
	from, head := c.next, t.LogHead.Load()
	complete := c.started && head-from <= LogSize
	c.started = true
	c.next = head
	c.entries = c.entries[:0]
	if !complete {
		return nil, false
	}
	for number := from; number < head; number++ {
		if entry := t.Log[number%LogSize]; entry.Change&wanted != 0 {
			c.merge(entry)
		}
	}
	for _, entry := range c.entries {
		c.place[entry.Row] = 0
	}
	return c.entries, true
}

func (c *Cursor) merge(entry LogEntry) {
	if missing := int(entry.Row) + 1 - len(c.place); missing > 0 {
		c.place = append(c.place, make([]uint32, missing)...)
	}
	if place := c.place[entry.Row]; place != 0 {
		c.entries[place-1].Change |= entry.Change
		return
	}
	c.entries = append(c.entries, entry)
	c.place[entry.Row] = uint32(len(c.entries))
}
