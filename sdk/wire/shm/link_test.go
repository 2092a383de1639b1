package shm

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"
)

func openBoth(t *testing.T) (near, far *Link) {
	t.Helper()
	pair, err := NewPair("test")
	if err != nil {
		t.Fatal(err)
	}
	near, nearErr := Open(&pair.Near)
	far, farErr := Open(&pair.Far)
	if err := errors.Join(nearErr, farErr); err != nil {
		t.Fatal(err)
	}
	if _, err := Claim(pair.Near.Out); err == nil {
		t.Fatal("a lane was claimed twice")
	}
	pair.Close()
	t.Cleanup(near.Close)
	return near, far
}

func TestNoWakeUpIsLostAroundTheEndOfTheSpin(t *testing.T) {
	near, far := openBoth(t)
	go func() {
		defer far.Close()
		for message, err := far.Receive(); err == nil && len(message) > 0; {
			message, err = far.RoundTrip(message)
		}
	}()
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 1000 {
		for began, pause := time.Now(), time.Duration(random.Int64N(int64(2*spinTime))); time.Since(began) < pause; {
			continue
		}
		if echo, err := near.RoundTrip([]byte(strconv.Itoa(round))); err != nil || string(echo) != strconv.Itoa(round) {
			t.Fatalf("round %d: %q, %v", round, echo, err)
		}
	}
	if _, err := near.RoundTrip(nil); !errors.Is(err, ErrClosed) {
		t.Fatalf("a peer that has gone gives %v", err)
	}
}

func TestAForgedHeaderIsRefused(t *testing.T) {
	for _, forged := range [][2]uint32{{1, LaneSize}, {1, 1<<32 - 1}, {7, 1}} {
		near, far := openBoth(t)
		far.out.header().length.Store(forged[1])
		far.out.header().sequence.Store(forged[0])
		if _, err := near.Receive(); err == nil || !strings.Contains(err.Error(), "garbage") {
			t.Errorf("sequence and length %v gave %v", forged, err)
		}
		far.Close()
	}
}

func TestATakenMessageIsOutOfTheSendersReach(t *testing.T) {
	near, far := openBoth(t)
	defer far.Close()
	if err := far.Send([]byte("true")); err != nil {
		t.Fatal(err)
	}
	message, err := near.Receive()
	copy(far.out[headerSize:], "lies")
	if err != nil || string(message) != "true" {
		t.Fatalf("got %q, %v", message, err)
	}
}
