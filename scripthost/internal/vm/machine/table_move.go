package machine

import lua "github.com/yuin/gopher-lua"

// MoveItems copies count items within a table's list, without metamethods. It
// does nothing, and reports false, unless both ranges lie inside that list.
func MoveItems(table *lua.LTable, from, to, count int) bool {
	layout := layoutOf(table)
	if count < 0 || min(from, to) < 1 || max(from, to)-1 > len(layout.array)-count {
		return false
	}
	copy(layout.array[to-1:], layout.array[from-1:][:count])
	layout.trim()
	return true
}
