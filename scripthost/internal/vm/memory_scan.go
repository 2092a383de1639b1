package vm

import (
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// A census finds its way through stacks, closures and the scheduler's records by
// reflection, so that a field which is added to one of them is counted unasked.

// plan is what a census knows of a Go type.
type plan struct {
	// avoided says that pointers to the type are not followed.
	avoided bool
	// fields are those of a struct that may lead somewhere.
	fields []int
}

// Enter has the census follow pointers to the types of that type's package. Other
// pointers lead to the engine, which no script keeps, and are left alone.
func (c *Census) Enter(sample reflect.Type) {
	c.packages[sample.PkgPath()] = true
}

// Avoid has the census leave pointers to those types alone, whatever their package.
func (c *Census) Avoid(types ...reflect.Type) {
	for _, avoided := range types {
		known := c.plan(avoided)
		known.avoided = true
		c.plans[avoided] = known
	}
}

func (c *Census) plan(shape reflect.Type) plan {
	known, found := c.plans[shape]
	if found {
		return known
	}
	if shape.Kind() == reflect.Struct {
		for index := range shape.NumField() {
			if mayLead(shape.Field(index).Type) {
				known.fields = append(known.fields, index)
			}
		}
	}
	c.plans[shape] = known
	return known
}

func mayLead(shape reflect.Type) bool {
	switch shape.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.Struct, reflect.String:
		return true
	case reflect.Array:
		return mayLead(shape.Elem())
	default:
		return false
	}
}

// scan counts what a Go value refers to. It recurses only as deep as types nest.
func (c *Census) scan(held reflect.Value) {
	switch held.Kind() {
	case reflect.Interface:
		if held.Type() == reflect.TypeFor[lua.LValue]() && held.CanAddr() {
			c.value(*(*lua.LValue)(held.Addr().UnsafePointer()))
		} else if !held.IsNil() {
			c.boxed(held.Elem())
		}
	case reflect.Pointer:
		c.pointer(held)
	case reflect.String:
		c.text(held.String())
	case reflect.Struct:
		for _, index := range c.plan(held.Type()).fields {
			c.scan(held.Field(index))
		}
	case reflect.Slice:
		c.charge(c.now, held.Cap()*int(held.Type().Elem().Size()))
		c.elements(held)
	case reflect.Array:
		c.elements(held)
	case reflect.Map:
		c.charge(c.now, held.Len()*mapEntryBytes)
		for entry := held.MapRange(); entry.Next(); {
			c.scan(entry.Key())
			c.scan(entry.Value())
		}
	default:
	}
}

// boxed counts what an interface holds.
func (c *Census) boxed(held reflect.Value) {
	if held.Kind() == reflect.Struct {
		c.charge(c.now, int(held.Type().Size()))
	}
	c.scan(held)
}

func (c *Census) elements(list reflect.Value) {
	if list.Type() == reflect.TypeFor[[]lua.LValue]() {
		for _, held := range unsafe.Slice((*lua.LValue)(list.UnsafePointer()), list.Len()) {
			c.value(held)
		}
	} else if mayLead(list.Type().Elem()) {
		for index := range list.Len() {
			c.scan(list.Index(index))
		}
	}
}

func (c *Census) pointer(held reflect.Value) {
	if held.IsNil() {
		return
	}
	switch target := held.Type().Elem(); target {
	case reflect.TypeFor[lua.LTable]():
		c.meet(held.UnsafePointer(), nil, c.now.keeper)
	case reflect.TypeFor[lua.LFunction]():
		c.function((*lua.LFunction)(held.UnsafePointer()))
	default:
		if c.packages[target.PkgPath()] && !c.plan(target).avoided {
			c.meet(held.UnsafePointer(), target, c.now.keeper)
		}
	}
}
