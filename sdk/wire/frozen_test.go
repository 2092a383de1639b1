package wire

import (
	"slices"
	"testing"
	"unsafe"
)

func TestKindsAndCopiedStructsNeverChange(t *testing.T) {
	for index, kind := range []Kind{
		KindReply, KindCall, KindAttach, KindSync, KindStep, KindOutcome, KindPublish, KindDeliver, KindCastRays, KindSurvey,
		KindSample, KindData, KindScriptEnded, KindCheckpoint, KindKeep, KindRestore, KindPing, KindCensus, KindStatics, KindFootprints,
		KindModelSaved,
	} {
		if int(kind) != index+1 {
			t.Errorf("kind %d has become %d", index+1, kind)
		}
	}
	sizes := []uintptr{
		unsafe.Sizeof(Force{}), unsafe.Sizeof(Pull{}), unsafe.Sizeof(Cost{}), unsafe.Sizeof(Placement{}), unsafe.Sizeof(Body{}), unsafe.Sizeof(Contact{}),
		unsafe.Sizeof(Ray{}), unsafe.Sizeof(Hit{}), unsafe.Sizeof(Brick{}), unsafe.Sizeof(Callback{}), unsafe.Sizeof(ObstacleContact{}),
	}
	if want := []uintptr{56, 32, 16, 64, 192, 88, 56, 40, 32, 16, 104}; !slices.Equal(sizes, want) {
		t.Errorf("the sizes are %v, and were %v", sizes, want)
	}
}

func TestAMessageFromALaterReleaseIsReadAsFarAsItIsKnown(t *testing.T) {
	var encoder Encoder
	sent := Step{Phase: PhaseSolve, Seconds: 0.5}
	sent.Encode(&encoder)
	encoder.String("a later field")
	var step Step
	if _, body := Open(encoder.Bytes()); step.Decode(&body) != nil || step.Seconds != 0.5 {
		t.Errorf("got %+v", step)
	}
	Reply{Error: "no"}.Encode(&encoder)
	encoder.Uint(7)
	if reply, err := ParseReply(encoder.Bytes()); err != nil || reply.Error != "no" {
		t.Errorf("got %+v, %v", reply, err)
	}
}
