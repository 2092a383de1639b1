package componentgen

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

func FuzzAnyStampGivesAFormThatIsRefusedOrGeneratesAgain(f *testing.F) {
	form := Spec{Name: "Ship", Fields: []Field{{"mass", decl.KindNumber, "", "1.5"}, {"ways", decl.KindList, decl.KindVector, "0, 1, 0 | 1 2 3"}}}
	sealed, err := seal("package main\n", &form)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sealed)
	f.Fuzz(func(t *testing.T, source string) {
		found, _ := unseal(source)
		if found.Spec == nil {
			return
		}
		if files, err := found.Spec.Preview(); err == nil {
			if _, intact := unseal(files[0].Source); !intact {
				t.Errorf("this does not pass for generated:\n%s", files[0].Source)
			}
		}
	})
}
