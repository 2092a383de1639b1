package server

// Report is how a room has gone so far.
type Report struct {
	Ticks uint64 `json:"ticks"`
	// Seatings counts the players who have ever been seated.
	Seatings uint64 `json:"seatings"`
	Counters
	Players []PlayerReport `json:"players"`
}

// PlayerReport is one seated player's part of a Report.
type PlayerReport struct {
	ID      string `json:"id"`
	Slot    uint32 `json:"slot"`
	Address string `json:"address"`
	Stats
}

// Report returns the room's counters, and each player's.
func (s *Server) Report() Report {
	report := Report{Ticks: s.tick, Seatings: s.seatings, Counters: s.Counters, Players: []PlayerReport{}}
	for _, player := range s.players {
		report.Players = append(report.Players, PlayerReport{player.ID, player.Slot, player.Peer.Address(), player.Stats()})
	}
	return report
}
