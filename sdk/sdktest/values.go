package sdktest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Fields is a table of whatever [Value] takes.
type Fields map[string]any

// Components holds a node's components by name.
type Components map[string]Fields

// Value converts nil, a bool, an int, a float64, a string, a geom.Vec3, a node, a
// value.Value, [Fields] or a []any of those. It panics on anything else.
func Value(given any) value.Value {
	switch given := given.(type) {
	case nil:
		return value.Value{}
	case value.Value:
		return given
	case bool:
		return value.Bool(given)
	case int:
		return value.Number(float64(given))
	case float64:
		return value.Number(given)
	case string:
		return value.String(given)
	case geom.Vec3:
		return value.Vector(given)
	case value.Node:
		return value.NodeRef(given)
	case []any:
		return value.List(values(given)...)
	case Fields:
		var entries []value.Entry
		for _, name := range slices.Sorted(maps.Keys(given)) {
			entries = append(entries, value.Named(name, Value(given[name])))
		}
		return value.Table(entries...)
	default:
		panic(fmt.Sprintf("sdktest: a %T cannot be given to a plugin", given))
	}
}

func values(given []any) []value.Value {
	converted := make([]value.Value, len(given))
	for index := range given {
		converted[index] = Value(given[index])
	}
	return converted
}
