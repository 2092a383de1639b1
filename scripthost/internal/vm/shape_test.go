package vm

import (
	"reflect"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestTheLayoutIsThatOfATable(t *testing.T) {
	ours, theirs := reflect.TypeFor[tableLayout](), reflect.TypeFor[lua.LTable]()
	if ours.Size() != theirs.Size() {
		t.Fatalf("the layout has %d bytes and a table %d", ours.Size(), theirs.Size())
	}
	for field := range ours.Fields() {
		if other, _ := theirs.FieldByName(field.Name); other.Type != field.Type || other.Offset != field.Offset {
			t.Errorf("%s is %v at %d in a table, not %v at %d", field.Name, other.Type, other.Offset, field.Type, field.Offset)
		}
	}
}

func TestTablesOfOneShapeChangeApart(t *testing.T) {
	state := newState()
	shape := NewShape([]string{"c", "a", "b"})
	for _, name := range []string{"one", "two"} {
		state.Share(name, shape.NewTable([]lua.LValue{lua.LNumber(1), lua.LNumber(2), lua.LNumber(3)}))
	}
	_, failure := run(state, `
		local function spell(fields)
			local text = ""
			for key, held in pairs(fields) do text = text .. key .. held end
			return text
		end
		one.d = 4 one.a = nil two.e = 5 two.d = 6
		assert(spell(one) == "c1b3d4" and spell(two) == "c1a2b3e5d6", spell(one) .. " " .. spell(two))`)
	if failure != nil {
		t.Error(failure)
	}
}
