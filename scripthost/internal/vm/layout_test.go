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
