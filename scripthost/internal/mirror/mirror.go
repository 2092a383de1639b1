// Package mirror is a script process's view of the world. It keeps each node's
// record, and indexes of names, tags and children, in step with the table's
// change log. It reads poses straight from the columns, and lays the present
// pass's writes over all of it.
package mirror

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// MaxPatches is how many nodes may change between two passes before the mirror
// is rebuilt rather than patched.
const MaxPatches = 8192

// The causes of a rebuild.
const (
	CauseFirstSync = "first sync"
	CauseScene     = "the scene was replaced"
	CauseChanges   = "more than 8,192 changes landed between two passes"
)

// Counters are what keeping the mirror has cost since it was made.
type Counters struct {
	Rebuilds uint64
	// Refreshed counts the nodes that were read again one by one.
	Refreshed uint64
	// Cause is that of the last rebuild.
	Cause string
}

// Mirror follows one table. Methods that take a node need one that is Alive.
type Mirror struct {
	// OnBegin, if set, is given what each Begin returns.
	OnBegin  func(changed []uint32)
	Counters Counters

	world   *table.Table
	cursor  table.Cursor
	scene   uint32
	rows    []row
	places  []place
	changed []uint32
	// edited holds the rows that the pass has changed. They are read again at the
	// next Begin, so that what the host refused does not linger.
	edited []uint32

	named, tagged index[label]
	children      index[uint32]
	cameras       index[struct{}]
	overlay
	drafts drafts
}

type row struct {
	node   value.Node
	order  uint64
	record table.Record
	edited bool
}

// place is the part of a row that every pass reads, kept apart to stay in cache.
type place struct {
	flags  table.Flags
	parent uint32
}

// label keeps active nodes apart from the others, so that no lookup steps over a pool of disabled ones.
type label struct {
	text   string
	active bool
}

// New returns a mirror that has seen nothing yet.
func New(world *table.Table) *Mirror {
	return &Mirror{world: world}
}

// Begin opens a pass: it forgets the last one's writes and catches up with the
// table. It returns the rows whose structure may have changed, in a slice that
// is valid until the next Begin.
func (m *Mirror) Begin(inTick bool) []uint32 {
	if missing := int(m.world.Used) - len(m.rows); missing > 0 {
		m.rows = append(m.rows, make([]row, missing)...)
		m.places = append(m.places, make([]place, missing)...)
	}
	m.reset(len(m.rows), len(m.drafts.poseTurns), inTick)
	m.drafts.restart()
	m.changed = m.changed[:0]
	entries, complete := m.cursor.Read(m.world, table.ChangeStructure)
	switch {
	case m.Counters.Rebuilds == 0:
		m.rebuild(CauseFirstSync)
	case m.scene != m.world.Scene:
		m.rebuild(CauseScene)
	case !complete || len(entries) > MaxPatches:
		m.rebuild(CauseChanges)
	default:
		m.patch(entries)
	}
	m.edited = m.edited[:0]
	if m.OnBegin != nil {
		m.OnBegin(m.changed)
	}
	return m.changed
}

func (m *Mirror) patch(entries []table.LogEntry) {
	for _, entry := range entries {
		if entry.Row != 0 {
			m.refresh(entry.Row)
		}
	}
	for _, index := range m.edited {
		if m.rows[index].edited {
			m.refresh(index)
		}
	}
}

func (m *Mirror) refresh(index uint32) {
	m.Counters.Refreshed++
	m.changed = append(m.changed, index)
	m.list(index, false)
	m.read(index)
	m.list(index, true)
}

func (m *Mirror) rebuild(cause string) {
	m.Counters.Rebuilds++
	m.Counters.Cause = cause
	m.scene = m.world.Scene
	m.named = index[label]{}
	m.tagged = index[label]{}
	m.children = index[uint32]{}
	m.cameras = index[struct{}]{}
	for index := uint32(1); int(index) < len(m.rows); index++ {
		m.changed = append(m.changed, index)
		m.read(index)
	}
	slices.SortFunc(m.changed, func(a, b uint32) int { return cmp.Compare(m.rows[a].order, m.rows[b].order) })
	for _, index := range m.changed {
		m.list(index, true)
	}
}

func (m *Mirror) read(index uint32) {
	identity := &m.world.Identity[index]
	fresh := &m.rows[index]
	*fresh = row{node: m.world.Node(index), order: identity.Order}
	m.places[index] = place{identity.Flags, identity.Parent}
	if !fresh.node.IsZero() {
		fresh.record = m.world.Record(index)
	}
}

// list enters a row in every index, or takes it out.
func (m *Mirror) list(index uint32, present bool) {
	if listed := &m.rows[index]; !listed.node.IsZero() {
		m.listLabels(index, present)
		m.listAsChild(index, present)
		if _, isCamera := listed.record.Component(protocol.CameraComponent); isCamera {
			m.cameras.set(struct{}{}, m.member(index), present)
		}
	}
}

func (m *Mirror) listLabels(index uint32, present bool) {
	listed := &m.rows[index]
	active := m.Active(listed.node)
	m.named.set(label{listed.record.Name, active}, m.member(index), present)
	for _, tag := range listed.record.Tags {
		m.tagged.set(label{tag, active}, m.member(index), present)
	}
}

func (m *Mirror) listAsChild(index uint32, present bool) {
	if parent := m.places[index].parent; parent != 0 {
		m.children.set(parent, m.member(index), present)
	}
}

func (m *Mirror) member(index uint32) member {
	return memberOf(m.rows[index].order, index)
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
	return m.Flag(node, table.FlagActive)
}

// Flag returns one of the flags that scripts can change.
func (m *Mirror) Flag(node value.Node, flag table.Flags) bool {
	return m.places[node.Index].flags&flag != 0
}

// Remote reports whether the node is one that a room's server moves.
func (m *Mirror) Remote(node value.Node) bool {
	return m.shared(node, table.FlagRemote)
}

// IsBody reports whether the node has a RigidBody.
func (m *Mirror) IsBody(node value.Node) bool {
	return m.shared(node, table.FlagBody)
}

// shared returns a flag that changes without an entry in the log.
func (m *Mirror) shared(node value.Node, flag table.Flags) bool {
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
	return m.rows[m.places[node.Index].parent].node
}
