package terrain

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

// A sculpting file is the magic, a 32-bit format number, and a gzip stream that
// holds a fileHeader and then each brick as a brickHeader and its arrays. Numbers are little-endian.
const (
	magic = "Bulkhead terrain"
	// Format is the version of the files that [Field.Save] writes.
	Format = 1
)

type fileHeader struct {
	Land   Land
	Bricks uint32
}

// brickHeader gives a brick's place and the length of each of its arrays.
type brickHeader struct {
	Key                     [3]int32
	Distances, Marks, Paint uint16
}

// Save returns every edit as a file. The same edits give the same bytes.
func (f *Field) Save() ([]byte, error) {
	file := bytes.NewBuffer(binary.LittleEndian.AppendUint32([]byte(magic), Format))
	packed, err := gzip.NewWriterLevel(file, gzip.BestSpeed)
	if err == nil {
		err = binary.Write(packed, binary.LittleEndian, fileHeader{f.land.Land, uint32(len(f.bricks.byKey))})
	}
	var record []byte
	f.bricks.within(everywhere, func(key Point, found *brick) bool {
		if err == nil {
			record = found.encode(record[:0], key)
			_, err = packed.Write(record)
		}
		return err == nil
	})
	if err == nil {
		err = packed.Close()
	}
	return file.Bytes(), err
}

func (b *brick) encode(record []byte, key Point) []byte {
	for _, coordinate := range key {
		record = binary.LittleEndian.AppendUint32(record, uint32(coordinate))
	}
	for _, length := range [3]int{len(b.distances), len(b.marks), len(b.paint)} {
		record = binary.LittleEndian.AppendUint16(record, uint16(length))
	}
	for _, distance := range b.distances {
		record = binary.LittleEndian.AppendUint16(record, uint16(distance))
	}
	record = append(record, b.marks...)
	for _, paint := range b.paint {
		record = append(record, paint[:]...)
	}
	return record
}

// Load puts a file's edits in place of the field's, and returns the land that they
// were made on. If that is not the field's, they will not join up with it. On an error nothing changes.
func (f *Field) Load(file []byte) (Land, error) {
	rest, recognised := bytes.CutPrefix(file, []byte(magic))
	if !recognised || len(rest) < 4 {
		return Land{}, errors.New("it is not a terrain's sculpting file")
	}
	if format := binary.LittleEndian.Uint32(rest); format > Format {
		return Land{}, fmt.Errorf("it has format %d, which is newer than this build's %d", format, Format)
	}
	loaded := newBricks()
	sculpted, err := loaded.read(rest[4:])
	if err != nil {
		return Land{}, fmt.Errorf("it is damaged: %w", err)
	}
	loaded.forgetChanges()
	f.bricks = loaded
	return sculpted, nil
}

func (b *bricks) read(packed []byte) (Land, error) {
	stream, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return Land{}, err
	}
	var header fileHeader
	if err := binary.Read(stream, binary.LittleEndian, &header); err != nil {
		return Land{}, err
	}
	if header.Bricks > MaxBricks {
		return Land{}, fmt.Errorf("it has %d bricks, and the most is %d", header.Bricks, MaxBricks)
	}
	for range header.Bricks {
		if err := b.readBrick(stream); err != nil {
			return Land{}, err
		}
	}
	// Reading to the end has gzip check its sum.
	if _, err := io.ReadFull(stream, make([]byte, 1)); !errors.Is(err, io.EOF) {
		return Land{}, errors.Join(errors.New("it does not end after its last brick"), err)
	}
	return header.Land, nil
}

func (b *bricks) readBrick(stream io.Reader) error {
	var header brickHeader
	if err := binary.Read(stream, binary.LittleEndian, &header); err != nil {
		return err
	}
	key := Point{int(header.Key[0]), int(header.Key[1]), int(header.Key[2])}
	whole := func(length uint16) bool { return length == 0 || length == brickPoints }
	if max(slices.Max(key[:]), -slices.Min(key[:])) > 2*MaxExtent/brickSide {
		return fmt.Errorf("the brick at %v is too far out", key)
	}
	if !whole(header.Distances) && header.Distances != 1 || !whole(header.Marks) || !whole(header.Paint) {
		return fmt.Errorf("the brick at %v has the wrong size", key)
	}
	body := make([]byte, 2*int(header.Distances)+int(header.Marks)+4*int(header.Paint))
	if _, err := io.ReadFull(stream, body); err != nil {
		return err
	}
	var read brick
	for pair := range slices.Chunk(body[:2*header.Distances], 2) {
		read.distances = append(read.distances, min(max(int16(binary.LittleEndian.Uint16(pair)), -saturated), saturated))
	}
	body = body[2*header.Distances:]
	read.marks = append(read.marks, body[:header.Marks]...)
	for paint := range slices.Chunk(body[header.Marks:], 4) {
		read.paint = append(read.paint, [4]uint8(paint))
	}
	if len(read.marks) > 0 && slices.Max(read.marks) > markPainted+MaxSlot {
		return fmt.Errorf("the brick at %v has a slot past %d", key, MaxSlot)
	}
	*b.claim(key) = read
	return nil
}
