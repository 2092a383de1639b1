package wire_test

import (
	"reflect"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func sampleCall() wire.Call {
	node := value.Node{Index: 3, Generation: 1<<32 - 1}
	return wire.Call{Function: "a.b", Caller: node, Arguments: []value.Value{
		{}, value.Bool(true), value.Number(-1.5), value.String("\x00é"), value.Vector(geom.V(1, 2, 3)),
		value.Table(value.Named("nodes", value.List(value.NodeRef(node))), value.Entry{Key: value.Number(2), Value: value.Bool(false)}),
	}}
}

func decodeCall(message []byte) (wire.Call, error) {
	var call wire.Call
	_, body := wire.Open(message)
	err := call.Decode(&body)
	return call, err
}

func TestACallSurvivesTheWireAndNoPartOfItDecodes(t *testing.T) {
	sent := sampleCall()
	message := sent.Encode(&wire.Encoder{})
	if got, err := decodeCall(message); err != nil || !reflect.DeepEqual(got, sent) {
		t.Fatalf("got %+v, %v", got, err)
	}
	for length := range message {
		if _, err := decodeCall(message[:length]); err == nil {
			t.Errorf("the first %d bytes decode", length)
		}
	}
}

func TestValuesPastTheLimitsAreRefused(t *testing.T) {
	nested := value.Number(1)
	for depth := 1; depth <= value.MaxDepth+1; depth++ {
		nested = value.List(nested)
		call := wire.Call{Arguments: []value.Value{nested}}
		if _, err := decodeCall(call.Encode(&wire.Encoder{})); (err == nil) != (depth <= value.MaxDepth) {
			t.Errorf("at depth %d: %v", depth, err)
		}
	}
	var encoder wire.Encoder
	encoder.Uint(wire.MaxValues + 1)
	decoder := wire.NewDecoder(append(encoder.Bytes(), make([]byte, wire.MaxValues+1)...))
	if decoder.Values(); decoder.Finish() == nil {
		t.Error("too many values were accepted")
	}
}

func TestAnOutcomeCrossesWithoutAllocating(t *testing.T) {
	sent := wire.Outcome{Busy: 5, Bodies: make([]wire.Body, 100)}
	sent.Bodies[99].Velocity.Y = 7
	var encoder wire.Encoder
	var got wire.Outcome
	allocations := testing.AllocsPerRun(10, func() {
		_, body := wire.Open(sent.Encode(&encoder))
		if err := got.Decode(&body); err != nil || got.Bodies[99] != sent.Bodies[99] {
			t.Fatalf("got %+v, %v", got.Bodies[99], err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func FuzzWhatDecodesEncodesToTheSame(f *testing.F) {
	sample := sampleCall()
	f.Add(sample.Encode(&wire.Encoder{}))
	f.Fuzz(func(t *testing.T, message []byte) {
		call, err := decodeCall(message)
		if err != nil {
			return
		}
		clean := call.Encode(&wire.Encoder{})
		again, err := decodeCall(clean)
		if err != nil || string(again.Encode(&wire.Encoder{})) != string(clean) {
			t.Fatalf("%+v does not survive: %v", call, err)
		}
	})
}
