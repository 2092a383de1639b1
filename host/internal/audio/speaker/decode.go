//go:build cgo

package speaker

import (
	"fmt"
	"io"
	"os"
	"unsafe"

	"github.com/g3n/engine/audio/ov"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/clip"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// fileDecoder is a decoder that closes its file.
type fileDecoder struct {
	clip.Decoder

	file *os.File
}

func (d fileDecoder) Close() {
	d.Decoder.Close()
	_ = d.file.Close()
}

func openClip(files *project.Project, path string) (clip.Decoder, clip.Info, error) {
	file, err := files.OpenFile(path)
	if err != nil {
		return nil, clip.Info{}, err
	}
	decoder, info, err := openDecoder(file)
	if err != nil {
		_ = file.Close()
		return nil, info, err
	}
	return fileDecoder{decoder, file}, info, nil
}

func openDecoder(file *os.File) (clip.Decoder, clip.Info, error) {
	status, err := file.Stat()
	if err != nil {
		return nil, clip.Info{}, err
	}
	info, err := clip.Probe(file, status.Size())
	if err != nil || !info.Vorbis {
		return clip.NewWaveDecoder(file, info), info, err
	}
	// The binding opens only by name. This one is of the file that the project's rules let through.
	opened, err := ov.Fopen(fmt.Sprintf("/dev/fd/%d", file.Fd()))
	if err != nil {
		return nil, info, fmt.Errorf("its Vorbis headers are damaged (%w)", err)
	}
	return &vorbisDecoder{file: opened, info: info, stored: make([]int16, 8192), samples: make([]float32, info.Channels)}, info, nil
}

type vorbisDecoder struct {
	file    *ov.File
	info    clip.Info
	stored  []int16
	samples []float32
}

func (d *vorbisDecoder) Read(into []clip.Frame) (int, error) {
	const width = 2
	channels := d.info.Channels
	size, _, err := ov.Read(d.file, unsafe.Pointer(&d.stored[0]), width*min(len(d.stored), len(into)*channels), false, width, true)
	if err != nil {
		seconds, _ := ov.TimeTell(d.file)
		return 0, fmt.Errorf("it is damaged at %.1f s; copy or export it again", seconds)
	}
	if size == 0 {
		return 0, io.EOF
	}
	count := min(size/width/channels, len(into))
	for frame := range count {
		for channel := range channels {
			d.samples[channel] = float32(d.stored[frame*channels+channel]) / (1 << 15)
		}
		into[frame] = d.info.Fold(d.samples)
	}
	return count, nil
}

func (d *vorbisDecoder) MoveTo(frame int64) error {
	total, err := ov.PcmTotal(d.file, -1)
	if err != nil {
		return err
	}
	return ov.PcmSeek(d.file, min(frame, total))
}

func (d *vorbisDecoder) Close() {
	_ = ov.Clear(d.file) // It was only read.
}
