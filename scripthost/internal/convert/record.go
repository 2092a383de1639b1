package convert

import (
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// toRecord is the quick way for a small table whose keys are all strings, such
// as a query's result. It returns nil for any other value.
func (c *Converter) toRecord(held value.Value) *lua.LTable {
	count := held.Len()
	if held.Kind() != value.KindTable || count == 0 || count > maxShapeKeys {
		return nil
	}
	var names [maxShapeKeys]string
	place, numbers := 0, 0
	for key, item := range held.Entries() {
		if key.Kind() != value.KindString {
			return nil
		}
		names[place] = key.Text()
		place++
		if item.Kind() == value.KindNumber {
			numbers++
		}
	}
	shape := c.shapeOf(names[:count])
	if shape == nil {
		return nil
	}
	var values [maxShapeKeys]lua.LValue
	cells := make([]lua.LNumber, numbers)
	place = 0
	for _, item := range held.Entries() {
		if item.Kind() == value.KindNumber {
			numbers--
			cells[numbers] = lua.LNumber(item.Number())
			values[place] = numberAt(&cells[numbers])
		} else {
			values[place] = c.ToLua(item)
		}
		place++
	}
	return shape.NewTable(values[:count])
}

// shapeOf returns the shape with those keys, or nil if one of them repeats.
func (c *Converter) shapeOf(names []string) *vm.Shape {
	if last := c.shapes[len(names)]; last != nil && slices.Equal(last.Names, names) {
		return last
	}
	for place, name := range names {
		if slices.Contains(names[:place], name) {
			return nil
		}
	}
	c.shapes[len(names)] = vm.NewShape(append([]string(nil), names...))
	return c.shapes[len(names)]
}

// numberAt returns the number in a cell, which must never change again, as a Lua
// value that points at the cell. A plain conversion would allocate for each number.
func numberAt(cell *lua.LNumber) lua.LValue {
	var number lua.LValue = lua.LNumber(0)
	words := (*struct{ kind, data unsafe.Pointer })(unsafe.Pointer(&number))
	words.data = unsafe.Pointer(cell)
	return number
}
