package machine

import (
	"unique"

	lua "github.com/yuin/gopher-lua"
)

const recentCount = 8

// symbol is a name that is compared by address, with its place among the recent names.
type symbol struct {
	name  unique.Handle[string]
	place uint8
}

func symbolOf(name string) symbol {
	return symbol{unique.Make(name), recentPlace(name)}
}

func recentPlace(name string) uint8 {
	if name == "" {
		return 0
	}
	return (name[0] + name[len(name)/2]*3 + name[len(name)-1]>>1 + uint8(len(name))) % recentCount
}

func spells(handle unique.Handle[string], name string) bool {
	return handle != unique.Handle[string]{} && handle.Value() == name
}

// recentName holds an unboxed value, which is Lua's nil for a name that the table lacks.
type recentName struct {
	name   unique.Handle[string]
	number float64
	held   lua.LValue
}

// recentNames is the names last looked up in a table. It follows the table in
// memory: with thousands of instances a map costs several cache misses a lookup.
type recentNames [recentCount]recentName

func (r *recentNames) at(key symbol) *recentName {
	return &r[key.place%recentCount]
}

func (r *recentNames) learn(table *tableLayout, key symbol) *recentName {
	recent := r.at(key)
	recent.name = key.name
	recent.number, recent.held = unbox(orNil(table.strdict[key.name.Value()]))
	return recent
}

// assigned keeps what is remembered true. Held is Go's nil for a name that has gone.
func (r *recentNames) assigned(name string, held lua.LValue) {
	if recent := &r[recentPlace(name)]; spells(recent.name, name) {
		recent.number, recent.held = unbox(orNil(held))
	}
}
