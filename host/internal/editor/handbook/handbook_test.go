package handbook

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/host/internal/reference"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

func typewriter(_ Face, text string) (width, height float32) {
	return 8 * float32(utf8.RuneCountInString(text)), 16
}

func newBook() *Book {
	declared := reference.New(nil)
	declared.Add("wind", "The wind.", []decl.Function{{Name: "wind.gust", Doc: "Blows <b>hard</b> at [a](b).", Example: "wind.gust(zephyr)"}})
	return New(declared)
}

func TestEveryPageOfTheGuideIsThereAndFitsItsWidth(t *testing.T) {
	book := newBook()
	files, _ := filepath.Glob("../../../../docs/*.md")
	for _, file := range append(files, "shortcuts.md") {
		if _, found := book.Follow(0, filepath.Base(file)); !found {
			t.Errorf("%s is missing", file)
		}
	}
	const width = 600
	for _, page := range book.Pages {
		for _, piece := range page.Layout(width, typewriter).Pieces {
			if wide, _ := typewriter(piece.Face, strings.TrimRight(piece.Text, " ")); piece.X+wide > width+1 && wide > 0 {
				t.Errorf("%s: %q runs to %v", page.File, piece.Text, piece.X+wide)
			}
		}
	}
}

func TestSearchFindsTheReferenceTheGuideAndTheShortcuts(t *testing.T) {
	book := newBook()
	for query, want := range map[string]string{
		"LOOKAT": "node:lookAt(", "zephyr": "wind.gust(", "<b>hard</b> [a](b)": "wind.gust(", "consent": "Consent", "ctrl+shift+k outdent": "Code shortcuts",
	} {
		if hits := book.Search(query); len(hits) == 0 || !strings.HasPrefix(hits[0].Title, want) {
			t.Errorf("%q finds %v", query, hits)
		}
	}
	if hits := slices.Concat(book.Search("zephyr consent"), book.Search("ephyr"), book.Search(" ")); len(hits) > 0 {
		t.Errorf("found %v", hits)
	}
}

func TestLinksLeadToHeadings(t *testing.T) {
	book := newBook()
	index, _ := book.Follow(0, "reference/")
	spot, found := book.Follow(index.Page, "../swapping.md#consent")
	if !found || book.Pages[spot.Page].blocks[spot.Block].text() != "Consent" {
		t.Errorf("got %v", spot)
	}
	if _, found := book.Follow(0, "https://example.com/lua.md"); found {
		t.Error("a web address is in the book")
	}
}

func TestMarkdownIsSetAsListsTablesAndCode(t *testing.T) {
	page := Page{blocks: parse([]byte("# T\n\n- one\n  [two](a.md)\n\n| A | B |\n|---|---|\n| `x\\|y` | z |\n\n```lua\nlocal a\n```\n"))}
	sheet := page.Layout(600, typewriter)
	var texts []string
	for _, piece := range sheet.Pieces {
		texts = append(texts, piece.Text)
	}
	if got := strings.Join(texts, "/"); got != "T/•/one /two/A/B/x|y/z/local/ a" {
		t.Fatalf("got %s", got)
	}
	if pieces := sheet.Pieces; pieces[3].Link != "a.md" || pieces[5].X != pieces[7].X || pieces[6].Face != Mono || sheet.Boxes[2].Code != "local a\n" {
		t.Errorf("got %+v", sheet)
	}
}
