package checkpoint

import (
	"maps"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// sweep is a ChangeDeletePrefix and its place in a batch.
type sweep struct {
	prefix string
	place  int
}

// swept gives each key that a batch's prefixes cover, whether stored or put by the batch, the place of the last
// that does. It walks keys and prefixes side by side, since a scan for each prefix would let a plugin stall the host.
func (s *Store) swept(changes []wire.Change) map[string]int {
	var sweeps []sweep
	for place, change := range changes {
		if change.Kind == wire.ChangeDeletePrefix {
			sweeps = append(sweeps, sweep{change.Key, place})
		}
	}
	if sweeps == nil {
		return nil
	}
	keys := slices.Collect(maps.Keys(s.records))
	for _, change := range changes {
		if change.Kind == wire.ChangePut {
			keys = append(keys, change.Key)
		}
	}
	slices.Sort(keys)
	slices.SortFunc(sweeps, func(a, b sweep) int { return strings.Compare(a.prefix, b.prefix) })

	places := map[string]int{}
	// Each prefix in nested begins the next, and has the latest place of itself and those before it.
	var nested []sweep
	for _, key := range keys {
		for ; len(sweeps) > 0 && sweeps[0].prefix <= key; sweeps = sweeps[1:] {
			next := sweeps[0]
			if nested = covering(nested, next.prefix); len(nested) > 0 {
				next.place = max(next.place, nested[len(nested)-1].place)
			}
			nested = append(nested, next)
		}
		if nested = covering(nested, key); len(nested) > 0 {
			places[key] = nested[len(nested)-1].place
		}
	}
	return places
}

// covering returns those of some nested prefixes that begin a key.
func covering(nested []sweep, key string) []sweep {
	for len(nested) > 0 && !strings.HasPrefix(key, nested[len(nested)-1].prefix) {
		nested = nested[:len(nested)-1]
	}
	return nested
}
