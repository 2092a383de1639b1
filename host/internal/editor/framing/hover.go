package framing

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
)

// hoverDelay is how long the pointer rests before a pick, which waits for the GPU and so is not made as it sweeps by.
const hoverDelay = 250 * time.Millisecond

// Hover finds what a pointer rests on. The zero value is ready.
type Hover struct {
	at      lens.Pixel
	picture int
	since   time.Time
	picked  bool
	node    world.Node
}

// Rest is told in each frame where the pointer is, on the picture of some number. It picks once
// when both have held still for a moment, and until then returns the zero node.
func (h *Hover) Rest(at lens.Pixel, picture int, now time.Time, pick func() world.Node) world.Node {
	if h.since.IsZero() || at != h.at || picture != h.picture {
		*h = Hover{at: at, picture: picture, since: now}
	}
	if !h.picked && now.Sub(h.since) >= hoverDelay {
		h.picked, h.node = true, pick()
	}
	return h.node
}
