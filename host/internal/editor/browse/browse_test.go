package browse

import (
	"slices"
	"testing"
	"testing/fstest"
)

func newBrowser(folder string) *Browser {
	tree := fstest.MapFS{}
	for _, name := range []string{"scenes/Two.scene.json", "scenes/main.scene.json", "scenes/notes.txt", "scenes/.old.scene.json", "scenes/zoo/a.scene.json"} {
		tree[name] = &fstest.MapFile{}
	}
	browser := &Browser{Tree: tree, Suffixes: []string{".scene.json"}}
	browser.Start(folder)
	return browser
}

func TestNearestFolderIsListedWithFoldersFirst(t *testing.T) {
	got := newBrowser("scenes/gone/too")
	if want := []Entry{{"zoo", true}, {"main.scene.json", false}, {"Two.scene.json", false}}; got.Folder != "scenes" || !slices.Equal(got.Entries, want) {
		t.Errorf("got %v in %s", got.Entries, got.Folder)
	}
}

func TestTypedNamesAreResolved(t *testing.T) {
	for _, test := range []struct {
		typed, file string
		fresh       bool
		outcome     Outcome
	}{
		{typed: " main ", file: "scenes/main.scene.json", outcome: Existing},
		{typed: "/scenes/zoo/a.scene.json", file: "scenes/zoo/a.scene.json", outcome: Existing},
		{typed: "..", file: ".", outcome: Entered},
		{typed: "cave/deep", fresh: true, file: "scenes/cave/deep.scene.json", outcome: Fresh},
		{typed: "cave/", fresh: true},
		{typed: "cave"},
		{typed: "../../out", fresh: true},
		{typed: "", fresh: true},
	} {
		browser := newBrowser("scenes")
		browser.New = test.fresh
		if file, outcome, err := browser.Pick(test.typed); file != test.file || outcome != test.outcome || (err != nil) != (test.file == "") {
			t.Errorf("%q: got %q, %v, %v", test.typed, file, outcome, err)
		}
	}
}
