// Package object lets a Go struct be a Lua value, with fields, methods and
// operators that its [Class] defines. A struct value is one allocation and is
// equal by value, also as a table key; a pointer is equal by identity.
//
// gopher-lua keeps one metatable for all values of a Go type that it does not
// know. [Install] makes that metatable pass each event on to the value's class.
package object

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// Value is a struct that embeds a [Header].
type Value interface {
	lua.LValue
	Class() *Class
}

// Header makes the struct that embeds it a Lua value. That struct must be comparable.
type Header struct {
	class *Class
}

// Class returns the value's class.
func (h Header) Class() *Class { return h.class }

// Type is what the virtual machine takes the value for.
func (Header) Type() lua.LValueType { return lua.LTUserData }

// TypeName is what Lua's type function says.
func (h Header) TypeName() string { return h.class.typeName }

// String is what tostring says, unless the struct has its own.
func (h Header) String() string { return h.class.Name }

// Getter lets the virtual machine read a member without a metamethod. It is nil for a name that the class lacks.
func (h Header) Getter(name string) (machine.Getter, machine.NumberGetter) {
	if member := h.class.lookUp(name); member != nil {
		return member.getter, member.GetNumber
	}
	return nil, nil
}

// Setter is likewise for assignment, and nil also for a member that is read-only.
func (h Header) Setter(name string) (machine.Setter, machine.NumberSetter) {
	if member := h.class.lookUp(name); member != nil {
		return member.setter, member.SetNumber
	}
	return nil, nil
}

// Member is a field or a method.
type Member struct {
	Get func(thread *lua.LState, self Value) lua.LValue
	// Set is nil for a member that cannot be assigned.
	Set func(thread *lua.LState, self Value, to lua.LValue)
	// Method is the function that Get returns, if the member is a method.
	Method *lua.LFunction
	// GetNumber and SetNumber are optional short cuts. They are given values of any class, and must decline the others'.
	GetNumber machine.NumberGetter
	SetNumber machine.NumberSetter

	name   string
	getter machine.Getter
	setter machine.Setter
}

// Operator names a metamethod that a class may have.
type Operator uint8

// The operators.
const (
	Add Operator = iota
	Subtract
	Multiply
	Divide
	Negate
	Equal
	operatorCount
)

// Operation computes an operator. Either operand may be the class's value, and
// Negate has only the left. It returns Go's nil for operands that it does not take.
type Operation func(left, right lua.LValue) lua.LValue

// Class is the behaviour of one kind of value.
type Class struct {
	Name       string
	Operations [operatorCount]Operation

	typeName string
	members  map[string]*Member
	// recent holds the members last found, by a hash far cheaper than the map's.
	recent [256]*Member
}

// NewClass returns a class with no members. Messages call its values name, and
// Lua's type function calls them typeName.
func NewClass(name, typeName string) *Class {
	return &Class{Name: name, typeName: typeName, members: map[string]*Member{}}
}

// Header returns the header for a value of the class.
func (c *Class) Header() Header {
	return Header{c}
}

// Define adds a member.
func (c *Class) Define(name string, member Member) {
	member.name = name
	member.getter = func(thread *lua.LState, held lua.LValue) lua.LValue {
		if self, ok := held.(Value); ok && self.Class() == c {
			return member.Get(thread, self)
		}
		return nil
	}
	if member.Set != nil {
		member.setter = func(thread *lua.LState, held, to lua.LValue) bool {
			self, ok := held.(Value)
			if !ok || self.Class() != c {
				return false
			}
			member.Set(thread, self, to)
			return true
		}
	}
	c.members[name] = &member
}

// Member returns the member with that name, or nil. It never changes once defined, so it can be cached.
func (c *Class) Member(name string) *Member {
	return c.members[name]
}

// Names returns the names of the members, in order.
func (c *Class) Names() []string {
	return slices.Sorted(maps.Keys(c.members))
}

// Get is self[name]. It raises on a name that the class lacks.
func Get(thread *lua.LState, self Value, name string) lua.LValue {
	return self.Class().find(thread, name).Get(thread, self)
}

// Set is self[name] = to. It raises unless that is a field that can be assigned.
func Set(thread *lua.LState, self Value, name string, to lua.LValue) {
	member := self.Class().find(thread, name)
	if member.Set == nil {
		vm.Raise(thread, "`%s.%s` is read-only", self.Class().Name, name)
		return
	}
	member.Set(thread, self, to)
}

func (c *Class) find(thread *lua.LState, name string) *Member {
	member := c.lookUp(name)
	if member == nil {
		vm.Raise(thread, "a %s has no field `%.60s`%s", c.Name, name, decl.DidYouMean(name, c.Names()))
	}
	return member
}

func (c *Class) lookUp(name string) *Member {
	var hash uint8
	if name != "" {
		hash = name[0]*31 + name[len(name)-1]*7 + uint8(len(name))
	}
	if member := c.recent[hash]; member != nil && member.name == name {
		return member
	}
	c.recent[hash] = c.members[name]
	return c.recent[hash]
}
