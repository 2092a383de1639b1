package adapter

import (
	"encoding/binary"
	"errors"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	maxWarp  = 100_000
	clockKey = "clock"
)

// clock is the time on the rails. Its fields, in this order, are the plugin's one record.
type clock struct {
	Time, Warp float64
	// Seconds is the length of a tick, and Tick the last that Time counts.
	Seconds float64
	Tick    uint64
	// Resting says that ticks go by without the plugin being woken.
	Resting bool
}

var _ sdk.Checkpointer = (*Plugin)(nil)

func (c *clock) now(tick uint64) float64 {
	if !c.Resting || tick < c.Tick {
		return c.Time
	}
	return c.Time + float64(tick-c.Tick)*c.Seconds*c.Warp
}

func (c *clock) setWarp(tick uint64, warp float64) {
	c.Time, c.Tick, c.Warp = c.now(tick), tick, warp
}

// begin brings Time to the start of a tick.
func (c *clock) begin(tick uint64, seconds float64) {
	if c.Resting && c.Tick <= tick {
		c.Time = c.now(tick) - c.Seconds*c.Warp
	}
	c.Tick, c.Seconds, c.Resting = tick, seconds, false
}

// CheckpointFormat implements sdk.Checkpointer.
func (p *Plugin) CheckpointFormat() sdk.Format {
	return sdk.Format{Name: "bulkhead-space", Version: 1}
}

// Checkpoint implements sdk.Checkpointer.
func (p *Plugin) Checkpoint(changes *sdk.Changes) {
	data, _ := binary.Append(nil, binary.LittleEndian, &p.clock) // It refuses only a type of no fixed size.
	changes.Put(clockKey, data)
}

// Restore implements sdk.Checkpointer.
func (p *Plugin) Restore(records []sdk.Record) error {
	for _, record := range records {
		var kept clock
		_, err := binary.Decode(record.Data, binary.LittleEndian, &kept)
		if err != nil || record.Key != clockKey || !geom.V(kept.Time, kept.Warp, kept.Seconds).Sane() || kept.Warp < 1 || kept.Warp > maxWarp {
			return errors.New("the record of the rails' time is damaged")
		}
		p.clock = kept
	}
	return nil
}
