package lint

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// checkDefaults flags what the editor, which reads `defaults` without running the script, would not see.
func (checked *script) checkDefaults() {
	const why = "the editor reads `defaults` from the source without running it"
	checked.eachAssignment(func(assigned assignment) {
		if index, isIndex := assigned.target.(*syntax.Index); isIndex && syntax.GlobalName(index.Object) == "defaults" {
			checked.report(index, ComputedDefault, "`%s` is set outside the table, and %s; put it in `defaults = { ... }`",
				checked.text(index), why)
		}
		if syntax.GlobalName(assigned.target) != "defaults" {
			return
		}
		table, isTable := assigned.value.(*syntax.Table)
		if !isTable || !assigned.atFileScope {
			checked.report(assigned.target, ComputedDefault, "`defaults` is computed, and %s; write `defaults = { ... }` at file scope", why)
			return
		}
		for _, field := range table.Fields {
			if field.Key != nil && isComputed(field.Key) {
				checked.report(field.Key, ComputedDefault, "the key `%s` is computed, and %s; write a name", checked.text(field.Key), why)
			} else if isComputed(field.Value) {
				checked.report(field.Value, ComputedDefault, "the default `%s` is computed, and %s; write a literal value",
					checked.text(field.Value), why)
			}
		}
	})
}

// isComputed is false for literals, and for tables, vectors and references made of them.
func isComputed(expression syntax.Expression) bool {
	switch expression := expression.(type) {
	case *syntax.Nil, *syntax.Boolean, *syntax.Number, *syntax.String:
		return false
	case *syntax.Unary:
		_, isNumber := expression.Operand.(*syntax.Number)
		return !isNumber || expression.Operator != syntax.Negate
	case *syntax.Table:
		return slices.ContainsFunc(expression.Fields, func(field syntax.Field) bool {
			return field.Key != nil && isComputed(field.Key) || isComputed(field.Value)
		})
	case *syntax.Call:
		switch syntax.GlobalName(expression.Callee) {
		case "vec2", "vec3", "noderef", "scriptref", "componentref":
			return expression.Method != "" || slices.ContainsFunc(expression.Arguments, isComputed)
		}
	}
	return true
}
