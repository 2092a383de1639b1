package stdlib

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// sorter is a merge sort. It is stable, and whatever the comparison answers it
// ends after n log n of them with the same items.
type sorter struct {
	call
	// comparator is nil for the < operator.
	comparator  lua.LValue
	spare       []lua.LValue
	comparisons int
}

// tableSort works on a copy, so an error or an interruption while comparing leaves the list as it was.
func tableSort(c call) int {
	list := c.list(1)
	length := c.length(list)
	if length < 2 {
		return 0
	}
	c.require(length < math.MaxInt32, 1, "array too big")
	sorting := sorter{call: c}
	if !c.omitted(2) {
		if sorting.comparator = c.thread.Get(2); sorting.comparator.Type() != lua.LTFunction {
			c.refuseType(2, "function")
		}
	}
	c.reserve(length+length/2, valueBytes)
	items := make([]lua.LValue, length+length/2)
	items, sorting.spare = items[:length], items[length:]
	for place := range items {
		c.tick(place)
		items[place] = c.item(list, place+1)
	}
	sorting.sort(items)
	for place, held := range items {
		c.setItem(list, place+1, held)
	}
	return 0
}

func (s *sorter) sort(items []lua.LValue) {
	if len(items) < 2 {
		return
	}
	middle := len(items) / 2
	s.sort(items[:middle])
	s.sort(items[middle:])
	if len(items) > 8 && !s.before(items[middle], items[middle-1]) {
		return
	}
	left, right := s.spare[:copy(s.spare, items[:middle])], items[middle:]
	for ; len(left) > 0 && len(right) > 0; items = items[1:] {
		if s.before(right[0], left[0]) {
			items[0], right = right[0], right[1:]
		} else {
			items[0], left = left[0], left[1:]
		}
	}
	copy(items, left)
}

func (s *sorter) before(first, second lua.LValue) bool {
	s.comparisons++
	s.tick(s.comparisons)
	if s.comparator == nil {
		return s.less(first, second)
	}
	return lua.LVAsBool(s.callBack(s.comparator, first, second))
}
