package supervisor

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/trace"
)

// Trace adds a part of the present exchange to the game's trace, if it has one. The part
// begins at an offset from Post. Neither figure is believed beyond the time that has passed.
func (c *Child) Trace(category trace.Category, name string, offset, length time.Duration) {
	if c.supervisor.Trace == nil {
		return
	}
	waited := c.Waited()
	offset = min(max(offset, 0), waited)
	span := trace.Span{Category: category, Name: name, Began: c.asked.Add(offset), Length: min(length, waited-offset)}
	c.supervisor.Trace.Add(trace.Track{PID: c.PID(), Name: c.spec.Name, Kind: string(c.spec.Kind)}, span)
}
