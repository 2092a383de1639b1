package lower

import (
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// maxHeight is how deeply closures may call one another within a step. A taller expression is cut into several.
const maxHeight = 48

// shape is what lowering must know of an expression before it starts on it.
type shape struct {
	height int32
	// emits says that the expression adds code of its own, ahead of the step that uses its value.
	emits bool
}

func (s shape) cut() bool {
	return s.height > 0 && s.height%maxHeight == 0
}

func (u *unit) shapeOf(source syntax.Expression) shape {
	var parts []syntax.Expression
	switch source := source.(type) {
	case *syntax.Call, *syntax.Function, *syntax.Vararg:
		return shape{emits: true}
	case *syntax.Paren:
		return u.shapeOf(source.Inner)
	case *syntax.Index:
		parts = []syntax.Expression{source.Object, source.Key}
	case *syntax.Binary:
		parts = []syntax.Expression{source.Left, source.Right}
	case *syntax.Unary:
		parts = []syntax.Expression{source.Operand}
	case *syntax.Table:
	default:
		return shape{}
	}
	if known, ok := u.shapes[source]; ok {
		return known
	}
	if table, ok := source.(*syntax.Table); ok {
		for _, field := range table.Fields {
			parts = append(parts, field.Key, field.Value)
		}
	}
	var whole shape
	for _, part := range parts {
		inner := u.shapeOf(part)
		whole.height = max(whole.height, inner.height+1)
		whole.emits = whole.emits || inner.emits || whole.cut()
	}
	u.shapes[source] = whole
	return whole
}

func (u *unit) emits(source syntax.Expression) bool {
	return u.shapeOf(source).emits
}

// isOpen reports whether an expression gives any number of values.
func isOpen(source syntax.Expression) bool {
	switch source.(type) {
	case *syntax.Call, *syntax.Vararg:
		return true
	default:
		return false
	}
}
