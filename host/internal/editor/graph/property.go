package graph

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// Field is a property whose type is known.
type Field struct {
	Name     string
	Type     Type
	ReadOnly bool
}

// Fields lists the usual properties. A graph may also name any other that its node has.
func Fields() (fields []Field) {
	add := func(of Type, readOnly bool, names string) {
		for name := range strings.FieldsSeq(names) {
			fields = append(fields, Field{name, of, readOnly})
		}
	}
	add(Number, false, "x y z yaw pitch roll scale vx vy vz")
	add(Vector, false, "pos size vel angVel")
	add(Bool, false, "visible enabled asleep")
	add(Text, false, "name layer material text")
	add(Vector, true, "forward right worldPos")
	add(Bool, true, "grounded")
	add(Number, true, "time")
	return fields
}

func fieldNamed(name string) (Field, bool) {
	fields := Fields()
	if index := slices.IndexFunc(fields, func(field Field) bool { return field.Name == name }); index >= 0 {
		return fields[index], true
	}
	return Field{}, false
}

// Declares reports whether the node names a param or a variable, which the script declares with its [DefaultValue].
func (n *Node) Declares() bool {
	return strings.HasPrefix(n.Property, "params.") || strings.HasPrefix(n.Property, "vars.")
}

// place returns the Lua for what a property names.
func place(property string) string {
	owner, field, dotted := strings.Cut(property, ".")
	switch {
	case property == "time":
		return property
	case !dotted:
		return "node" + index(property)
	case owner == "params" || owner == "vars":
		return owner + index(field)
	}
	return "node:getComponent(" + quote(owner) + ")" + index(field)
}

// key writes a name as a table's key.
func key(name string) string {
	if syntax.IsName(name) {
		return name
	}
	return "[" + quote(name) + "]"
}

func index(name string) string {
	if written := key(name); written != name {
		return written
	}
	return "." + name
}

// quote writes a Lua string on one line. It escapes "@" too, since tools look for "--@" directives.
func quote(text string) string {
	var quoted strings.Builder
	for _, letter := range text {
		switch {
		case letter == '"' || letter == '\\':
			quoted.WriteString(`\` + string(letter))
		case letter == '\n':
			quoted.WriteString(`\n`)
		case !strconv.IsPrint(letter) || letter == '@' && strings.HasSuffix(quoted.String(), "-"):
			fmt.Fprintf(&quoted, `\u{%X}`, letter)
		default:
			quoted.WriteRune(letter)
		}
	}
	return `"` + quoted.String() + `"`
}

func (l Literal) lua(of Type) string {
	switch of {
	case Bool:
		return strconv.FormatBool(l.Bool)
	case Text:
		return quote(l.Text)
	case Vector:
		return fmt.Sprintf("vec3(%v, %v, %v)", l.Numbers[0], l.Numbers[1], l.Numbers[2])
	}
	return fmt.Sprint(l.Numbers[0])
}

// Default returns what the param or variable that a node names starts as, whichever node gives that.
func (g *Graph) Default(node *Node) Literal {
	literal, given := node.values[DefaultValue]
	for index := 0; !given && index < len(g.Nodes); index++ {
		if other := &g.Nodes[index]; other.Property == node.Property && other.Type == node.Type {
			literal, given = other.values[DefaultValue]
		}
	}
	return literal
}
