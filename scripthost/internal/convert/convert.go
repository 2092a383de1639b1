// Package convert carries data between Lua values and the SDK's plain values.
package convert

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/handle"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/mirror"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vector"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Converter converts the values of one Lua state.
type Converter struct {
	State   *vm.State
	World   *mirror.Mirror
	Nodes   *handle.Nodes
	Vectors *vector.Maker

	// shapes holds, for each number of keys, those of the last such table made.
	shapes [maxShapeKeys + 1]*vm.Shape
}

// maxShapeKeys is the size past which a table is taken for a collection, not a record.
const maxShapeKeys = 16

// ToLua returns a Lua value that shares nothing changeable with any other.
func (c *Converter) ToLua(held value.Value) lua.LValue {
	switch held.Kind() {
	case value.KindBool:
		return lua.LBool(held.Bool())
	case value.KindNumber:
		return lua.LNumber(held.Number())
	case value.KindString:
		return lua.LString(held.Text())
	case value.KindVector:
		return c.Vectors.New(held.Vector())
	case value.KindNode:
		return c.Nodes.Of(held.Node())
	case value.KindList, value.KindTable:
		return c.ToTable(held)
	default:
		return lua.LNil
	}
}

// ToTable converts a list or a table. Anything else gives an empty table.
func (c *Converter) ToTable(held value.Value) *lua.LTable {
	if record := c.toRecord(held); record != nil {
		return record
	}
	items := held.Items()
	table := c.State.NewTable(len(items), held.Len()-len(items))
	for index := range items {
		vm.RawSet(table, lua.LNumber(index+1), c.ToLua(items[index]))
	}
	for key, item := range held.Entries() {
		if !math.IsNaN(key.Number()) {
			vm.RawSet(table, c.ToLua(key), c.ToLua(item))
		}
	}
	return table
}

// VectorLike reads a vec3, a vec2, a node's position in its parent's space, or
// a table with x, y and perhaps z. It raises on a stale node.
func (c *Converter) VectorLike(thread *lua.LState, held lua.LValue) (geom.Vec3, bool) {
	if node, ok := held.(*handle.Node); ok {
		return c.World.Position(node.Live(thread)), true
	}
	return vector.Like(held)
}
