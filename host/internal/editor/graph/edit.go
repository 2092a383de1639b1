package graph

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
)

// undoDepth is how many steps are kept.
const undoDepth = 200

// Draft is a graph being edited. Each edit is one step to undo, and one that is refused changes nothing.
type Draft struct {
	graph         *Graph
	undone, steps []*Graph
	// merging names the last edit, while more of the same would join its step.
	merging string
}

// NewDraft starts to edit a graph.
func NewDraft(g *Graph) *Draft {
	return &Draft{graph: g}
}

// Graph returns the graph as it is now. Every change makes a new one.
func (d *Draft) Graph() *Graph {
	return d.graph
}

func (d *Draft) edit(merge string, change func(*Graph) error) error {
	changed := d.graph.clone()
	if err := change(changed); err != nil {
		return err
	}
	if len(changed.Nodes) > MaxNodes {
		return errTooMany
	}
	changed.sort()
	if bytes.Equal(changed.Bytes(), d.graph.Bytes()) {
		return nil
	}
	if merge == "" || merge != d.merging {
		d.steps = append(d.steps[max(0, len(d.steps)+1-undoDepth):], d.graph)
	}
	d.graph, d.undone, d.merging = changed, nil, merge
	return nil
}

func (d *Draft) editNode(merge string, id int, change func(*Graph, *Node) error) error {
	return d.edit(merge, func(g *Graph) error {
		node := g.Node(id)
		if node == nil {
			return fmt.Errorf("there is no node %d", id)
		}
		return change(g, node)
	})
}

// EndMerge ends a drag or some typing, whose changes have been one step so far.
func (d *Draft) EndMerge() {
	d.merging = ""
}

// CanUndo reports whether there is a step to take back.
func (d *Draft) CanUndo() bool {
	return len(d.steps) > 0
}

// CanRedo reports whether there is a step to make again.
func (d *Draft) CanRedo() bool {
	return len(d.undone) > 0
}

// Undo takes back the last step, if any.
func (d *Draft) Undo() {
	d.shift(&d.steps, &d.undone)
}

// Redo makes the last undone step again, if any.
func (d *Draft) Redo() {
	d.shift(&d.undone, &d.steps)
}

func (d *Draft) shift(from, to *[]*Graph) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, d.graph)
		d.graph, *from, d.merging = (*from)[last], (*from)[:last], ""
	}
}

// insert gives a node the id after the highest, or else a free one.
func (g *Graph) insert(node Node) int {
	node.ID, node.At = 1, within(node.At)
	if len(g.Nodes) > 0 {
		node.ID = g.Nodes[len(g.Nodes)-1].ID%maxID + 1
	}
	for g.Node(node.ID) != nil {
		node.ID++
	}
	place, _ := slices.BinarySearchFunc(g.Nodes, node.ID, func(other Node, id int) int { return other.ID - id })
	g.Nodes = slices.Insert(g.Nodes, place, node)
	return node.ID
}

// Add makes a node of the kind with a name, and returns its id.
func (d *Draft) Add(kind string, at [2]int) (id int, err error) {
	err = d.edit("", func(g *Graph) error {
		node, err := storedNode{ID: 1, Kind: kind, At: within(at)}.node()
		if err == nil {
			id = g.insert(node)
		}
		return err
	})
	return id, err
}

// Move puts nodes at new places. Moves merge.
func (d *Draft) Move(places map[int][2]int) {
	_ = d.edit("move", func(g *Graph) error {
		for id, at := range places {
			if node := g.Node(id); node != nil {
				node.At = within(at)
			}
		}
		return nil
	})
}

// Delete removes nodes with their links, and some other links.
func (d *Draft) Delete(ids []int, links ...Link) {
	_ = d.edit("", func(g *Graph) error {
		g.Nodes = slices.DeleteFunc(g.Nodes, func(node Node) bool { return slices.Contains(ids, node.ID) })
		g.Links = slices.DeleteFunc(g.Links, func(link Link) bool { return slices.Contains(links, link) })
		g.dropMisfits()
		return nil
	})
}

func (g *Graph) dropMisfits() {
	g.Links = slices.DeleteFunc(g.Links, func(link Link) bool {
		_, err := g.checkLink(link)
		return err != nil
	})
}

// Connect makes a link, in place of any that its single end had. A Math node with no links takes the type that fits.
func (d *Draft) Connect(link Link) error {
	return d.edit("", func(g *Graph) error {
		carried, err := g.checkLink(link)
		if err != nil {
			if !g.adapt(link.To.Node, link) && !g.adapt(link.From.Node, link) {
				return err
			}
			carried, _ = g.checkLink(link)
		}
		g.Links = slices.DeleteFunc(g.Links, func(other Link) bool { return other.singleEnd(carried) == link.singleEnd(carried) })
		if wire(g).reaches(link.To.Node, link.From.Node, map[int]bool{}) {
			return fmt.Errorf("that would make a cycle: %s already leads to %s", g.Node(link.To.Node).Label(), g.Node(link.From.Node).Label())
		}
		g.Links = append(g.Links, link)
		return nil
	})
}

func (w *wiring) reaches(from, to int, seen map[int]bool) bool {
	if from == to || seen[from] {
		return from == to
	}
	seen[from] = true
	return slices.ContainsFunc(w.after[from], func(next int) bool { return w.reaches(next, to, seen) })
}

// adapt changes the type of a Math node that has nothing to lose by it, if a link then fits.
func (g *Graph) adapt(id int, link Link) bool {
	node := g.Node(id)
	if node == nil || node.Kind.Category != Math || len(node.values) > 0 ||
		slices.ContainsFunc(g.Links, func(other Link) bool { return other.From.Node == id || other.To.Node == id }) {
		return false
	}
	before := node.Type
	for _, node.Type = range node.Kind.Types {
		if _, err := g.checkLink(link); err == nil {
			return true
		}
	}
	node.Type = before
	return false
}

// SetType changes what a node works on. It drops the links and the literals that no longer fit.
func (d *Draft) SetType(id int, to Type) error {
	return d.editNode("", id, func(g *Graph, node *Node) error {
		if !slices.Contains(node.Kind.Types, to) {
			return fmt.Errorf("%s cannot have the type %q", node.Label(), to)
		}
		node.retype(to)
		g.dropMisfits()
		return nil
	})
}

func (n *Node) retype(to Type) {
	if n.Type == to {
		return
	}
	n.Type, n.values = to, maps.Clone(n.values)
	maps.DeleteFunc(n.values, func(name string, _ Literal) bool {
		pin, _ := findPin(n.Kind.inputs, name)
		return pin.Type == chosen
	})
}

// SetProperty names what a node reads or writes. One of the [Fields] brings its type, unless that would cost a link or a literal.
// Changes to one node merge.
func (d *Draft) SetProperty(id int, name string) error {
	return d.editNode(fmt.Sprint("property ", id), id, func(g *Graph, node *Node) error {
		if node.Kind.Category != Properties {
			return fmt.Errorf("%s takes no property", node.Label())
		}
		node.Property = name
		value := End{id, "value"}
		inUse := len(node.values) > 0 || slices.ContainsFunc(g.Links, func(link Link) bool { return link.From == value || link.To == value })
		if field, known := fieldNamed(name); known && !inUse {
			node.retype(field.Type)
		}
		return checkText(name)
	})
}

// SetValue sets an input's literal. A [DefaultValue] is also set on the other nodes that read the same name. Changes to one input merge.
func (d *Draft) SetValue(id int, input string, to Literal) error {
	return d.editNode(fmt.Sprint("value ", id, input), id, func(g *Graph, node *Node) error {
		if _, err := node.literalPin(input); err != nil {
			return err
		}
		for index := range g.Nodes {
			other := &g.Nodes[index]
			if other == node || input == DefaultValue && other.Kind == node.Kind && other.Property == node.Property && other.Type == node.Type {
				values := map[string]Literal{}
				maps.Copy(values, other.values)
				values[input], other.values = to, values
			}
		}
		return to.check()
	})
}
