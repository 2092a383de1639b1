package clip

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// The format tags of a WAV.
const (
	tagPCM        = 1
	tagADPCM      = 2
	tagFloat      = 3
	tagALaw       = 6
	tagMuLaw      = 7
	tagIMA        = 0x11
	tagMP3        = 0x55
	tagExtensible = 0xfffe
)

const (
	maxChunks = 4096
	// unknownSize is the least of the sizes that programs write when they cannot go back to fill it in.
	unknownSize = 0x7f000000
)

// wave says where a WAV's samples are and how they are stored.
type wave struct {
	tag uint16
	// width is the bytes of one sample.
	width int
	start int64
}

func probeWave(file io.ReaderAt, size int64) (Info, error) {
	var info Info
	var header [8]byte
	dataBytes := int64(-1)
	for offset, chunks := int64(12), 0; dataBytes < 0 || info.Channels == 0; chunks++ {
		if offset >= size || chunks == maxChunks {
			return info, errors.New("the WAV lacks its `fmt` or its `data` chunk; export it again")
		}
		if err := readAt(file, header[:], offset); err != nil {
			return info, err
		}
		offset += int64(len(header))
		length := int64(binary.LittleEndian.Uint32(header[4:]))
		switch string(header[:4]) {
		case "fmt ":
			format := make([]byte, min(length, 40))
			if err := readAt(file, format, offset); err != nil {
				return info, err
			}
			if err := info.readFormat(format); err != nil {
				return info, err
			}
		case "data":
			if length == 0 || length >= unknownSize {
				length = size - offset
			}
			if offset+length > size {
				return info, errCutShort
			}
			info.wave.start, dataBytes = offset, length
		}
		offset += length + length%2
	}
	info.Frames = dataBytes / int64(info.Channels*info.wave.width)
	return info, nil
}

func (i *Info) readFormat(format []byte) error {
	if len(format) < 16 {
		return errors.New("the WAV's `fmt` chunk is damaged")
	}
	order := binary.LittleEndian
	tag, bits := order.Uint16(format), int(order.Uint16(format[14:]))
	if tag == tagExtensible && len(format) >= 26 {
		tag = order.Uint16(format[24:])
	}
	i.Channels, i.Rate = int(order.Uint16(format[2:])), int(order.Uint32(format[4:]))
	if err := i.checkFormat(); err != nil {
		return err
	}
	// The size of a frame decides, since 24 bits may be stored in 4 bytes.
	width := max(int(order.Uint16(format[12:]))/i.Channels, (bits+7)/8)
	i.wave.tag, i.wave.width = tag, width
	switch {
	case tag == tagPCM && width >= 1 && width <= 4,
		tag == tagFloat && (width == 4 || width == 8),
		(tag == tagALaw || tag == tagMuLaw) && width == 1:
		return nil
	case tag == tagADPCM, tag == tagIMA:
		return foreign("a WAV compressed with ADPCM")
	case tag == tagMP3:
		return foreign("an MP3 inside a WAV")
	default:
		return foreign(fmt.Sprintf("a WAV of format %#x with %d-bit samples", tag, bits))
	}
}

type waveDecoder struct {
	file  io.ReaderAt
	info  Info
	next  int64
	bytes []byte
}

// NewWaveDecoder decodes a file that [Probe] found to be a WAV. Closing it leaves the file open.
func NewWaveDecoder(file io.ReaderAt, info Info) Decoder {
	return &waveDecoder{file: file, info: info, bytes: make([]byte, 32<<10)}
}

func (d *waveDecoder) Read(into []Frame) (int, error) {
	stored := &d.info.wave
	stride := stored.width * d.info.Channels
	count := int(min(int64(len(into)), int64(len(d.bytes)/stride), d.info.Frames-d.next))
	if count <= 0 {
		return 0, io.EOF
	}
	if err := readAt(d.file, d.bytes[:count*stride], stored.start+d.next*int64(stride)); err != nil {
		return 0, err
	}
	var samples [maxChannels]float32
	for frame := range count {
		for channel := range d.info.Channels {
			samples[channel] = stored.sample(d.bytes[frame*stride+channel*stored.width:][:stored.width])
		}
		into[frame] = d.info.Fold(samples[:d.info.Channels])
	}
	d.next += int64(count)
	return count, nil
}

func (d *waveDecoder) MoveTo(frame int64) error {
	d.next = frame
	return nil
}

func (*waveDecoder) Close() {}

func (w *wave) sample(stored []byte) float32 {
	switch {
	case w.tag == tagFloat && w.width == 4:
		return tame(float64(math.Float32frombits(binary.LittleEndian.Uint32(stored))))
	case w.tag == tagFloat:
		return tame(math.Float64frombits(binary.LittleEndian.Uint64(stored)))
	case w.tag == tagALaw:
		return expandALaw(stored[0])
	case w.tag == tagMuLaw:
		return expandMuLaw(stored[0])
	case w.width == 1:
		return (float32(stored[0]) - 128) / 128
	}
	var whole uint32
	for _, part := range stored {
		whole = whole>>8 | uint32(part)<<24
	}
	return float32(int32(whole)) / (1 << 31)
}

// tame keeps a float's headroom, but nothing that could poison a mix.
func tame(sample float64) float32 {
	if math.IsNaN(sample) {
		return 0
	}
	return float32(min(max(sample, -4), 4))
}

// expandALaw and expandMuLaw follow ITU-T G.711: a sign, three bits of exponent and four of mantissa.
func expandALaw(code byte) float32 {
	code ^= 0x55
	size := int(code&0xf)<<4 + 8
	if exponent := code >> 4 & 7; exponent > 0 {
		size = (size + 0x100) << (exponent - 1)
	}
	if code&0x80 == 0 {
		size = -size
	}
	return float32(size) / (1 << 15)
}

func expandMuLaw(code byte) float32 {
	const bias = 0x84
	code = ^code
	size := (int(code&0xf)<<3+bias)<<(code>>4&7) - bias
	if code&0x80 != 0 {
		size = -size
	}
	return float32(size) / (1 << 15)
}
