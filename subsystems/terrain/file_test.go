package terrain

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func sculpted(t *testing.T) (*Field, []byte) {
	t.Helper()
	field := New(lands()["hills"], strata())
	roughen(t, field, 18, func(Result) {})
	edit(t, field, Lower, geom.V(-60, -10, 0), 30)
	file, err := field.Save()
	if err != nil {
		t.Fatal(err)
	}
	return field, file
}

func TestLoadingRestoresTheSculptingExactly(t *testing.T) {
	original, file := sculpted(t)
	field := New(original.Land(), strata())
	edit(t, field, Lower, geom.V(100, 0, 100), 9)
	if land, err := field.Load(file); err != nil || land != original.Land() {
		t.Fatalf("loaded %+v, %v", land, err)
	}
	original.bricks.forgetChanges()
	if again, _ := field.Save(); !reflect.DeepEqual(field.bricks.byKey, original.bricks.byKey) || !bytes.Equal(again, file) {
		t.Error("the bricks differ")
	}
}

func TestABadFileIsRefusedAndChangesNothing(t *testing.T) {
	field, file := sculpted(t)
	changed := func(index int) []byte {
		spoiled := bytes.Clone(file)
		spoiled[index] ^= 2
		return spoiled
	}
	for name, bad := range map[string]struct {
		file []byte
		want string
	}{
		"empty":    {nil, "not a terrain's"},
		"newer":    {changed(len(magic)), "format 3"},
		"cut":      {file[:len(file)/2], "damaged"},
		"flipped":  {changed(len(file) / 2), "damaged"},
		"checksum": {changed(len(file) - 6), "damaged"},
	} {
		if _, err := field.Load(bad.file); err == nil || !strings.Contains(err.Error(), bad.want) {
			t.Errorf("%s: got %v, want %q", name, err, bad.want)
		}
	}
	if again, _ := field.Save(); !bytes.Equal(again, file) {
		t.Error("the field changed")
	}
}
