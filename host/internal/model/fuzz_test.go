package model

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

func FuzzAModelIndexesOnlyTheVerticesThatItHas(f *testing.F) {
	f.Add(squareGLB())
	f.Add([]byte(strings.Replace(squareJSON, "square.bin", dataURI(squareBuffer()), 1)))
	// It has a skin and clips.
	animated, err := os.ReadFile("../../../configs/lanterns/models/shade.glb")
	files, openErr := project.OpenFolder(f.TempDir())
	if err := errors.Join(err, openErr); err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = files.Close() })
	f.Add(animated)
	f.Fuzz(func(t *testing.T, data []byte) {
		decoded, err := newDecoder(files, "a.glb").decode(data)
		if err != nil {
			return
		}
		if surface := decoded.Surface(); len(surface.Indices) > 0 && int(slices.Max(surface.Indices)) >= len(surface.Positions) {
			t.Fatalf("index %d of %d vertices", slices.Max(surface.Indices), len(surface.Positions))
		}
	})
}
