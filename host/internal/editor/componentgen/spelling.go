package componentgen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// member is a field of a generated struct.
type member struct {
	goType string
	// read makes one from the value that takes the place of its %s.
	read string
}

func memberOf(kind decl.Kind) member {
	switch kind {
	case decl.KindNumber:
		return member{"float64", "%s.Number()"}
	case decl.KindInteger:
		return member{"int", "%s.Int()"}
	case decl.KindBool:
		return member{"bool", "%s.Bool()"}
	case decl.KindVector, decl.KindColor:
		return member{"geom.Vec3", "%s.Vector()"}
	case decl.KindNode:
		return member{"sdk.Node", "world.Resolve(node, %s)"}
	case decl.KindData:
		return member{"value.Value", "%s"}
	}
	return member{"string", "%s.Text()"}
}

// spellType returns the Go that makes a type.
func spellType(kind decl.Type) string {
	var arguments []string
	for _, name := range kind.Names {
		arguments = append(arguments, strconv.Quote(name))
	}
	for _, choice := range kind.Choices {
		arguments = append(arguments, spellType(choice))
	}
	maker := capitalized(string(kind.Kind))
	switch kind.Kind {
	case decl.KindBool:
		maker = "Bool"
	case decl.KindList:
		maker, arguments = "ListOf", []string{spellType(*kind.Item)}
	}
	return "decl." + maker + "(" + strings.Join(arguments, ", ") + ")"
}

// spellValue returns the Go that makes a default.
func spellValue(given value.Value) string {
	switch given.Kind() {
	case value.KindNumber:
		return fmt.Sprintf("value.Number(%v)", given.Number())
	case value.KindBool:
		return fmt.Sprintf("value.Bool(%v)", given.Bool())
	case value.KindVector:
		at := given.Vector()
		return fmt.Sprintf("value.Vector(geom.V(%v, %v, %v))", at.X, at.Y, at.Z)
	case value.KindList:
		var items []string
		for _, item := range given.Items() {
			items = append(items, spellValue(item))
		}
		return "value.List(" + strings.Join(items, ", ") + ")"
	}
	return fmt.Sprintf("value.String(%q)", given.Text())
}

func capitalized(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
