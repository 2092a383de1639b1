package mirror

import (
	"iter"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Find returns the first node of that name in scene order, or the zero Node.
func (m *Mirror) Find(name string, includeDisabled bool) value.Node {
	first := m.named.first(label{name, true})
	if includeDisabled {
		if disabled := m.named.first(label{name, false}); first == 0 || (disabled != 0 && disabled < first) {
			first = disabled
		}
	}
	return m.At(first.row())
}

// FindAll returns the nodes of that name, in scene order.
func (m *Mirror) FindAll(name string, includeDisabled bool) []value.Node {
	return m.labelled(m.named, name, includeDisabled)
}

// FindTagged returns the nodes with that tag, in scene order.
func (m *Mirror) FindTagged(tag string, includeDisabled bool) []value.Node {
	return m.labelled(m.tagged, tag, includeDisabled)
}

func (m *Mirror) labelled(labels index[label], text string, includeDisabled bool) []value.Node {
	members := slices.Collect(labels.all(label{text, true}))
	if includeDisabled {
		members = slices.AppendSeq(members, labels.all(label{text, false}))
		slices.Sort(members)
	}
	return m.nodes(slices.Values(members))
}

func (m *Mirror) nodes(members iter.Seq[member]) []value.Node {
	var nodes []value.Node
	for found := range members {
		nodes = append(nodes, m.At(found.row()))
	}
	return nodes
}

// Children returns the nodes directly below one, in scene order.
func (m *Mirror) Children(node value.Node) []value.Node {
	return m.nodes(m.children.all(node.Index))
}

// Cameras returns every node that has a Camera.
func (m *Mirror) Cameras() []value.Node {
	return m.nodes(m.cameras.all(struct{}{}))
}

// FindBelow returns the first node of that name in scene order that lies at
// most so many levels below another, or the zero Node. Disabled nodes count.
//
// It costs the lesser of the subtree and the nodes of that name: it searches
// each in turn, with an allowance of steps that grows until one of them ends.
func (m *Mirror) FindBelow(node value.Node, name string, levels int) value.Node {
	for allowance := 16; ; allowance *= 4 {
		below := search{name: name, steps: allowance}
		if m.searchSubtree(&below, node.Index, levels) {
			return m.At(below.best.row())
		}
		namesakes := search{name: name, steps: allowance}
		if m.searchNamesakes(&namesakes, node, levels) {
			return m.At(namesakes.best.row())
		}
	}
}

type search struct {
	name  string
	steps int
	best  member
}

func (s *search) step() bool {
	s.steps--
	return s.steps >= 0
}

func (s *search) offer(found member) {
	if s.best == 0 || found < s.best {
		s.best = found
	}
}

func (m *Mirror) searchSubtree(s *search, index uint32, levels int) (finished bool) {
	for child := range m.children.all(index) {
		if !s.step() || (levels > 1 && !m.searchSubtree(s, child.row(), levels-1)) {
			return false
		}
		if m.rows[child.row()].record.Name == s.name {
			s.offer(child)
		}
	}
	return true
}

func (m *Mirror) searchNamesakes(s *search, above value.Node, levels int) (finished bool) {
	for _, active := range [...]bool{true, false} {
		for namesake := range m.named.all(label{s.name, active}) {
			if !s.step() {
				return false
			}
			if m.liesBelow(namesake.row(), above.Index, levels) {
				s.offer(namesake)
				break
			}
		}
	}
	return true
}

func (m *Mirror) liesBelow(index, above uint32, levels int) bool {
	for ; levels > 0 && index != 0; levels-- {
		index = m.places[index].parent
		if index == above {
			return true
		}
	}
	return false
}
