package wire

import (
	"encoding/binary"
	"errors"
	"strings"
	"testing"
	"unsafe"
)

// wantRationed decodes the most empty entries that a message may hold, and one more.
func wantRationed(t *testing.T, entryBytes uintptr, decode func(count int) (int, error)) {
	t.Helper()
	most := maxBulkListBytes / int(entryBytes)
	if got, err := decode(most); got != most || err != nil || most <= ModestMessage {
		t.Errorf("%d entries gave %d, %v", most, got, err)
	}
	if room, err := decode(most + 1); room != 0 || !errors.Is(err, ErrMalformed) || !strings.Contains(err.Error(), "limit of 64 MB") {
		t.Errorf("one more gave room for %d, %v", room, err)
	}
}

func TestTooManyNoticesAreRefusedBeforeRoomIsMade(t *testing.T) {
	wantRationed(t, unsafe.Sizeof(Notice{}), func(count int) (int, error) {
		body := NewDecoder(append(binary.AppendUvarint(nil, uint64(count)), make([]byte, 3*count)...))
		notices, err := DecodeNotices(&body)
		return len(notices), err
	})
}

func TestTooManyChangesAreRefusedBeforeRoomIsMade(t *testing.T) {
	wantRationed(t, unsafe.Sizeof(Change{}), func(count int) (int, error) {
		body := NewDecoder(make([]byte, 3*count))
		changes, err := DecodeChanges(&body, nil)
		if err != nil {
			return cap(changes), err
		}
		return len(changes), nil
	})
}

func TestABatchOfEmptyNoticesIsStillModest(t *testing.T) {
	if count := Batch(make([]Notice, ModestMessage)); count != ModestMessage/3 {
		t.Errorf("it has %d", count)
	}
}
