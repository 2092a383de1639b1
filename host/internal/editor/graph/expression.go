package graph

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// longestExpression is in bytes. A longer one gets a name, which also bounds nesting.
const longestExpression = 64

// binding is how tightly an expression holds together.
type binding int

const (
	loose binding = iota
	additive
	multiplicative
	tight
)

type expression struct {
	text    string
	binding binding
}

func (e expression) atLeast(least binding) string {
	if e.binding < least {
		return "(" + e.text + ")"
	}
	return e.text
}

// reading works out the inputs of one statement. Nothing is kept for the next, which must see this one's writes.
type reading struct {
	*wiring
	// readers counts the links that read each node for this statement.
	readers map[int]int
	known   map[int]expression
	// lines name the values that are shared or long. With inTable they are fields of one local.
	lines   []string
	inTable bool
}

// read returns a statement's value and the lines that must come before it, which declare some locals.
func (w *wiring) read(node *Node) (value string, lines []string, locals int) {
	pin := node.Inputs()[1]
	r := &reading{wiring: w, readers: map[int]int{}, known: map[int]expression{}}
	r.count(node)
	if value = r.input(node, pin).text; len(r.lines) <= statementLocals {
		return value, r.lines, len(r.lines)
	}
	r.known, r.lines, r.inTable = map[int]expression{}, []string{"local values = {}"}, true
	value = r.input(node, pin).text
	return value, r.lines, 1
}

func (r *reading) count(node *Node) {
	for _, feeder := range r.feeders(node) {
		if r.readers[feeder.ID]++; r.readers[feeder.ID] == 1 {
			r.count(feeder)
		}
	}
}

func (r *reading) input(node *Node, pin Pin) expression {
	from, linked := r.source[End{node.ID, pin.Name}]
	if !linked {
		return expression{node.Value(pin.Name).lua(pin.Type), tight}
	}
	feeder := r.Node(from.Node)
	value := r.valueOf(feeder)
	if feeder.Kind.Name == "breakVec3" {
		value = expression{value.atLeast(tight) + "." + from.Pin, tight}
	}
	if output, _ := findPin(feeder.Outputs(), from.Pin); output.Type != pin.Type {
		return expression{value.atLeast(additive) + " > 0", loose}
	}
	return value
}

func (r *reading) valueOf(node *Node) expression {
	value, known := r.known[node.ID]
	if known {
		return value
	}
	value = r.compute(node)
	shared := r.readers[node.ID] > 1 && !syntax.IsName(value.text)
	if shared || len(value.text) > longestExpression {
		name, declaration := fmt.Sprint(node.Kind.result, node.ID), "local "
		if r.inTable {
			name, declaration = "values."+name, ""
		}
		r.lines = append(r.lines, declaration+name+" = "+value.text)
		value = expression{name, tight}
	}
	r.known[node.ID] = value
	return value
}

func (r *reading) compute(node *Node) expression {
	var in []expression
	for _, pin := range node.Inputs() {
		in = append(in, r.input(node, pin))
	}
	// The right side keeps its brackets, as floating-point sums and products depend on their order.
	infix := func(operator string, level binding) expression {
		return expression{in[0].atLeast(level) + " " + operator + " " + in[1].atLeast(level+1), level}
	}
	call := func(function string) expression {
		return expression{function + "(" + in[0].text + ", " + in[1].text + ", " + in[2].text + ")", tight}
	}
	switch node.Kind.Name {
	case "add":
		return infix("+", additive)
	case "subtract":
		return infix("-", additive)
	case "multiply", "scale":
		return infix("*", multiplicative)
	case "divide":
		return infix("/", multiplicative)
	case "clamp":
		return call("math.clamp")
	case "lerp":
		if node.Type == Vector {
			return expression{in[0].atLeast(tight) + ":lerp(" + in[1].text + ", " + in[2].text + ")", tight}
		}
		return call("math.lerp")
	case "makeVec3":
		return call("vec3")
	case "breakVec3":
		return in[0]
	case "length":
		return expression{in[0].atLeast(tight) + ":length()", tight}
	case "normalize":
		return expression{in[0].atLeast(tight) + ":normalized()", tight}
	case "getPosition":
		return expression{"node.pos", tight}
	case "getVelocity":
		return expression{"node.vel or vec3()", loose}
	case "getProperty":
		return expression{place(node.Property), tight}
	}
	// Only events are left.
	return expression{"dt", tight}
}
