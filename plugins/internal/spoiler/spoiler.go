// Package spoiler fuzzes a plugin's checkpoint. A saved world is a file that anyone can edit, so a
// plugin must refuse a damaged record or go on working with it.
package spoiler

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

// Damage is what happens to one record on its way to a plugin.
type Damage struct {
	*testing.T
	record, offset int
	patch          []byte
	// cut ends the record after the patch.
	cut     bool
	refused bool
}

// Restore gives the records to a plugin's own Restore, with one of them damaged. A nil Damage does them no harm.
func (d *Damage) Restore(restore func([]sdk.Record) error, records []sdk.Record) error {
	if d == nil {
		return restore(records)
	}
	records = cloned(records)
	data := &records[d.record%len(records)].Data
	from := d.offset % (len(*data) + 1)
	rest := (*data)[min(from+len(d.patch), len(*data)):]
	if d.cut {
		rest = nil
	}
	*data = slices.Concat((*data)[:from], d.patch, rest)
	err := restore(records)
	d.refused = err != nil
	return err
}

// cloned returns records that a plugin may keep and change.
func cloned(records []sdk.Record) []sdk.Record {
	records = slices.Clone(records)
	for index := range records {
		records[index].Data = slices.Clone(records[index].Data)
	}
	return records
}

// Fatalf fails the test, unless the game has stopped because the plugin refused the record.
func (d *Damage) Fatalf(format string, arguments ...any) {
	d.Helper()
	if d.refused {
		d.SkipNow()
	}
	d.T.Fatalf(format, arguments...)
}

// Subject is a plugin whose checkpoint is fuzzed.
type Subject struct {
	Slot string
	// Create returns a plugin whose Restore goes through [Damage.Restore].
	Create func(*Damage) sdk.Plugin
	// Play gives it some state, and returns what uses that after a restart.
	Play func(*sdktest.Game) (use func())
}

func (s Subject) start(t sdktest.T, damage *Damage) *sdktest.Game {
	return sdktest.Start(t, sdktest.Setup{}, sdktest.Slot{Name: s.Slot, Program: sdktest.InProcess(func() sdk.Plugin { return s.Create(damage) })})
}

// FuzzReading gives Restore any key and bytes in one record's place. It needs no game for an input, and so tries many.
func (s Subject) FuzzReading(f *testing.F) {
	bench := s.openBench(f)
	for index, record := range bench.records {
		f.Add(uint8(index), record.Key, record.Data)
	}
	f.Fuzz(func(t *testing.T, index uint8, key string, data []byte) {
		records := cloned(bench.records)
		changed := &records[int(index)%len(records)]
		sound := changed.Key == key && slices.Equal(changed.Data, data)
		changed.Key, changed.Data = key, slices.Clone(data)
		if err := bench.restore(t, s.Create(nil), records); sound && err != nil {
			t.Errorf("its own checkpoint was refused: %v", err)
		}
	})
}

// FuzzPlaying restarts the plugin from a damaged checkpoint, and plays on. Only damage that it accepts costs a game.
func (s Subject) FuzzPlaying(f *testing.F) {
	bench := s.openBench(f)
	extremes := extremes()
	for index := range uint8(4) {
		f.Add(index, uint16(8*index), index, []byte{}, index == 3)
	}
	f.Fuzz(func(t *testing.T, record uint8, offset uint16, extreme uint8, more []byte, cut bool) {
		damage := &Damage{T: t, record: int(record), offset: int(offset), patch: slices.Concat(extremes[int(extreme)%len(extremes)], more), cut: cut}
		if bench.restore(t, s.Create(damage), bench.records) != nil {
			return
		}
		game := s.start(damage, damage)
		use := s.Play(game)
		game.Restart(s.Slot)
		game.Tick(3)
		use()
		game.Tick(1)
	})
}

// extremes are what a patch may begin with: nothing, or a number that a fuzzer would seldom spell byte by byte.
func extremes() [][]byte {
	patches := [][]byte{nil}
	for _, number := range []float64{math.NaN(), 1e300, -1, math.Inf(1), 0, 1e17, 1e-300} {
		patches = append(patches, binary.LittleEndian.AppendUint64(nil, math.Float64bits(number)))
	}
	for _, number := range []uint32{math.MaxUint32, math.MaxInt32, math.Float32bits(float32(math.NaN()))} {
		patches = append(patches, binary.LittleEndian.AppendUint32(nil, number))
	}
	return patches
}
