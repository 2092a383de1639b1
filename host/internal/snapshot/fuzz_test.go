package snapshot_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/snapshot"
)

// The body is fuzzed before it is packed, or gzip's sum would refuse nearly every input.
func FuzzAnyBodyIsRefusedOrGivesASoundWorld(f *testing.F) {
	nodes, taken := sample(f)
	file := must(taken.Encode())
	f.Add(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(file[headerBytes:]))))))
	catalog, packer := component.NewCatalog(), must(gzip.NewWriterLevel(nil, gzip.NoCompression))
	f.Fuzz(func(t *testing.T, body []byte) {
		packed := bytes.NewBuffer(slices.Clone(file[:headerBytes]))
		packer.Reset(packed)
		if _, err := packer.Write(body); errors.Join(err, packer.Close()) != nil {
			t.Fatal(err)
		}
		loaded, err := snapshot.Decode(packed.Bytes())
		if err != nil {
			return
		}
		if image, err := loaded.Fit(catalog); err == nil && nodes.Accepts(image) == nil {
			nodes.Restore(image)
			if again := nodes.Image(); again.Check() != nil || len(again.Nodes) != nodes.Count() {
				t.Fatalf("the world is %+v", again)
			}
		}
	})
}
