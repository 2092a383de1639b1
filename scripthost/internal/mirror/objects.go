package mirror

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Admit takes in nodes that the host has made in the middle of the pass, at the pass's own request.
func (m *Mirror) Admit(nodes []value.Node) {
	if missing := int(m.world.Used) - len(m.rows); missing > 0 {
		m.rows = append(m.rows, make([]row, missing)...)
		m.places = append(m.places, make([]place, missing)...)
	}
	m.grow(len(m.rows))
	for _, node := range nodes {
		m.refresh(node.Index)
	}
}

// Select returns the nodes whose records pass a test, in scene order. It looks at every node.
func (m *Mirror) Select(wanted func(record *table.Record) bool) []value.Node {
	var members []member
	for index := range m.rows {
		if candidate := &m.rows[index]; !candidate.node.IsZero() && wanted(&candidate.record) {
			members = append(members, m.member(uint32(index)))
		}
	}
	slices.Sort(members)
	return m.nodes(slices.Values(members))
}

// Gravity returns the scene's gravity as the pass began.
func (m *Mirror) Gravity() geom.Vec3 {
	return m.world.Gravity
}
