package projectform_test

import (
	"testing"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/projectform"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

func FuzzATypedValueIsShownAsTextThatMeansTheSame(f *testing.F) {
	for _, typed := range []string{"1.5", `"12"`, "[1, 2, 3]", `{a = true, "b c" = ["d"]}`, "1\nname = 2", "plain words"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if !utf8.ValidString(typed) {
			return // No text field gives it.
		}
		shown := projectform.Format(decl.Data(), projectform.Parse(decl.Data(), typed))
		if again := projectform.Format(decl.Data(), projectform.Parse(decl.Data(), shown)); again != shown {
			t.Errorf("%q is shown as %q, and that as %q", typed, shown, again)
		}
	})
}
