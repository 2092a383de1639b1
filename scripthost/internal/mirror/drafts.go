package mirror

import (
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// drafts keeps the writes of a worker's instances apart. The overlay holds them all, but shows only those of one turn.
type drafts struct {
	turn protocol.Turn
	// poseTurns and vectorTurns say whose the overlay's entries are, up to where the present turn began.
	poseTurns, vectorTurns []protocol.Turn
	// While turns ascend none can come again, so entries are filed only when they stop doing so.
	filed                    map[protocol.Turn]*draft
	filedPoses, filedVectors int
	// resumed is what the present turn wrote earlier in the pass, or nil.
	resumed *draft
}

// draft is what one instance has written: positions in the overlay, and rows as it left them.
type draft struct {
	poses, vectors []uint32
	rows           []editedRow
}

type editedRow struct {
	index uint32
	row   row
	place place
}

func (d *drafts) restart() {
	clear(d.filed)
	*d = drafts{poseTurns: d.poseTurns[:0], vectorTurns: d.vectorTurns[:0], filed: d.filed}
}

func (d *drafts) of(turn protocol.Turn) *draft {
	if d.filed == nil {
		d.filed = map[protocol.Turn]*draft{}
	}
	if d.filed[turn] == nil {
		d.filed[turn] = &draft{}
	}
	return d.filed[turn]
}

func (d *drafts) file() {
	for ; d.filedPoses < len(d.poseTurns); d.filedPoses++ {
		owner := d.of(d.poseTurns[d.filedPoses])
		owner.poses = append(owner.poses, uint32(d.filedPoses))
	}
	for ; d.filedVectors < len(d.vectorTurns); d.filedVectors++ {
		owner := d.of(d.vectorTurns[d.filedVectors])
		owner.vectors = append(owner.vectors, uint32(d.filedVectors))
	}
}

// Turn shows the world as the pass began, with only what has been written in one turn laid over it.
func (m *Mirror) Turn(turn protocol.Turn) {
	d := &m.drafts
	previous := d.turn
	m.hide()
	if d.turn = turn; turn <= previous {
		d.file()
	}
	if len(d.filed) > 0 {
		if d.resumed = d.filed[turn]; d.resumed != nil {
			m.resume(d.resumed)
		}
	}
}

// EndTurn shows the world as the pass began, and returns whose each of the [Mirror.Writes] is.
func (m *Mirror) EndTurn() (poses, vectors []protocol.Turn) {
	m.hide()
	return m.drafts.poseTurns, m.drafts.vectorTurns
}

func (m *Mirror) hide() {
	d := &m.drafts
	for index := len(d.poseTurns); index < len(m.poses); index++ {
		m.posePlace[m.poses[index].Node.Index] = 0
		d.poseTurns = append(d.poseTurns, d.turn)
	}
	for index := len(d.vectorTurns); index < len(m.vectors); index++ {
		m.vectorPlace[m.vectors[index].Node.Index][m.vectors[index].Property] = 0
		d.vectorTurns = append(d.vectorTurns, d.turn)
	}
	if d.resumed != nil {
		m.point(d.resumed, false)
		d.resumed = nil
	}
	if len(m.edited) > 0 {
		m.hideEdits(d.of(d.turn))
	}
}

func (m *Mirror) hideEdits(into *draft) {
	into.rows = into.rows[:0]
	for _, index := range m.edited {
		into.rows = append(into.rows, editedRow{index, m.rows[index], m.places[index]})
		m.list(index, false)
		m.read(index)
		m.list(index, true)
	}
	m.edited = m.edited[:0]
}

func (m *Mirror) resume(earlier *draft) {
	m.point(earlier, true)
	for _, edited := range earlier.rows {
		m.list(edited.index, false)
		m.rows[edited.index], m.places[edited.index] = edited.row, edited.place
		m.list(edited.index, true)
		m.edited = append(m.edited, edited.index)
	}
}

// point has the overlay show a draft's entries, or stop showing them.
func (m *Mirror) point(earlier *draft, shown bool) {
	place := func(index uint32) uint32 {
		if shown {
			return index + 1
		}
		return 0
	}
	for _, index := range earlier.poses {
		m.posePlace[m.poses[index].Node.Index] = place(index)
	}
	for _, index := range earlier.vectors {
		m.vectorPlace[m.vectors[index].Node.Index][m.vectors[index].Property] = place(index)
	}
}

// ActiveBeforePass is Active without what this pass has written.
func (m *Mirror) ActiveBeforePass(node value.Node) bool {
	return m.shared(node, table.FlagActive)
}
