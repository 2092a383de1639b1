package vm

import (
	"maps"
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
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

// Shape is the keys of tables that are made again and again, such as a query's
// result. Most of the cost of filling a table is its record of the keys' order,
// which a shape works out once.
type Shape struct {
	// Names are the keys in order. They must not be changed.
	Names []string

	keys   []lua.LValue
	places map[lua.LValue]int
}

// NewShape returns the shape with those keys, which must differ.
func NewShape(names []string) *Shape {
	shape := &Shape{Names: names, places: make(map[lua.LValue]int, len(names))}
	for place, name := range names {
		shape.keys = append(shape.keys, lua.LString(name))
		shape.places[shape.keys[place]] = place
	}
	return shape
}

// NewTable returns an ordinary table with one value, not nil, for each name.
func (s *Shape) NewTable(values []lua.LValue) *lua.LTable {
	table := &lua.LTable{Metatable: lua.LNil}
	layout := (*tableLayout)(unsafe.Pointer(table))
	// A table only ever appends to its keys, so a clipped slice can be shared.
	layout.keys = slices.Clip(s.keys)
	layout.k2i = maps.Clone(s.places)
	layout.strdict = make(map[string]lua.LValue, len(s.Names))
	for place, name := range s.Names {
		layout.strdict[name] = values[place]
	}
	return table
}
