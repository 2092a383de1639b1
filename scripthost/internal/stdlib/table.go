package stdlib

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

func tableFunctions() functions {
	return functions{
		"concat": tableConcat, "insert": tableInsert, "move": tableMove, "pack": tablePack,
		"remove": tableRemove, "sort": tableSort, "unpack": tableUnpack,
	}
}

// list accepts a table, or a shared library, which passes for one and refuses writes itself.
func (c call) list(argument int) lua.LValue {
	held := c.thread.Get(argument)
	if _, ok := held.(*lua.LTable); !ok && vm.TypeName(held) != "table" {
		c.refuseType(argument, "table")
	}
	return held
}

// copyItems copies count items in the order that is safe when the two ranges overlap.
func (c call) copyItems(source lua.LValue, from, count int, target lua.LValue, to int) {
	if table := plainTable(source); table != nil && source == target && machine.MoveItems(table, from, to, count) {
		return
	}
	backwards := source == target && to > from && to-from < count
	for step := range count {
		c.tick(step)
		offset := step
		if backwards {
			offset = count - 1 - step
		}
		c.setItem(target, to+offset, c.item(source, from+offset))
	}
}

func tableInsert(c call) int {
	list := c.list(1)
	end := c.length(list) + 1
	switch c.thread.GetTop() {
	case 2:
		c.setItem(list, end, c.thread.Get(2))
	case 3:
		position := c.integer(2)
		c.require(position >= 1 && position <= end, 2, "position out of bounds")
		if position < end {
			// The last item goes first, so that the rest move inside the list.
			c.setItem(list, end, c.item(list, end-1))
			c.copyItems(list, position, end-1-position, list, position+1)
		}
		c.setItem(list, position, c.thread.Get(3))
	default:
		c.raise("wrong number of arguments to 'insert'")
	}
	return 0
}

func tableRemove(c call) int {
	list := c.list(1)
	length := c.length(list)
	position := c.optionalInteger(2, length)
	c.require(position == length || position >= 1 && position <= length+1, 2, "position out of bounds")
	removed := c.item(list, position)
	c.copyItems(list, position+1, length-position, list, position)
	c.setItem(list, max(position, length), lua.LNil)
	return c.results(removed)
}

func tableMove(c call) int {
	first, last, to := c.integer(2), c.integer(3), c.integer(4)
	source := c.list(1)
	target := source
	if !c.omitted(5) {
		target = c.list(5)
	}
	if last >= first {
		count := last - first + 1
		c.require(count > 0, 3, "too many elements to move")
		c.require(to <= math.MaxInt-count+1, 4, "destination wrap around")
		c.copyItems(source, first, count, target, to)
	}
	return c.results(target)
}

func tableConcat(c call) int {
	list := c.list(1)
	length := c.length(list)
	separator := c.optionalText(2, "")
	first, last := c.optionalInteger(3, 1), c.optionalInteger(4, length)
	result := buffer{owner: c}
	for index := first; index <= last; index++ {
		c.tick(index)
		held := c.item(list, index)
		text, ok := toText(held)
		if !ok {
			c.raise("invalid value (%s) at index %d in table for 'concat'", vm.TypeName(held), index)
		}
		result.add(text)
		if index < last {
			result.add(separator)
		}
	}
	return c.results(result.value())
}

func tablePack(c call) int {
	count := c.thread.GetTop()
	c.reserve(count, valueBytes)
	var few [16]lua.LValue
	items := slices.Grow(few[:0], count)
	for argument := 1; argument <= count; argument++ {
		items = append(items, c.thread.Get(argument))
	}
	table := machine.NewTable(count)
	machine.RawSetList(table, 0, items)
	machine.RawSet(table, lua.LString("n"), c.integerValue(count))
	return c.results(table)
}

func tableUnpack(c call) int {
	list := c.list(1)
	first := c.optionalInteger(2, 1)
	var last int
	if c.omitted(3) {
		last = c.length(list)
	} else {
		last = c.integer(3)
	}
	if first > last {
		return 0
	}
	c.reserveResults(first, last, "too many results to unpack")
	for index := first; index <= last; index++ {
		c.tick(index)
		c.thread.Push(c.item(list, index))
	}
	return last - first + 1
}
