package bind

import (
	"cmp"
	"iter"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/convert"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
)

// About what a table spends, in bytes, on an item of its list and on a key of any other kind.
const (
	listItemBytes   = 16
	keyedEntryBytes = 128
)

func (b *Bindings) bindTableHelpers() {
	b.function("table.map", mapList)
	b.function("table.filter", filterList)
	b.function("table.reverse", reverseList)
	b.function("table.find", findInList)
	b.function("table.indexOf", indexInList)
	b.function("table.count", countEntries)
	b.function("table.sum", sumList)
	b.function("table.keys", sortedKeys)
	b.function("table.copy", copyTable)
	b.function("table.extend", extendList)
}

func (c call) luaTable(place int) *lua.LTable {
	return argumentAs[*lua.LTable](c, place, "a table")
}

// listItems yields the items that a list argument had when it was called, from 1, and can be interrupted.
func (c call) listItems(place int) iter.Seq2[int, lua.LValue] {
	list := c.luaTable(place)
	length := vm.RawLength(list)
	return func(yield func(int, lua.LValue) bool) {
		for index := 1; index <= length; index++ {
			c.bindings.State.Poll(c.thread)
			if !yield(index, vm.RawGet(list, lua.LNumber(index))) {
				return
			}
		}
	}
}

// tableEntries yields every entry of the first argument, and can be interrupted.
func (c call) tableEntries() iter.Seq2[lua.LValue, lua.LValue] {
	table := c.luaTable(0)
	return func(yield func(key, held lua.LValue) bool) {
		for key, held := range convert.Pairs(table) {
			c.bindings.State.Poll(c.thread)
			if !yield(key, held) {
				return
			}
		}
	}
}

// visitItem returns the first result of a callback for one item.
func (c call) visitItem(function *lua.LFunction, item lua.LValue, index int) lua.LValue {
	c.thread.Push(function)
	c.thread.Push(item)
	c.thread.Push(lua.LNumber(index))
	c.thread.Call(2, 1)
	result := c.thread.Get(-1)
	c.thread.Pop(1)
	return result
}

func (c call) reservedList(length int) *lua.LTable {
	c.bindings.State.Reserve(c.thread, length*listItemBytes)
	return c.bindings.State.NewTable(length, 0)
}

func mapList(call call) int {
	mapped := call.reservedList(vm.RawLength(call.luaTable(0)))
	function := call.callback(1)
	for index, item := range call.listItems(0) {
		vm.RawSet(mapped, lua.LNumber(index), call.visitItem(function, item, index))
	}
	return call.result(mapped)
}

func filterList(call call) int {
	call.bindings.State.Reserve(call.thread, vm.RawLength(call.luaTable(0))*listItemBytes)
	function := call.callback(1)
	kept := call.reservedList(0)
	for index, item := range call.listItems(0) {
		if lua.LVAsBool(call.visitItem(function, item, index)) {
			kept.Append(item)
		}
	}
	return call.result(kept)
}

func reverseList(call call) int {
	list := call.luaTable(0)
	length := vm.RawLength(list)
	reversed := call.reservedList(length)
	for index := range call.listItems(0) {
		vm.RawSet(reversed, lua.LNumber(index), vm.RawGet(list, lua.LNumber(length+1-index)))
	}
	return call.result(reversed)
}

func findInList(call call) int {
	items := call.listItems(0)
	function := argumentAs[*lua.LFunction](call, 1, "a function; table.indexOf looks for a value")
	for index, item := range items {
		if lua.LVAsBool(call.visitItem(function, item, index)) {
			return call.result(item) + call.result(lua.LNumber(index))
		}
	}
	return call.result(lua.LNil) + call.result(lua.LNil)
}

func indexInList(call call) int {
	sought := call.argument(1)
	for index, item := range call.listItems(0) {
		if call.thread.Equal(item, sought) {
			return call.result(lua.LNumber(index))
		}
	}
	return call.result(lua.LNil)
}

func countEntries(call call) int {
	count := 0
	if !call.given(1) {
		for range call.tableEntries() {
			count++
		}
		return call.result(lua.LNumber(count))
	}
	function := call.callback(1)
	for index, item := range call.listItems(0) {
		if lua.LVAsBool(call.visitItem(function, item, index)) {
			count++
		}
	}
	return call.result(lua.LNumber(count))
}

func sumList(call call) int {
	var function *lua.LFunction
	if call.given(1) {
		function = call.callback(1)
	}
	var sum lua.LNumber
	for index, item := range call.listItems(0) {
		if function != nil {
			item = call.visitItem(function, item, index)
		}
		number, _ := item.(lua.LNumber)
		sum += number
	}
	return call.result(sum)
}

func sortedKeys(call call) int {
	count := 0
	for range call.tableEntries() {
		count++
	}
	call.bindings.State.Reserve(call.thread, 2*count*listItemBytes)
	keys := make([]lua.LValue, 0, count)
	for key := range call.tableEntries() {
		if key.Type() == lua.LTNumber || key.Type() == lua.LTString {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, func(left, right lua.LValue) int {
		call.bindings.State.Poll(call.thread)
		leftNumber, _ := left.(lua.LNumber)
		rightNumber, _ := right.(lua.LNumber)
		leftText, _ := left.(lua.LString)
		rightText, _ := right.(lua.LString)
		// LTNumber is below LTString.
		return cmp.Or(cmp.Compare(left.Type(), right.Type()), cmp.Compare(leftNumber, rightNumber), cmp.Compare(leftText, rightText))
	})
	sorted := call.reservedList(len(keys))
	for _, key := range keys {
		sorted.Append(key)
	}
	return call.result(sorted)
}

func copyTable(call call) int {
	length := vm.RawLength(call.luaTable(0))
	keyed := -length
	for range call.tableEntries() {
		keyed++
	}
	call.bindings.State.Reserve(call.thread, length*listItemBytes+max(keyed, 0)*keyedEntryBytes)
	copied := call.bindings.State.NewTable(length, keyed)
	for key, held := range call.tableEntries() {
		vm.RawSet(copied, key, held)
	}
	return call.result(copied)
}

func extendList(call call) int {
	into := call.luaTable(0)
	length := vm.RawLength(into)
	// A list that grows takes up to twice the room of what is added.
	call.bindings.State.Reserve(call.thread, 2*vm.RawLength(call.luaTable(1))*listItemBytes)
	for index, item := range call.listItems(1) {
		vm.RawSet(into, lua.LNumber(length+index), item)
	}
	return call.result(into)
}
