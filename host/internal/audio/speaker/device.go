//go:build cgo

package speaker

import (
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/g3n/engine/audio/al"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/clip"
	"github.com/bulkhead-engine/bulkhead/host/internal/audio/mix"
)

const (
	// blockFrames is the length of one buffer, about 11 ms.
	blockFrames = 512
	// The queue starts at leastBlocks, and grows each time that it runs dry. Its length is the mix's delay.
	leastBlocks = 5
	mostBlocks  = 20
	// sourceDirectChannels is AL_DIRECT_CHANNELS_SOFT: it sends each channel to its own loudspeaker.
	sourceDirectChannels = 0x1033
	// deviceConnected is ALC_CONNECTED.
	deviceConnected = 0x313
)

// device streams the mix through one OpenAL source.
type device struct {
	handle  *al.Device
	context *al.Context
	source  uint32
	// buffers are used in turn; sent counts those ever queued.
	buffers     []uint32
	sent, depth int
	block       [blockFrames]clip.Frame
	// samples is apart from the struct, since C may not be given memory that holds Go pointers.
	samples *[2 * blockFrames]int16
}

func openDevice() (*device, error) {
	handle, err := al.OpenDevice("")
	if err != nil {
		return nil, err
	}
	context, err := al.CreateContext(handle, nil)
	if err == nil {
		err = al.MakeContextCurrent(context)
	}
	if err != nil {
		return nil, errors.Join(err, al.CloseDevice(handle))
	}
	opened := &device{handle: handle, context: context, source: al.GenSource(), buffers: al.GenBuffers(mostBlocks), depth: leastBlocks}
	opened.samples = new([2 * blockFrames]int16)
	if al.IsExtensionPresent("AL_SOFT_direct_channels") {
		al.Sourcei(opened.source, sourceDirectChannels, al.True)
	}
	return opened, nil
}

// feed tops up the queue.
func (d *device) feed(mixer *mix.Mixer) error {
	stopped := al.GetSourcei(d.source, al.SourceState) != al.Playing
	if stopped && d.sent > 0 {
		if d.unplugged() {
			return errors.New("the sound device was unplugged")
		}
		d.depth = min(d.depth+1, mostBlocks)
	}
	if played := al.GetSourcei(d.source, al.BuffersProcessed); played > 0 {
		al.SourceUnqueueBuffers(d.source, uint32(played), nil)
	}
	for queued := int(al.GetSourcei(d.source, al.BuffersQueued)); queued < d.depth; queued++ {
		mixer.Mix(d.block[:])
		for index := range d.samples {
			d.samples[index] = int16(min(max(d.block[index/2][index%2], -1), 1) * math.MaxInt16)
		}
		buffer := d.buffers[d.sent%mostBlocks]
		d.sent++
		al.BufferData(buffer, al.FormatStereo16, unsafe.Pointer(d.samples), uint32(unsafe.Sizeof(*d.samples)), mix.Rate)
		al.SourceQueueBuffers(d.source, buffer)
	}
	if stopped {
		al.SourcePlay(d.source)
	}
	if err := al.GetError(); err != nil {
		return fmt.Errorf("OpenAL: %w", err)
	}
	return nil
}

func (d *device) unplugged() bool {
	connected := []int32{1}
	if al.CtxIsExtensionPresent(d.handle, "ALC_EXT_disconnect") {
		al.CtxGetIntegerv(d.handle, deviceConnected, connected)
	}
	return connected[0] == 0
}

func (d *device) close() {
	al.DeleteSource(d.source)
	al.DeleteBuffers(d.buffers)
	al.DestroyContext(d.context)
	_ = al.CloseDevice(d.handle) // The process is ending.
}
