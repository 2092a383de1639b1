package wire_test

import (
	"bytes"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

type message[Body any] interface {
	*Body
	Encode(*wire.Encoder) []byte
	Decode(*wire.Decoder) error
}

// recode returns a message as it is once it has been decoded and encoded.
func recode[Body any, Message message[Body]](data []byte) ([]byte, error) {
	read := Message(new(Body))
	_, decoder := wire.Open(data)
	if err := read.Decode(&decoder); err != nil {
		return nil, err
	}
	return read.Encode(&wire.Encoder{}), nil
}

func recodeReply(data []byte) ([]byte, error) {
	reply, err := wire.ParseReply(data)
	return reply.Encode(&wire.Encoder{}), err
}

func recodeNotices(data []byte) ([]byte, error) {
	kind, decoder := wire.Open(data)
	notices, err := wire.DecodeNotices(&decoder)
	return wire.EncodeNotices(&wire.Encoder{}, kind, notices), err
}

func FuzzEveryMessageThatDecodesSurvivesEncoding(f *testing.F) {
	reply := wire.Reply{Results: []value.Value{value.Table(value.Named("at", value.Vector(geom.V(1, 2, 3))))}, Edits: make([]wire.Edit, 1)}
	for _, sample := range []interface{ Encode(*wire.Encoder) []byte }{
		reply, &wire.Step{}, &wire.Outcome{Bodies: make([]wire.Body, 1)}, &wire.Census{}, &wire.Statics{}, wire.Attach{},
	} {
		f.Add(sample.Encode(&wire.Encoder{}))
	}
	f.Add(wire.EncodeNotices(&wire.Encoder{}, 0, make([]wire.Notice, 1)))
	restore, _ := wire.EncodeRestore(&wire.Encoder{}, []wire.Record{{Key: "a", Version: 1, Data: []byte("b")}})
	f.Add(restore)
	f.Fuzz(func(t *testing.T, data []byte) {
		for index, again := range []func([]byte) ([]byte, error){
			recode[wire.Step], recode[wire.Outcome], recode[wire.Census], recode[wire.Statics], recode[wire.Attach], recodeReply, recodeNotices,
		} {
			if clean, err := again(data); err == nil {
				if twice, err := again(clean); err != nil || !bytes.Equal(twice, clean) {
					t.Fatalf("as message %d, %x became %x, %v", index, clean, twice, err)
				}
			}
		}
		_, records := wire.Open(data)
		changes := records
		records.Records()
		_, _ = wire.DecodeChanges(&changes, nil)
	})
}
