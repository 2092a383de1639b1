package supervisor

import (
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// Soonest waits up to a timeout until one of several children has something for [Child.Poll], and
// returns the place of the first that has, or 0. They share the time waited between them.
func Soonest(timeout time.Duration, children []*Child) int {
	var few [8]*shm.Link
	links := few[:0]
	for _, child := range children {
		links = append(links, child.link)
	}
	began := time.Now()
	shm.Wait(timeout, links...)
	share := time.Since(began) / time.Duration(len(children))
	for _, child := range children {
		child.blocked += share
	}
	return max(slices.IndexFunc(links, (*shm.Link).Ready), 0)
}
