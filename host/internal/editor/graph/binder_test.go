package graph_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// shelf is a project with two graphs, and a place for autosaves.
type shelf struct {
	*graph.Binder
	t         *testing.T
	files     *project.Project
	autosaves string
}

func newShelf(t *testing.T) *shelf {
	s, dir := &shelf{t: t, autosaves: t.TempDir()}, t.TempDir()
	const empty = `{"format": 1}`
	for name, text := range map[string]string{project.ConfigName: "name = 'x'\nentry_scene = 'main.json'", "main.json": "{}", "a.graph.json": empty, "b.graph.json": empty} {
		s.must(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	var err error
	s.files, err = project.Open(dir)
	s.must(err)
	t.Cleanup(func() { _ = s.files.Close() })
	s.Binder = graph.NewBinder(s.files, s.autosaves)
	return s
}

func (s *shelf) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *shelf) open(path string) *graph.Sheet {
	s.t.Helper()
	sheet, err := s.Open(path)
	s.must(err)
	return sheet
}

func (s *shelf) edit(sheet *graph.Sheet) {
	s.t.Helper()
	_, err := sheet.Add("onSpawn", [2]int{})
	s.must(err)
}

// expect takes the sheets' paths in any order, with a star after those that are unsaved.
func (s *shelf) expect(want ...string) {
	s.t.Helper()
	var got []string
	for _, sheet := range s.Sheets {
		if got = append(got, sheet.Path); sheet.Dirty() {
			got[len(got)-1] += "*"
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		s.t.Fatalf("got %q, want %q", got, want)
	}
}

func TestEachOpenGraphHasItsOwnFileAndHistory(t *testing.T) {
	s := newShelf(t)
	first, second := s.open("a.graph.json"), s.open("b.graph.json")
	s.edit(first)
	if s.open("./a.graph.json") != first || second.CanUndo() {
		t.Error("the sheets are mixed up")
	}
	if _, err := s.Open("gone.graph.json"); err == nil {
		t.Error("a missing file opened")
	}
	if err := s.SaveAs(first, "b.graph.json"); err == nil || !strings.Contains(err.Error(), "open in another tab") {
		t.Errorf("got %v", err)
	}
	s.expect("a.graph.json*", "b.graph.json")
	s.must(s.Drop(first))
	s.must(s.Drop(second))
	s.expect("")
	s.edit(s.Sheets[0])
	s.open("a.graph.json")
	s.expect("*", "a.graph.json")
}

func TestEveryUnsavedGraphOutlastsItsEditor(t *testing.T) {
	s := newShelf(t)
	for _, sheet := range []*graph.Sheet{s.open("a.graph.json"), s.open("b.graph.json"), s.New(), s.New()} {
		s.edit(sheet)
	}
	s.must(s.Autosave())
	s.must(s.Drop(s.Sheets[3]))
	s.must(s.Close())

	s.Binder = graph.NewBinder(s.files, s.autosaves)
	s.open("b.graph.json")
	for _, offer := range s.Offers() {
		_, err := s.Recover(offer)
		s.must(err)
	}
	s.expect("*", "*", "a.graph.json*", "b.graph.json")
	if len(s.Offers()) > 0 || s.Find("a.graph.json").Stale() {
		t.Error("an offer is left, or the recovered graph is at odds with its file")
	}
}
