// Package graph is Node Script without a window: graphs of typed nodes, their files, their
// checks, their editing with undo, and the Lua that they become.
package graph

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"
)

const (
	// MaxNodes bounds a graph, and so the time that an edit and a frame of the canvas take.
	MaxNodes = 1000
	// maxID leaves room for a canvas to number the pins of each node in 32 bits.
	maxID = 1_000_000
	// maxText is in bytes, for a property's name or a text literal.
	maxText = 1024
	// maxPlace keeps places exact in 32-bit floats.
	maxPlace = 1_000_000
	// DefaultValue is the literal of a Get Property that a param or a variable starts with.
	DefaultValue = "default"
)

// Literal is a value that was typed in. Its pin's type says which field counts; a number is Numbers[0].
type Literal struct {
	Numbers [3]float64
	Bool    bool
	Text    string
}

// Node is one box of a graph.
type Node struct {
	ID   int
	Kind *Kind
	// At is the top left corner, in points.
	At [2]int
	// Type is one of Kind.Types, or "".
	Type Type
	// Property is what a Get or Set Property names.
	Property string
	// values is replaced, never changed, since the history shares it.
	values map[string]Literal
}

// End is one pin of one node.
type End struct {
	Node int
	Pin  string
}

// Link joins an output to an input.
type Link struct {
	From, To End
}

// Graph is nodes in order of id, and the links between them. Its users must not change it.
type Graph struct {
	Nodes []Node
	Links []Link
}

// Node returns the node with an id, or nil.
func (g *Graph) Node(id int) *Node {
	if index, found := slices.BinarySearchFunc(g.Nodes, id, func(node Node, id int) int { return node.ID - id }); found {
		return &g.Nodes[index]
	}
	return nil
}

func (g *Graph) clone() *Graph {
	return &Graph{Nodes: slices.Clone(g.Nodes), Links: slices.Clone(g.Links)}
}

func (g *Graph) sort() {
	slices.SortFunc(g.Nodes, func(a, b Node) int { return a.ID - b.ID })
	slices.SortFunc(g.Links, func(a, b Link) int {
		return cmp.Or(a.From.Node-b.From.Node, cmp.Compare(a.From.Pin, b.From.Pin), a.To.Node-b.To.Node, cmp.Compare(a.To.Pin, b.To.Pin))
	})
}

// Label names the node for people, as in "Add #4".
func (n *Node) Label() string {
	return fmt.Sprintf("%s #%d", n.Kind.Title, n.ID)
}

// Inputs lists the pins on the left.
func (n *Node) Inputs() []Pin {
	return n.typed(n.Kind.inputs)
}

// Outputs lists the pins on the right.
func (n *Node) Outputs() []Pin {
	return n.typed(n.Kind.outputs)
}

func (n *Node) typed(pins []Pin) []Pin {
	if n.Type == chosen {
		return pins
	}
	pins = slices.Clone(pins)
	for index := range pins {
		pins[index].Type = cmp.Or(pins[index].Type, n.Type)
	}
	return pins
}

func findPin(pins []Pin, name string) (Pin, bool) {
	if index := slices.IndexFunc(pins, func(pin Pin) bool { return pin.Name == name }); index >= 0 {
		return pins[index], true
	}
	return Pin{}, false
}

// literalPin finds what can hold a literal.
func (n *Node) literalPin(name string) (Pin, error) {
	if name == DefaultValue && n.Kind.Name == "getProperty" {
		return Pin{Name: name, Type: n.Type}, nil
	}
	pin, found := findPin(n.Inputs(), name)
	if !found || pin.Type == Flow || pin.Required {
		return Pin{}, fmt.Errorf("%s has no input %.40q that takes a value", n.Label(), name)
	}
	return pin, nil
}

// Value returns what an input is while it has no link.
func (n *Node) Value(input string) Literal {
	if literal, given := n.values[input]; given {
		return literal
	}
	pin, _ := findPin(n.Kind.inputs, input)
	return Literal{Numbers: [3]float64{pin.initial, pin.initial, pin.initial}}
}

func (l Literal) check() error {
	for _, number := range l.Numbers {
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return errors.New("a number must be finite")
		}
	}
	return checkText(l.Text)
}

func checkText(text string) error {
	if len(text) > maxText || !utf8.ValidString(text) {
		return fmt.Errorf("a name or a text must be UTF-8, and at most %d bytes", maxText)
	}
	return nil
}

// fits reports whether an output may feed an input. A number may be a condition, which is how graphs compare.
func fits(output, input Type) bool {
	return output == input || output == Number && input == Bool
}

// checkLink returns the type that a link carries, or why its ends cannot be joined.
func (g *Graph) checkLink(link Link) (Type, error) {
	from, to := g.Node(link.From.Node), g.Node(link.To.Node)
	if from == nil || to == nil {
		return "", fmt.Errorf("a link joins nodes %d and %d, and one of them does not exist", link.From.Node, link.To.Node)
	}
	output, found := findPin(from.Outputs(), link.From.Pin)
	if !found {
		return "", fmt.Errorf("%s has no output %.40q", from.Label(), link.From.Pin)
	}
	input, found := findPin(to.Inputs(), link.To.Pin)
	if !found {
		return "", fmt.Errorf("%s has no input %.40q", to.Label(), link.To.Pin)
	}
	if fits(output.Type, input.Type) {
		return output.Type, nil
	}
	advice := map[[2]Type]string{
		{Number, Vector}: ". Put a Make Vec3 between them",
		{Vector, Number}: ". Put a Break Vec3 or a Length between them",
		{Vector, Bool}:   ". Put a Break Vec3 or a Length between them",
	}[[2]Type{output.Type, input.Type}]
	return "", fmt.Errorf("%q of %s is %s, but %q of %s takes %s%s", output.Name, from.Label(), output.Type, input.Name, to.Label(), input.Type, advice)
}

// wiring finds links by their single end: a value's input has one source, and a flow's output has one target.
type wiring struct {
	*Graph
	source map[End]End
	next   map[End]int
	// after lists the nodes that each node's outputs reach.
	after map[int][]int
}

func wire(g *Graph) *wiring {
	w := &wiring{Graph: g, source: map[End]End{}, next: map[End]int{}, after: map[int][]int{}}
	for _, link := range g.Links {
		w.after[link.From.Node] = append(w.after[link.From.Node], link.To.Node)
		if carried, _ := g.checkLink(link); carried == Flow {
			w.next[link.From] = link.To.Node
		} else {
			w.source[link.To] = link.From
		}
	}
	return w
}

// followers lists the nodes that run straight after one.
func (w *wiring) followers(node *Node) (found []*Node) {
	for _, pin := range node.Kind.outputs {
		if id, linked := w.next[End{node.ID, pin.Name}]; linked {
			found = append(found, w.Node(id))
		}
	}
	return found
}

// feeders lists the nodes whose values one reads, once for each link.
func (w *wiring) feeders(node *Node) (found []*Node) {
	for _, pin := range node.Kind.inputs {
		if from, linked := w.source[End{node.ID, pin.Name}]; linked {
			found = append(found, w.Node(from.Node))
		}
	}
	return found
}
