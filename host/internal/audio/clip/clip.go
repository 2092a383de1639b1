// Package clip reads sound files: what any of them holds, and the samples of a WAV.
package clip

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// Limits on what a file may hold.
const (
	maxChannels = 8
	leastRate   = 1000
	mostRate    = 384_000
	maxBytes    = 1 << 30
)

var errCutShort = errors.New("the file is cut short; copy or export it again")

// Frame is one instant of sound: the left sample and the right, at full scale from -1 to 1.
type Frame [2]float32

// Decoder gives the frames of one file in order.
type Decoder interface {
	// Read fills some of into. At the end it returns 0 and [io.EOF].
	Read(into []Frame) (int, error)
	MoveTo(frame int64) error
	Close()
}

// Info is what a file holds.
type Info struct {
	// Rate is frames a second.
	Rate     int
	Channels int
	Frames   int64
	// Vorbis is set for an Ogg file. Any other is a WAV.
	Vorbis bool

	wave wave
}

// Seconds returns the length.
func (i *Info) Seconds() float64 {
	return float64(i.Frames) / float64(i.Rate)
}

// Probe checks a file's structure without decoding it. It goes by the contents, not the name.
func Probe(file io.ReaderAt, size int64) (info Info, err error) {
	if size > maxBytes {
		return info, fmt.Errorf("it holds %d bytes, over the limit of 1 GB", size)
	}
	head := make([]byte, min(size, 64))
	if err := readAt(file, head, 0); err != nil {
		return info, err
	}
	switch {
	case hasAt(head, 0, "OggS"):
		info, err = probeOgg(file, size)
	case hasAt(head, 8, "WAVE") && (hasAt(head, 0, "RIFF") || hasAt(head, 0, "RF64")):
		info, err = probeWave(file, size)
	default:
		err = foreign(describe(head))
	}
	if err == nil && info.Frames <= 0 {
		err = errors.New("it holds no samples")
	}
	return info, err
}

func (i *Info) checkFormat() error {
	if i.Channels < 1 || i.Channels > maxChannels {
		return fmt.Errorf("it has %d channels; a sound takes 1 to %d", i.Channels, maxChannels)
	}
	if i.Rate < leastRate || i.Rate > mostRate {
		return fmt.Errorf("its sample rate is %d Hz; a sound takes %d to %d", i.Rate, leastRate, mostRate)
	}
	return nil
}

func foreign(what string) error {
	return fmt.Errorf("it is %s; export it as Ogg Vorbis or as an uncompressed WAV", what)
}

func describe(head []byte) string {
	switch {
	case len(head) == 0:
		return "empty"
	case hasAt(head, 0, "ID3"), len(head) > 1 && head[0] == 0xff && head[1] >= 0xe0:
		return "an MP3, or starts with an MP3's tag"
	case hasAt(head, 0, "fLaC"):
		return "FLAC"
	case hasAt(head, 0, "FORM"):
		return "AIFF"
	case hasAt(head, 0, "RIFX"):
		return "a big-endian WAV"
	case hasAt(head, 4, "ftyp"):
		return "MP4 or AAC"
	case hasAt(head, 0, "version https://git-lfs"):
		return "a Git LFS pointer, which `git lfs pull` replaces with the sound"
	default:
		return "not a sound file"
	}
}

func hasAt(data []byte, offset int, text string) bool {
	return offset <= len(data) && bytes.HasPrefix(data[offset:], []byte(text))
}

func readAt(file io.ReaderAt, into []byte, offset int64) error {
	count, err := file.ReadAt(into, offset)
	switch {
	case count == len(into):
		return nil
	case errors.Is(err, io.EOF):
		return errCutShort
	default:
		return err
	}
}

// Fold mixes one sample of each channel down to stereo.
func (i *Info) Fold(samples []float32) Frame {
	if len(samples) <= 2 {
		return Frame{samples[0], samples[len(samples)-1]}
	}
	const half = 0.7071 // of the power
	// The channels' places: Left, Right, Centre, the low-frequency one, and left and right surrounds.
	layouts := [...]string{3: "LRC", "LRlr", "LRClr", "LRC.lr", "LRC.Clr", "LRC.lrlr"}
	if i.Vorbis {
		layouts = [...]string{3: "LCR", "LRlr", "LCRlr", "LCRlr.", "LCRlrC.", "LCRlrlr."}
	}
	var frame Frame
	for channel, sample := range samples {
		switch layouts[len(samples)][channel] {
		case 'L':
			frame[0] += sample
		case 'R':
			frame[1] += sample
		case 'l':
			frame[0] += half * sample
		case 'r':
			frame[1] += half * sample
		case 'C':
			frame[0] += half * sample
			frame[1] += half * sample
		}
	}
	return frame
}
