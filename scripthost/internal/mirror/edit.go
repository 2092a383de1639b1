package mirror

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// The methods in this file change only what the rest of the pass reads. The
// caller queues the command that asks the host for the same.

func (m *Mirror) edit(index uint32) *row {
	edited := &m.rows[index]
	if !edited.edited {
		edited.edited = true
		m.edited = append(m.edited, index)
	}
	return edited
}

// SetName renames a node.
func (m *Mirror) SetName(node value.Node, name string) {
	m.listLabels(node.Index, false)
	m.edit(node.Index).record.Name = name
	m.listLabels(node.Index, true)
}

// SetLayer moves a node to a layer.
func (m *Mirror) SetLayer(node value.Node, layer string) {
	m.edit(node.Index).record.Layer = layer
}

// SetTag gives a node a tag that it lacks, or takes one away.
func (m *Mirror) SetTag(node value.Node, tag string, present bool) {
	record := &m.edit(node.Index).record
	if present {
		record.Tags = append(record.Tags, tag)
	} else {
		record.Tags = slices.DeleteFunc(record.Tags, func(held string) bool { return held == tag })
	}
	m.tagged.set(label{tag, m.Active(node)}, m.member(node.Index), present)
}

// SetComponent replaces the given fields of a node's component, which it adds if need be.
func (m *Mirror) SetComponent(node value.Node, name string, fields value.Value) {
	record := &m.edit(node.Index).record
	if at := slices.IndexFunc(record.Components, func(held table.Component) bool { return held.Name == name }); at >= 0 {
		record.Components[at].Fields = fields
		return
	}
	record.Components = append(record.Components, table.Component{Name: name, Fields: fields})
	m.list(node.Index, true)
}

// SetFlag sets a node's FlagEnabled, FlagVisible or FlagPersistent.
func (m *Mirror) SetFlag(node value.Node, flag table.Flags, on bool) {
	m.setFlag(node.Index, flag, on)
	m.spreadActive(node.Index)
}

func (m *Mirror) setFlag(index uint32, flag table.Flags, on bool) {
	m.edit(index)
	m.places[index].flags &^= flag
	if on {
		m.places[index].flags |= flag
	}
}

func (m *Mirror) spreadActive(index uint32) {
	node := m.At(index)
	parent := m.Parent(node)
	active := m.Flag(node, table.FlagEnabled) && (parent.IsZero() || m.Active(parent))
	if active == m.Active(node) {
		return
	}
	m.listLabels(index, false)
	m.setFlag(index, table.FlagActive, active)
	m.listLabels(index, true)
	for child := range m.children.all(index) {
		m.spreadActive(child.row())
	}
}

// CheckParent returns an error if a node cannot go under a parent, which may be zero.
func (m *Mirror) CheckParent(node, parent value.Node) error {
	if node == parent || m.liesBelow(parent.Index, node.Index, protocol.MaxDepth) {
		return errors.New("a node cannot go under itself or one of its descendants")
	}
	if depth := m.depth(parent.Index); depth >= m.depth(node.Index) && depth+m.height(node.Index) > protocol.MaxDepth {
		return fmt.Errorf("nodes nest at most %d levels deep", protocol.MaxDepth)
	}
	return nil
}

// SetParent puts a node under a parent that has passed CheckParent.
func (m *Mirror) SetParent(node, parent value.Node) {
	m.edit(node.Index)
	m.listAsChild(node.Index, false)
	m.places[node.Index].parent = parent.Index
	m.listAsChild(node.Index, true)
	m.spreadActive(node.Index)
}

func (m *Mirror) depth(index uint32) int {
	depth := 0
	for ; index != 0; index = m.places[index].parent {
		depth++
	}
	return depth
}

func (m *Mirror) height(index uint32) int {
	below := 0
	for child := range m.children.all(index) {
		below = max(below, m.height(child.row()))
	}
	return below + 1
}
