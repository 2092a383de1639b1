package model

import (
	"fmt"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

func (s shelf) library() (*Library, *[]string) {
	var reports []string
	library := NewLibrary(s.Project, func(err error) { reports = append(reports, err.Error()) })
	s.t.Cleanup(library.Close)
	return library, &reports
}

func TestAFileIsDecodedOnceAndShownWhenSettled(t *testing.T) {
	library, reports := newShelf(t).library()
	entry := library.Request(squarePath)
	surface, err := library.Surface("./" + squarePath)
	if err != nil || len(surface.Positions) != 4 || len(surface.Indices) != 6 || entry.Drawn() != nil {
		t.Errorf("before settling: %v, %v, drawn %v", surface, err, entry.Drawn())
	}
	if library.Settle(true); entry.Drawn() == nil || library.Request(`models\square.gltf`) != entry || len(*reports) > 0 {
		t.Errorf("after settling: drawn %v, reports %q", entry.Drawn(), *reports)
	}
}

func TestEachFaultIsReportedOnceInTheOrderAskedFor(t *testing.T) {
	library, reports := newShelf(t).library()
	for range 2 {
		library.Request("models/sqare.gltf")
		library.RequestTile("models/square.bin")
		library.Settle(true)
	}
	_, err := library.Surface("models/sqare.gltf")
	if got := *reports; err == nil || len(got) != 2 || !strings.Contains(got[0], "square.gltf") || !strings.Contains(got[1], "square.bin: it is neither") {
		t.Errorf("got %v and %q", err, got)
	}
}

func TestMadeUpNamesDoNotFillTheLibrary(t *testing.T) {
	library, reports := newShelf(t).library()
	for index := range maxEntries + 50 {
		library.Request(fmt.Sprint(index, ".glb"))
	}
	square := library.Request(squarePath)
	if library.Settle(true); len(library.entries) != maxEntries+1 || len(*reports) != maxEntries+1 || square.Drawn() == nil {
		t.Errorf("%d entries and %d reports, drawn %v", len(library.entries), len(*reports), square.Drawn())
	}
}

func TestATileHasOneSizeAndKeepsItsColor(t *testing.T) {
	library, _ := newShelf(t).library()
	entry := library.RequestTile("art/red paint.png")
	library.Settle(true)
	if tile := entry.Tile(); tile.Rect.Dx() != view.TileSide || tile.Rect.Dy() != view.TileSide || tile.NRGBAAt(700, 900) != (color.NRGBA{R: 255, A: 255}) {
		t.Errorf("got %v of %v", tile.Rect, tile.NRGBAAt(700, 900))
	}
}

func TestASavedFileIsShownUnlessItIsBroken(t *testing.T) {
	s := newShelf(t)
	library, reports := s.library()
	if err := library.Watch(); err != nil {
		t.Fatal(err)
	}
	entry := library.Request(squarePath)
	library.Settle(true)
	first := entry.Drawn()
	settleUntil := func(done func() bool) {
		for ; !done(); time.Sleep(5 * time.Millisecond) {
			library.Settle(true)
		}
	}
	s.write("models/square.bin", nil)
	if settleUntil(func() bool { return len(*reports) > 0 }); entry.Drawn() != first {
		t.Errorf("the model was lost after %q", *reports)
	}
	s.write("models/square.bin", squareBuffer())
	settleUntil(func() bool { return entry.Drawn() != first })
}

func TestFinishingAMaterialBringsItsFilesAheadOfAllOthers(t *testing.T) {
	s := newShelf(t)
	s.write("painted.toml", []byte(`texture = "art/red paint.png"`))
	library, reports := s.library()
	for range cap(library.workers) {
		library.workers <- struct{}{}
	}
	other := library.Request(squarePath)
	needs := library.Finish(library.RequestMaterial("painted.toml")).Needs()
	if len(needs) != 1 || needs[0].Image() == nil || other.Settled() {
		t.Errorf("it needs %v, and the model is settled: %v", needs, other.Settled())
	}
	for range cap(library.workers) {
		<-library.workers
	}
	library.Finish(library.RequestImage("gone.png"))
	if library.Settle(true); len(*reports) != 1 || library.Revision() != 4 {
		t.Errorf("%d files were settled, with the reports %q", library.Revision(), *reports)
	}
}
