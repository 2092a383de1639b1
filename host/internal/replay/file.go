package replay

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// A file is magic, the format as four bytes, and then a gzip stream of records. A record is its
// length as a varint, its kind, and its body. The header comes first, and the end last if the run reached it.
const (
	magic = "BHREPLAY"
	// format is the newest version of the file that this build reads, and the one that it writes.
	format = 1
)

// Extension marks a recording that lies in a project as none of the project's files.
const Extension = ".replay"

const (
	kindHeader wire.Kind = iota + 1
	// kindFrame begins a frame, and has its length. The records up to the next one are that frame's.
	kindFrame
	// kindPlayed says that the frame has run to its end.
	kindPlayed
	kindNote
	kindFormer
	kindCaveat
	kindEnd
)

// The limits on a file, which bound the memory that reading one takes.
const (
	// MaxFrameBytes bounds all the notes of one frame, and so any one record.
	MaxFrameBytes  = 256 << 20
	maxHeaderBytes = 16 << 20
	maxFormerBytes = 64 << 20
	// maxTopics bounds the topics of one frame, and the scripts with a former text.
	maxTopics = 1 << 16
	// Caveats past maxCaveats are left out, and each is cut at maxCaveatBytes.
	maxCaveats, maxCaveatBytes = 32, 1000
	longestFrame               = 1.0
	longestBudget              = time.Hour
)

// Header is how a recorded run began. None of it names a program to run.
type Header struct {
	// Engine is the version of the build that recorded.
	Engine  string `json:"engine"`
	Project string `json:"project"`
	Scene   string `json:"scene"`
	Seed    uint64 `json:"seed"`
	// ScriptBudget is 0 if it was the project's.
	ScriptBudget time.Duration `json:"scriptBudget"`
	RealTime     bool          `json:"realTime"`
	// Served says that the game was the server of a room.
	Served bool `json:"served"`
	// Files holds a digest for each of the project's paths.
	Files map[string]string `json:"files"`
}

// Former is a script as it was before its first hot reload.
type Former struct {
	Text string
	// Missing says that there was no such file.
	Missing bool
}

// records reads a file one record at a time.
type records struct {
	from *bufio.Reader
	body []byte
}

var errDamaged = errors.New("it is damaged")

func openRecords(file io.Reader) (*records, error) {
	var start [len(magic) + 4]byte
	if _, err := io.ReadFull(file, start[:]); err != nil || string(start[:len(magic)]) != magic {
		return nil, errors.New("it is not a recording")
	}
	if stored := binary.LittleEndian.Uint32(start[len(magic):]); stored > format {
		return nil, fmt.Errorf("it has format %d, from a newer release; this build reads up to format %d", stored, format)
	} else if stored == 0 {
		return nil, errDamaged
	}
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return nil, errDamaged
	}
	unpacked.Multistream(false)
	return &records{from: bufio.NewReader(unpacked)}, nil
}

// next returns a record, which is valid until the next call. Memory is taken only as its bytes arrive.
func (r *records) next(limit uint64) (wire.Kind, wire.Decoder, error) {
	const chunk = 1 << 20
	size, err := binary.ReadUvarint(r.from)
	if err == nil && (size == 0 || size > limit) {
		err = fmt.Errorf("it has a record of %d bytes, and the limit is %d MB", size, limit>>20)
	}
	for r.body = r.body[:0]; err == nil && uint64(len(r.body)) < size; {
		read := len(r.body)
		r.body = append(r.body, make([]byte, min(size-uint64(read), chunk))...)
		_, err = io.ReadFull(r.from, r.body[read:])
	}
	kind, body := wire.Open(r.body)
	return kind, body, err
}

func (r *records) header() (header Header, _ error) {
	kind, body, err := r.next(maxHeaderBytes)
	if isCut(err) {
		return header, errors.New("it is cut short before the run's start")
	} else if err != nil {
		return header, err
	}
	if kind != kindHeader || json.Unmarshal([]byte(body.String()), &header) != nil || header.ScriptBudget < 0 || header.ScriptBudget > longestBudget {
		return header, errDamaged
	}
	return header, nil
}

func isCut(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
