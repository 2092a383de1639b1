package machine

import (
	"maps"
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Tables are gopher-lua's, kept to two more rules. The array has no nil at its
// end, so its length is a border. An integer key more than one past that end
// is in the hash part, where gopher-lua's own RawGet does not look for it.

// sparseArray is the length from which a mostly empty array is moved to the hash part.
const sparseArray = 64

// tableLayout is lua.LTable with its fields in reach.
type tableLayout struct {
	Metatable lua.LValue
	array     []lua.LValue
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue
	k2i       map[lua.LValue]int
}

func layoutOf(table *lua.LTable) *tableLayout {
	return (*tableLayout)(unsafe.Pointer(table))
}

// NewTable returns an empty table with room for that many list items.
func NewTable(items int) *lua.LTable {
	table := &lua.LTable{Metatable: lua.LNil}
	if items > 0 {
		layoutOf(table).array = make([]lua.LValue, 0, items)
	}
	return table
}

// RawGet is table[key] without metamethods.
func RawGet(table *lua.LTable, key lua.LValue) lua.LValue {
	if number, ok := key.(lua.LNumber); ok {
		return RawGetNumber(table, float64(number))
	}
	return table.RawGetH(key)
}

// RawGetNumber is RawGet for a key that is a number.
func RawGetNumber(table *lua.LTable, key float64) lua.LValue {
	layout := layoutOf(table)
	if index := int(key); float64(index) == key && uint(index-1) < uint(len(layout.array)) {
		return layout.array[index-1]
	}
	if held := layout.dict[lua.LNumber(key)]; held != nil {
		return held
	}
	return lua.LNil
}

// RawSet is table[key] = held without metamethods. The key is neither nil nor NaN.
func RawSet(table *lua.LTable, key, held lua.LValue) {
	layout := layoutOf(table)
	switch typed := key.(type) {
	case lua.LNumber:
		RawSetNumber(table, float64(typed), held)
	case lua.LString:
		layout.setName(string(typed), key, held)
	default:
		layout.setHashed(key, held)
	}
}

// RawSetNumber is RawSet for a key that is a number.
func RawSetNumber(table *lua.LTable, key float64, held lua.LValue) {
	layout := layoutOf(table)
	index := int(key)
	switch {
	case float64(index) != key || uint(index-1) > uint(len(layout.array)):
		layout.setHashed(lua.LNumber(key+0), held)
	case index <= len(layout.array):
		layout.array[index-1] = held
		if index == len(layout.array) {
			layout.trim()
		}
	case !IsNil(held):
		layout.push(held)
	}
}

// RawSetList stores a constructor's items, the first of them under the key after+1.
func RawSetList(table *lua.LTable, after int, items []lua.LValue) {
	layout := layoutOf(table)
	if layout.dict != nil || len(layout.array) > after {
		for place, item := range items {
			RawSetNumber(table, float64(after+place+1), item)
		}
		return
	}
	for len(layout.array) < after {
		layout.array = append(layout.array, lua.LNil)
	}
	layout.array = append(layout.array, items...)
	layout.trim()
}

// RawLength is #table without metamethods.
func RawLength(table *lua.LTable) int {
	layout := layoutOf(table)
	layout.trim()
	return len(layout.array)
}

// Next returns the pair after a key: the list in order, and then the rest in
// the order of their first assignment. It starts from nil and ends with it. It
// reports false for a key that the table cannot have given.
func Next(table *lua.LTable, key lua.LValue) (next, held lua.LValue, known bool) {
	layout := layoutOf(table)
	item, place := 0, 0
	if !IsNil(key) {
		number, _ := key.(lua.LNumber)
		item = int(number)
		counts := item >= 1 && lua.LNumber(item) == number
		if !counts || item > len(layout.array) {
			last, hashed := layout.k2i[key]
			if !hashed && !counts {
				return lua.LNil, lua.LNil, false
			}
			item = len(layout.array)
			if hashed {
				place = last + 1
			}
		}
	}
	for ; item < len(layout.array); item++ {
		if held := layout.array[item]; !IsNil(held) {
			return lua.LNumber(item + 1), held, true
		}
	}
	for _, next := range layout.keys[place:] {
		if held := table.RawGetH(next); !IsNil(held) {
			return next, held, true
		}
	}
	return lua.LNil, lua.LNil, true
}

// IsNil reports whether a value is Lua's nil.
func IsNil(held lua.LValue) bool {
	_, isNil := held.(*lua.LNilType)
	return isNil
}

func (t *tableLayout) trim() {
	for last := len(t.array) - 1; last >= 0 && IsNil(t.array[last]); last-- {
		t.array = t.array[:last]
	}
}

// push appends to the array, and brings over the keys that then follow it.
func (t *tableLayout) push(held lua.LValue) {
	if length := len(t.array); length == cap(t.array) && length >= sparseArray && t.spill() {
		t.setHashed(lua.LNumber(length+1), held)
		return
	}
	t.array = append(t.array, held)
	for t.dict != nil {
		key := lua.LNumber(len(t.array))
		if place, ok := t.k2i[key]; ok {
			t.keys[place] = lua.LNil
			delete(t.k2i, key)
			delete(t.dict, key)
		}
		following := t.dict[key+1]
		if following == nil {
			return
		}
		t.array = append(t.array, following)
	}
}

// spill moves a mostly empty array, such as a queue leaves, to the hash part.
func (t *tableLayout) spill() bool {
	if !IsNil(t.array[0]) {
		return false
	}
	live := 0
	for _, held := range t.array {
		if !IsNil(held) {
			live++
		}
	}
	if live > len(t.array)/8 {
		return false
	}
	items := t.array
	t.array = nil
	for index, held := range items {
		if !IsNil(held) {
			t.setHashed(lua.LNumber(index+1), held)
		}
	}
	return true
}

func (t *tableLayout) setName(name string, key, held lua.LValue) {
	if IsNil(held) {
		held = nil
	}
	if globals := globalsOf(t); globals != nil {
		globals.recent.assigned(name, held)
	} else if record := recordOf(t); record != nil {
		record.forget(name)
	}
	if held == nil {
		delete(t.strdict, name)
		return
	}
	if t.strdict == nil {
		t.strdict = map[string]lua.LValue{}
	}
	count := len(t.strdict)
	t.strdict[name] = held
	if len(t.strdict) > count {
		t.record(key)
	}
}

func (t *tableLayout) setHashed(key, held lua.LValue) {
	if IsNil(held) {
		delete(t.dict, key)
		return
	}
	if t.dict == nil {
		t.dict = map[lua.LValue]lua.LValue{}
	}
	if t.array == nil {
		// Without an array, gopher-lua's Next starts again at every integer key.
		t.array = []lua.LValue{}
	}
	count := len(t.dict)
	t.dict[key] = held
	if len(t.dict) > count {
		t.record(key)
	}
}

// record gives a new key its place in the order. Lua allows no new key during
// a traversal, so this is also the moment to forget the keys that have gone.
func (t *tableLayout) record(key lua.LValue) {
	if _, known := t.k2i[key]; known {
		return
	}
	if t.k2i == nil {
		t.k2i = map[lua.LValue]int{}
	}
	if live := len(t.dict) + len(t.strdict); len(t.keys) > 2*live+8 {
		table := (*lua.LTable)(unsafe.Pointer(t))
		keys := t.keys
		t.keys = make([]lua.LValue, 0, 2*live)
		t.k2i = make(map[lua.LValue]int, live)
		for _, kept := range keys {
			if !IsNil(table.RawGetH(kept)) {
				t.k2i[kept] = len(t.keys)
				t.keys = append(t.keys, kept)
			}
		}
	}
	t.k2i[key] = len(t.keys)
	t.keys = append(t.keys, key)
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

// NewTable returns an ordinary table with one value for each name, or with none if values is empty.
func (s *Shape) NewTable(values []lua.LValue) *lua.LTable {
	table := NewTable(0)
	layout := layoutOf(table)
	// A table only ever appends to these keys, so a clipped slice can be shared.
	layout.keys = slices.Clip(s.keys)
	layout.k2i = maps.Clone(s.places)
	layout.strdict = make(map[string]lua.LValue, len(s.Names))
	for place, held := range values {
		if !IsNil(held) {
			layout.strdict[s.Names[place]] = held
		}
	}
	return table
}
