package details

import (
	"fmt"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestEditingAnItemKeepsTheRestOfEachNodesList(t *testing.T) {
	one, two, nine := value.Number(1), value.Number(2), value.Number(9)
	lists := []value.Value{{}, value.List(two, one, two), value.List(one)}
	list := newProperty("Thing", decl.Field{Name: "list", Type: decl.ListOf(decl.Number()), Default: value.List(one, two)}, lists)
	list.update = func(next change) {
		for index := range lists {
			lists[index] = next(lists[index])
		}
	}
	second := list.item(1)
	if !second.mixed() || !second.shown().Equal(two) {
		t.Errorf("the second item shows %v", second.given)
	}
	second.set(nine)
	list.item(0).remove()
	if want := value.List(value.List(nine), value.List(nine, two), value.List()); !value.List(lists...).Equal(want) {
		t.Errorf("got %v", lists)
	}
}

func TestAPathFieldListsTheFilesThatItsDeclarationSpeaksOf(t *testing.T) {
	material := component.Mesh().Fields[3]
	if !slices.Equal(fileKinds(&material), []library.Kind{library.Material}) || !slices.Equal(keywords(&material), []string{"plain", "grid"}) {
		t.Errorf("got %v and %v", fileKinds(&material), keywords(&material))
	}
	if kinds := fileKinds(&decl.Field{Name: "look", Doc: "A PNG file."}); !slices.Equal(kinds, []library.Kind{library.Texture}) {
		t.Errorf("got %v", kinds)
	}
	if kinds := fileKinds(&decl.Field{Name: "notes", Doc: "Comes with a description."}); kinds != nil {
		t.Errorf("got %v", kinds)
	}
}

func TestANarrowFieldKeepsThreeSignificantDigits(t *testing.T) {
	for number, want := range map[float64]string{0.5: "0.5", -9.81: "-9.81", 0.004: "0.004", 2e-5: "2e-05", 12.54: "12.5", 1234.6: "1235", 0: "0"} {
		decimals := fittingDecimals(number, func(string) bool { return false })
		if got := fmt.Sprintf(numberFormat(number, decimals, ""), number); got != want {
			t.Errorf("%v shows as %s, want %s", number, got, want)
		}
	}
}

func TestUnitsCannotActAsAFormat(t *testing.T) {
	if got := numberFormat(1.25, 3, "%s##"); got != "%.2f %%s# #" {
		t.Errorf("got %q", got)
	}
}
