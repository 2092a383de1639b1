package graph

import (
	"fmt"
	"slices"
	"strings"
)

// Problem is why a graph cannot become a script, and at which node.
type Problem struct {
	Node int
	// Message starts with the node's label.
	Message string
}

func (p Problem) Error() string {
	return p.Message
}

type checker struct {
	*wiring
	problems []Problem
	reported map[Problem]bool
	// used holds the nodes that some event runs or reads.
	used map[int]bool
	// declared holds, for each param and variable, the node that gives its type and default.
	declared map[string]*Node
}

func check(g *Graph) *checker {
	c := &checker{wiring: wire(g), reported: map[Problem]bool{}, used: map[int]bool{}, declared: map[string]*Node{}}
	for _, id := range c.loops() {
		c.report(g.Node(id), "is on a cycle. Remove one of the links that lead back to it")
	}
	for _, kind := range kinds {
		seen := map[int]bool{}
		for index := range g.Nodes {
			if node := &g.Nodes[index]; node.Kind == kind && kind.hook != "" {
				c.walk(node, kind, seen)
			}
		}
	}
	for index := range g.Nodes {
		if node := &g.Nodes[index]; c.used[node.ID] {
			c.checkInputs(node)
		}
	}
	slices.SortStableFunc(c.problems, func(a, b Problem) int { return a.Node - b.Node })
	return c
}

func (c *checker) report(node *Node, format string, arguments ...any) {
	problem := Problem{node.ID, node.Label() + " " + fmt.Sprintf(format, arguments...)}
	if !c.reported[problem] {
		c.reported[problem] = true
		c.problems = append(c.problems, problem)
	}
}

// loops returns a node of each cycle.
func (w *wiring) loops() (found []int) {
	entered, left := map[int]bool{}, map[int]bool{}
	var visit func(id int)
	visit = func(id int) {
		if entered[id] {
			if !left[id] {
				found = append(found, id)
			}
			return
		}
		entered[id] = true
		for _, next := range w.after[id] {
			visit(next)
		}
		left[id] = true
	}
	for _, node := range w.Nodes {
		visit(node.ID)
	}
	return found
}

// walk visits all that one kind of event runs or reads.
func (c *checker) walk(node *Node, event *Kind, seen map[int]bool) {
	if seen[node.ID] {
		return
	}
	seen[node.ID], c.used[node.ID] = true, true
	if node.Kind.Name == "branch" && (event.Name == "onPrePhysics" || event.Name == "onPostPhysics") {
		c.report(node, "runs from %s, where every tick must take the same path. Use Clamp or Lerp, or branch in On Update", event.Title)
	}
	for _, feeder := range c.feeders(node) {
		if feeder.Kind.hook == "" {
			c.walk(feeder, event, seen)
		} else if feeder.Kind != event {
			c.report(node, "reads dt from %s, but runs from %s", feeder.Label(), event.Title)
		}
	}
	for _, follower := range c.followers(node) {
		c.walk(follower, event, seen)
	}
}

func (c *checker) checkInputs(node *Node) {
	for _, pin := range node.Kind.inputs {
		if _, linked := c.source[End{node.ID, pin.Name}]; pin.Required && !linked {
			c.report(node, "needs a link to its input %q", pin.Name)
		}
	}
	if node.Kind.Category != Properties {
		return
	}
	field, known := fieldNamed(node.Property)
	switch {
	case node.Property == "" || strings.HasPrefix(node.Property, ".") || strings.HasSuffix(node.Property, "."):
		c.report(node, "needs a property, such as y, RigidBody.mass, params.speed or vars.count")
	case known && field.Type != node.Type:
		c.report(node, "has the type %s, but %s is %s", node.Type, field.Name, field.Type)
	case field.ReadOnly && node.Kind.Name == "setProperty":
		c.report(node, "cannot write %s, which is read-only", field.Name)
	case node.Declares():
		c.declare(node)
	}
}

func (c *checker) declare(node *Node) {
	earlier := c.declared[node.Property]
	if earlier == nil {
		c.declared[node.Property] = node
		return
	}
	_, given := node.values[DefaultValue]
	_, givenEarlier := earlier.values[DefaultValue]
	switch {
	case earlier.Type != node.Type:
		c.report(node, "has %.60q as %s, but %s has it as %s", node.Property, node.Type, earlier.Label(), earlier.Type)
	case given && !givenEarlier:
		c.declared[node.Property] = node
	case given && node.Value(DefaultValue).lua(node.Type) != earlier.Value(DefaultValue).lua(node.Type):
		c.report(node, "gives %.60q another default than %s does", node.Property, earlier.Label())
	}
}
