package stdlib

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

func baseFunctions() functions {
	return functions{
		"assert": assert, "rawequal": rawEqual, "rawget": rawGet, "rawlen": rawLength, "select": selectArguments,
		"tonumber": convertToNumber, "tostring": convertToString, "type": typeOf, "unpack": tableUnpack,
	}
}

func assert(c call) int {
	if lua.LVAsBool(c.value(1)) {
		return c.thread.GetTop()
	}
	if c.thread.GetTop() == 1 {
		c.thread.Push(lua.LString("assertion failed!"))
	}
	// It raises just as error does, given the message alone.
	c.thread.Remove(1)
	c.thread.SetTop(1)
	raise, _ := c.state.Shared("error").(*lua.LFunction)
	return raise.GFunction(c.thread)
}

// typeOf returns constants where it can, since they cost no allocation.
func typeOf(c call) int {
	switch held := c.value(1).(type) {
	case lua.LNumber:
		return c.results(lua.LString("number"))
	case lua.LString:
		return c.results(lua.LString("string"))
	case *lua.LTable:
		return c.results(lua.LString("table"))
	case *lua.LFunction:
		return c.results(lua.LString("function"))
	default:
		return c.results(lua.LString(vm.TypeName(held)))
	}
}

func convertToString(c call) int {
	return c.results(lua.LString(c.state.ToString(c.thread, c.value(1))))
}

func convertToNumber(c call) int {
	if c.omitted(2) {
		if number, ok := machine.ToNumber(c.value(1)); ok {
			return c.results(lua.LNumber(number))
		}
		return c.results(lua.LNil)
	}
	base := c.integer(2)
	text, ok := c.thread.Get(1).(lua.LString)
	if !ok {
		c.refuseType(1, "string")
	}
	c.require(base >= 2 && base <= 36, 2, "base out of range")
	return c.results(c.parseInBase(string(text), base))
}

// parseInBase wraps around at 64 bits, as Lua does.
func (c call) parseInBase(text string, base int) lua.LValue {
	digits, negative := strings.CutPrefix(strings.Trim(text, " \t\n\v\f\r"), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	if digits == "" {
		return lua.LNil
	}
	total := 0
	for place := range len(digits) {
		c.tick(place)
		digit := strings.IndexByte("0123456789abcdefghijklmnopqrstuvwxyz"[:base], lowerByte(digits[place]))
		if digit < 0 {
			return lua.LNil
		}
		total = total*base + digit
	}
	if negative {
		total = -total
	}
	return c.integerValue(total)
}

func selectArguments(c call) int {
	count := c.thread.GetTop() - 1
	if text, ok := c.thread.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return c.results(c.integerValue(count))
	}
	first := c.integer(1)
	if first < 0 {
		first += count + 1
	}
	c.require(first >= 1, 1, "index out of range")
	return max(0, count-first+1)
}

func rawEqual(c call) int {
	return c.results(lua.LBool(c.value(1) == c.value(2)))
}

func rawGet(c call) int {
	subject := c.thread.Get(1)
	if table, ok := subject.(*lua.LTable); ok {
		return c.results(vm.RawGet(table, c.value(2)))
	}
	if vm.TypeName(subject) != "table" {
		c.refuseType(1, "table")
	}
	// A shared library passes for a table, and what it indexes to is all that it holds.
	return c.results(c.field(subject, c.value(2)))
}

func rawLength(c call) int {
	switch subject := c.thread.Get(1).(type) {
	case *lua.LTable:
		return c.results(c.integerValue(vm.RawLength(subject)))
	case lua.LString:
		return c.results(c.integerValue(len(subject)))
	}
	if vm.TypeName(c.thread.Get(1)) != "table" {
		c.refuseType(1, "table or string")
	}
	return c.results(c.integerValue(0))
}
