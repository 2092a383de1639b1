package protocol

import (
	"bytes"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

type decodable interface {
	Encode(*wire.Encoder) []byte
	Decode(*wire.Decoder) error
}

func blankMessages() []decodable {
	return []decodable{&Pass{}, &Result{}, &Log{}, &Overrun{}, &Stop{}, &ModuleRequest{}}
}

func FuzzEveryMessageThatDecodesSurvivesEncoding(f *testing.F) {
	for _, blank := range blankMessages() {
		f.Add(blank.Encode(&wire.Encoder{}))
	}
	f.Add(Weights{}.Encode(&wire.Encoder{}))
	framed, err := (&EditorMessage{Text: "a"}).Encode()
	if err != nil {
		f.Fatal(err)
	}
	f.Add(framed)
	f.Fuzz(func(t *testing.T, data []byte) {
		for index, read := range blankMessages() {
			if _, decoder := wire.Open(data); read.Decode(&decoder) != nil {
				continue
			}
			clean, again := read.Encode(&wire.Encoder{}), blankMessages()[index]
			if _, decoder := wire.Open(clean); again.Decode(&decoder) != nil || !bytes.Equal(again.Encode(&wire.Encoder{}), clean) {
				t.Fatalf("%+v became %+v", read, again)
			}
		}
		_, _ = DecodeWeights(data)
		_, _ = ReadEditorMessage(bytes.NewReader(data))
	})
}
