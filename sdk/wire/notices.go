package wire

import "unsafe"

// ModestMessage is the size in bytes at which bulk data is split between messages,
// since a lane's pages stay resident once they have been written.
const ModestMessage = 1 << 20

// MaxItemBytes bounds a notice's Data. It is well inside a lane.
const MaxItemBytes = 64 << 20

// maxBulkListBytes bounds the list of one message's notices or changes, which can be 19 times their size
// in it. It holds more than a million of either, and so any message of a modest size.
const maxBulkListBytes = 64 << 20

// leastNoticeBytes is the three lengths of an empty notice.
const leastNoticeBytes = 3

// Notice publishes one item, or withdraws it.
type Notice struct {
	// Slot is the publisher's. It is empty in KindPublish.
	Slot, Key string
	// Data is an item as package item encodes it, or empty to withdraw the key.
	Data []byte
}

// EncodeNotices writes a whole KindPublish or KindDeliver.
func EncodeNotices(e *Encoder, kind Kind, notices []Notice) []byte {
	e.Begin(kind).Uint(uint64(len(notices)))
	for _, notice := range notices {
		e.String(notice.Slot)
		e.String(notice.Key)
		PutSlice(e, notice.Data)
	}
	return e.Bytes()
}

// DecodeNotices reads the body of either into memory of its own.
func DecodeNotices(d *Decoder) ([]Notice, error) {
	d.Ration(maxBulkListBytes)
	notices := make([]Notice, d.CountSized(leastNoticeBytes, int(unsafe.Sizeof(Notice{}))))
	for index := range notices {
		notices[index] = Notice{Slot: d.String(), Key: d.String(), Data: GetSlice[byte](d, nil)}
	}
	return notices, d.Finish()
}

// Batch returns how many notices from the front make one message of a modest
// size. It is at least one, unless there are none.
func Batch(notices []Notice) int {
	size := 0
	for index, notice := range notices {
		if size += leastNoticeBytes + len(notice.Slot) + len(notice.Key) + len(notice.Data); size > ModestMessage && index > 0 {
			return index
		}
	}
	return len(notices)
}
