package clip

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/bits"
	"slices"
)

const (
	pageHeaderBytes = 27
	flagFirstPage   = 2
	flagLastPage    = 4
	// summedBytes is how far into a file the pages' checksums are tested. That covers the
	// headers and most effects; damage later in a long piece is found as it plays.
	summedBytes = 256 << 10
	// maxPages bounds a probe's time. It is some hours of music.
	maxPages = 100_000
)

type page struct {
	flags   byte
	granule int64
	serial  uint32
	size    int64
	// body is read only for a page that opens a stream or lies within summedBytes.
	body []byte
}

// probeOgg walks the pages. A file may be a chain of streams, and each may have others, such as cover art, beside it.
func probeOgg(file io.ReaderAt, size int64) (Info, error) {
	info := Info{Vorbis: true}
	other := "an Ogg file with no Vorbis sound in it"
	var serial uint32
	var inStream bool
	var earlier int64
	for offset, pages := int64(0), 0; offset < size; pages++ {
		next, err := readPage(file, offset, size)
		switch {
		case err != nil && !inStream && info.Channels > 0:
			return info, nil // Tag editors leave bytes after the last page.
		case err != nil:
			return info, err
		case pages == maxPages:
			return info, fmt.Errorf("it has over %d Ogg pages, which is the limit", maxPages)
		}
		offset += next.size
		switch {
		case next.flags&flagFirstPage != 0 && hasAt(next.body, 0, "OpusHead"):
			other = "Ogg Opus"
		case next.flags&flagFirstPage != 0 && hasAt(next.body, 0, "\x7fFLAC"):
			other = "Ogg FLAC"
		case next.flags&flagFirstPage != 0 && hasAt(next.body, 0, "\x01vorbis") && !inStream:
			if err := info.readIdentity(next.body); err != nil {
				return info, err
			}
			serial, inStream, earlier = next.serial, true, info.Frames
		case inStream && next.serial == serial:
			if next.granule > 0 {
				info.Frames = earlier + next.granule
			}
			inStream = next.flags&flagLastPage == 0
		}
	}
	if info.Channels == 0 {
		return info, foreign(other)
	}
	return info, nil
}

func (i *Info) readIdentity(packet []byte) error {
	if len(packet) < 30 {
		return errors.New("its Vorbis header is damaged")
	}
	channels, rate := int(packet[11]), int(binary.LittleEndian.Uint32(packet[12:]))
	if i.Channels != 0 && (channels != i.Channels || rate != i.Rate) {
		return foreign("a chain of sounds that differ in rate or channels")
	}
	i.Channels, i.Rate = channels, rate
	return i.checkFormat()
}

func readPage(file io.ReaderAt, offset, size int64) (page, error) {
	damaged := func() error { return fmt.Errorf("it is damaged at byte %d; copy or export it again", offset) }
	header := make([]byte, min(pageHeaderBytes+255, size-offset))
	if err := readAt(file, header, offset); err != nil {
		return page{}, err
	}
	if len(header) < pageHeaderBytes || len(header) < pageHeaderBytes+int(header[26]) {
		return page{}, errCutShort
	}
	if !hasAt(header, 0, "OggS") {
		return page{}, damaged()
	}
	order := binary.LittleEndian
	header = header[:pageHeaderBytes+int(header[26])]
	read := page{flags: header[5], granule: int64(order.Uint64(header[6:])), serial: order.Uint32(header[14:]), size: int64(len(header))}
	for _, length := range header[pageHeaderBytes:] {
		read.size += int64(length)
	}
	if offset+read.size > size {
		return read, errCutShort
	}
	if offset >= summedBytes && read.flags&flagFirstPage == 0 {
		return read, nil
	}
	whole := make([]byte, read.size)
	if err := readAt(file, whole, offset); err != nil {
		return read, err
	}
	if checksum(whole) != order.Uint32(header[22:]) {
		return read, damaged()
	}
	read.body = whole[len(header):]
	return read, nil
}

// checksum is Ogg's CRC of a page: IEEE's polynomial, with the bits of each byte taken the other way round.
func checksum(page []byte) uint32 {
	mirrored := slices.Clone(page)
	clear(mirrored[22:26])
	for index, part := range mirrored {
		mirrored[index] = bits.Reverse8(part)
	}
	return bits.Reverse32(^crc32.Update(^uint32(0), crc32.IEEETable, mirrored))
}
