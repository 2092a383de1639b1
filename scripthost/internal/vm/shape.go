package vm

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

// tableLayout is lua.LTable with its fields in reach. A test holds the two together.
type tableLayout struct {
	Metatable lua.LValue
	array     []lua.LValue
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue
	k2i       map[lua.LValue]int
}

// Shape is the keys of tables that are made again and again, such as a query's result.
type Shape = machine.Shape

// NewShape returns the shape with those keys, which must differ.
func NewShape(names []string) *Shape { return machine.NewShape(names) }
