package client

import "github.com/bulkhead-engine/bulkhead/host/internal/room/transport"

// Report is how a player's time in a room has gone so far.
type Report struct {
	ID       string `json:"id"`
	Slot     uint32 `json:"slot"`
	Commands uint64 `json:"commands"`
	// Ended says why the connection has, if it has.
	Ended string `json:"ended,omitempty"`
	Counters
	transport.Traffic
}

// Report returns the player's counters.
func (c *Client) Report() Report {
	report := Report{ID: c.ID, Slot: c.Slot, Commands: c.Command, Counters: c.Counters, Traffic: c.Peer.Traffic()}
	if c.ended != nil {
		report.Ended = c.ended.Error()
	}
	return report
}
