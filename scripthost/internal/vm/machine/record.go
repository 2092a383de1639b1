package machine

import (
	"unique"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// record is a table that remembers the numbers last read from it. Its mark is a
// list of no capacity that points at the table itself, so it turns ordinary for
// good once it has items. What it remembered then is never read, and, being only
// numbers, keeps nothing alive behind the census's back.
type record struct {
	table  tableLayout
	recent [recentCount]recentNumber
}

type recentNumber struct {
	name   unique.Handle[string]
	number float64
}

// AsRecord returns a table to use in place of a new one whose fields will be read
// often. Its names must be set through this package, never by the table's own methods.
func AsRecord(table *lua.LTable) *lua.LTable {
	if len(layoutOf(table).array) > 0 {
		return table
	}
	made := &record{table: *layoutOf(table)}
	made.table.array = unsafe.Slice(&made.table.Metatable, 0)
	return (*lua.LTable)(unsafe.Pointer(made))
}

// recordOf returns nil for an ordinary table.
func recordOf(table *tableLayout) *record {
	if unsafe.SliceData(table.array) != &table.Metatable {
		return nil
	}
	return (*record)(unsafe.Pointer(table))
}

func (r *record) at(key symbol) *recentNumber {
	return &r.recent[key.place%recentCount]
}

// forget drops whatever is remembered in a name's place.
func (r *record) forget(name string) {
	r.recent[recentPlace(name)] = recentNumber{}
}
