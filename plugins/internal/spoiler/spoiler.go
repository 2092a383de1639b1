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

// Restore gives the records to a plugin's own Restore, with one of them damaged.
func (d *Damage) Restore(restore func([]sdk.Record) error, records []sdk.Record) error {
	records = slices.Clone(records)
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

// Fatalf fails the test, unless the game has stopped because the plugin refused the record.
func (d *Damage) Fatalf(format string, arguments ...any) {
	d.Helper()
	if d.refused {
		d.SkipNow()
	}
	d.T.Fatalf(format, arguments...)
}

// Fuzz restarts a plugin from a damaged checkpoint. create returns a plugin whose Restore goes
// through [Damage.Restore]. play gives it some state, and returns what uses that after the restart.
func Fuzz(f *testing.F, slot string, create func(*Damage) sdk.Plugin, play func(*sdktest.Game) (use func())) {
	f.Add(uint8(0), uint16(0), []byte{}, false)
	for index, number := range []float64{math.NaN(), 1e300, -1} {
		f.Add(uint8(index), uint16(8*index), binary.LittleEndian.AppendUint64(nil, math.Float64bits(number)), index == 2)
	}
	f.Fuzz(func(t *testing.T, record uint8, offset uint16, patch []byte, cut bool) {
		damage := &Damage{T: t, record: int(record), offset: int(offset), patch: patch, cut: cut}
		game := sdktest.Start(damage, sdktest.Setup{}, sdktest.Slot{Name: slot, Program: sdktest.InProcess(func() sdk.Plugin { return create(damage) })})
		use := play(game)
		if len(game.Records(slot)) == 0 {
			t.Fatal("the plugin has no records to damage")
		}
		game.Restart(slot)
		game.Tick(3)
		use()
		game.Tick(1)
	})
}
