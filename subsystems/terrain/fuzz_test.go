package terrain

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// The body is fuzzed before it is packed, or gzip's sum would refuse nearly every input.
func FuzzASculptingThatLoadsCanBeEditedAndSaved(f *testing.F) {
	land := lands()["hills"]
	dug := New(land, strata())
	edit(f, dug, Lower, geom.V(8, -8, 8), 2)
	file, saveErr := dug.Save()
	header := file[:len(magic)+4]
	stream, openErr := gzip.NewReader(bytes.NewReader(file[len(header):]))
	body, readErr := io.ReadAll(stream)
	if err := errors.Join(saveErr, openErr, readErr); err != nil {
		f.Fatal(err)
	}
	f.Add(body)
	packer, _ := gzip.NewWriterLevel(nil, gzip.NoCompression)
	f.Fuzz(func(t *testing.T, body []byte) {
		packed := bytes.NewBuffer(slices.Clone(header))
		packer.Reset(packed)
		if _, err := packer.Write(body); errors.Join(err, packer.Close()) != nil {
			t.Fatal(err)
		}
		field := New(land, strata())
		if _, err := field.Load(packed.Bytes()); err != nil {
			return
		}
		edit(t, field, Lower, geom.V(9, -8, 8), 3)
		saved, err := field.Save()
		if err == nil {
			_, err = field.Load(saved)
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}
