// Package mirror is a script process's view of the world. It keeps each node's
// record and an index of names in step with the table's change log, reads poses
// straight from the columns, and lays the present pass's writes over them.
package mirror

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Mirror follows one table. Methods that take a node need one that is Alive.
type Mirror struct {
	world   *table.Table
	cursor  table.Cursor
	rows    []row
	changed []uint32
	// named holds the rows of each name, in scene order.
	named map[string][]uint32
	overlay
}

type row struct {
	node   value.Node
	order  uint64
	record table.Record
}

// New returns a mirror that has seen nothing yet.
func New(world *table.Table) *Mirror {
	return &Mirror{world: world, named: map[string][]uint32{}}
}

// Begin opens a pass: it forgets the last one's writes and catches up with the
// table. It returns the rows whose structure may have changed, in a slice that
// is valid until the next Begin.
func (m *Mirror) Begin(inTick bool) []uint32 {
	if missing := int(m.world.Used) - len(m.rows); missing > 0 {
		m.rows = append(m.rows, make([]row, missing)...)
	}
	m.reset(len(m.rows), inTick)
	m.changed = m.changed[:0]
	entries, complete := m.cursor.Read(m.world, table.ChangeStructure)
	if !complete {
		m.rebuild()
	}
	for _, entry := range entries {
		if entry.Row != 0 {
			m.refresh(entry)
		}
	}
	return m.changed
}

func (m *Mirror) refresh(entry table.LogEntry) {
	m.changed = append(m.changed, entry.Row)
	if entry.Change&(table.ChangeCreated|table.ChangeDestroyed|table.ChangeRecord) == 0 {
		return
	}
	if old := &m.rows[entry.Row]; !old.node.IsZero() {
		place := m.placeAmong(old)
		m.named[old.record.Name] = slices.Delete(m.named[old.record.Name], place, place+1)
		if len(m.named[old.record.Name]) == 0 {
			delete(m.named, old.record.Name)
		}
	}
	if fresh := m.read(entry.Row); !fresh.node.IsZero() {
		m.named[fresh.record.Name] = slices.Insert(m.named[fresh.record.Name], m.placeAmong(fresh), entry.Row)
	}
}

func (m *Mirror) rebuild() {
	clear(m.named)
	for index := uint32(1); int(index) < len(m.rows); index++ {
		m.changed = append(m.changed, index)
		m.read(index)
	}
	slices.SortFunc(m.changed, func(a, b uint32) int { return cmp.Compare(m.rows[a].order, m.rows[b].order) })
	for _, index := range m.changed {
		if fresh := &m.rows[index]; !fresh.node.IsZero() {
			m.named[fresh.record.Name] = append(m.named[fresh.record.Name], index)
		}
	}
}

func (m *Mirror) read(index uint32) *row {
	fresh := &m.rows[index]
	*fresh = row{node: m.world.Node(index), order: m.world.Identity[index].Order}
	if !fresh.node.IsZero() {
		fresh.record = m.world.Record(index)
	}
	return fresh
}

// placeAmong returns where a row belongs among those of its name.
func (m *Mirror) placeAmong(sought *row) int {
	place, _ := slices.BinarySearchFunc(m.named[sought.record.Name], sought.order, func(index uint32, order uint64) int {
		return cmp.Compare(m.rows[index].order, order)
	})
	return place
}

// Rows returns one more than the highest row.
func (m *Mirror) Rows() int {
	return len(m.rows)
}

// At returns the node in a row, or the zero Node.
func (m *Mirror) At(index uint32) value.Node {
	return m.rows[index].node
}

// Alive reports whether a handle, which may be stale, names a node.
func (m *Mirror) Alive(node value.Node) bool {
	return node.Index != 0 && m.world.Alive(node)
}

// Active reports whether the node and all its ancestors are enabled.
func (m *Mirror) Active(node value.Node) bool {
	return m.has(node, table.FlagActive)
}

// IsBody reports whether the node has a RigidBody.
func (m *Mirror) IsBody(node value.Node) bool {
	return m.has(node, table.FlagBody)
}

func (m *Mirror) has(node value.Node, flag table.Flags) bool {
	return m.world.Identity[node.Index].Flags&flag != 0
}

// Order returns the node's place in scene order.
func (m *Mirror) Order(node value.Node) uint64 {
	return m.rows[node.Index].order
}

// Record returns the node's name, tags, components and scripts, to be read only.
func (m *Mirror) Record(node value.Node) *table.Record {
	return &m.rows[node.Index].record
}

// Parent returns the node's parent, or the zero Node at the top of the scene.
func (m *Mirror) Parent(node value.Node) value.Node {
	return m.rows[m.world.Identity[node.Index].Parent].node
}

// Find returns the first node of that name in scene order, or the zero Node.
func (m *Mirror) Find(name string, includeDisabled bool) value.Node {
	for _, index := range m.named[name] {
		if node := m.At(index); includeDisabled || m.Active(node) {
			return node
		}
	}
	return value.Node{}
}
