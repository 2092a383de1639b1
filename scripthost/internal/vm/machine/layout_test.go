package machine

import (
	"reflect"
	"sync/atomic"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestEachLayoutIsThatOfItsOriginal(t *testing.T) {
	m := New(nil, new(atomic.Uint32), new(atomic.Uint32))
	inside := func(state *lua.LState, name string) reflect.Value {
		return reflect.ValueOf(state).Elem().FieldByName(name)
	}
	for ours, theirs := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[stateLayout]():    reflect.TypeFor[lua.LState](),
		reflect.TypeFor[tableLayout]():    reflect.TypeFor[lua.LTable](),
		reflect.TypeFor[upvalueLayout]():  reflect.TypeFor[lua.Upvalue](),
		reflect.TypeFor[registryLayout](): inside(m.Main(), "reg").Type().Elem(),
		reflect.TypeFor[callLayout]():     inside(m.Main(), "currentFrame").Type().Elem(),
		reflect.TypeFor[fixedLayout]():    inside(m.Main(), "stack").Elem().Type().Elem(),
		reflect.TypeFor[growingLayout]():  inside(m.NewCoroutine(m.Builtins.Next), "stack").Elem().Type().Elem(),
	} {
		for field := range ours.Fields() {
			other := theirs.Field(field.Index[0])
			named := field.Name == "_" || field.Name == other.Name
			if !named || other.Offset != field.Offset || other.Type.Size() != field.Type.Size() {
				t.Errorf("%v has %s at %d, where %v has %s at %d", ours, field.Name, field.Offset, theirs, other.Name, other.Offset)
			}
		}
	}
	if ours, theirs := reflect.TypeFor[callLayout]().Size(), inside(m.Main(), "currentFrame").Type().Elem().Size(); ours != theirs {
		t.Errorf("a call has %d bytes, and its layout %d", theirs, ours)
	}
}
