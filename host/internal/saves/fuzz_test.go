package saves

import (
	"bytes"
	"testing"
)

func FuzzWhatASlotHoldsCanBeWrittenAndReadAgain(f *testing.F) {
	f.Add([]byte(`{"format": 1, "values": [["best",120],["list",[true,"é"]],
		["home",{"table":[["at",{"vec3":[1,2,3]}],[7,{"bytes":"/wA="}],["range",{"number":"+Inf"}]]}]]}`))
	f.Add([]byte(`{"format": 2}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		read, err := parseSlot(text)
		if err != nil {
			return
		}
		written := read.file()
		if again, err := parseSlot(written); err != nil || !bytes.Equal(again.file(), written) {
			t.Fatalf("%s does not survive: %v", written, err)
		}
	})
}
