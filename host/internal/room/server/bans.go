package server

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
)

// Ban keeps an address out of a room for a time. An IPv6 address stands for its /64.
type Ban struct {
	Address netip.Addr `json:"address"`
	Until   time.Time  `json:"until"`
}

// bans is safe for concurrent use.
type bans struct {
	mutex sync.Mutex
	until map[netip.Addr]time.Time
}

func (b *bans) set(origin netip.Addr, until time.Time) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.until == nil {
		b.until = map[netip.Addr]time.Time{}
	}
	b.until[origin] = until
	maps.DeleteFunc(b.until, func(_ netip.Addr, until time.Time) bool { return time.Until(until) <= 0 })
}

// refusal says why nobody from an origin can be seated, or is empty.
func (b *bans) refusal(origin netip.Addr) string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if left := time.Until(b.until[origin]); left > 0 {
		return fmt.Sprintf("the operator has banned this address for another %v", max(left.Round(time.Second), time.Second))
	}
	return ""
}

// Ban seats nobody from a player's address for a time. Those who are seated stay.
func (s *Server) Ban(player *Player, length time.Duration) {
	if player.link != nil {
		s.door.bans.set(player.link.Origin(), time.Now().Add(length))
	}
}

// Unban ends the ban on an address, and reports whether there was one.
func (s *Server) Unban(address netip.Addr) bool {
	origin := transport.OriginOf(address)
	banned := s.door.bans.refusal(origin) != ""
	s.door.bans.set(origin, time.Time{})
	return banned
}

// Bans lists those in force, by address.
func (s *Server) Bans() []Ban {
	s.door.bans.mutex.Lock()
	defer s.door.bans.mutex.Unlock()
	listed := []Ban{}
	for _, origin := range slices.SortedFunc(maps.Keys(s.door.bans.until), netip.Addr.Compare) {
		if until := s.door.bans.until[origin]; time.Until(until) > 0 {
			listed = append(listed, Ban{origin, until})
		}
	}
	return listed
}
