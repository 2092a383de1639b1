package main

import (
	"os"
	"runtime"
	"slices"
)

type footprint struct {
	megabytes, descriptors, mappings int
}

// usage is what the game holds at one moment.
type usage struct {
	host, children footprint
	// heapKB is the host's live heap, which shows a leak long before its resident size does.
	heapKB    int
	processes int
}

func measure() (now usage) {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	now.heapKB = int(memory.HeapAlloc >> 10)
	now.host.add(os.Getpid())
	for _, pid := range childPIDs() {
		now.children.add(pid)
		now.processes++
	}
	return now
}

// history is the usage at even steps of a run.
type history []usage

func (h history) checks() []check {
	return []check{
		h.flat("host heap, KB", 4096, 10, func(u usage) int { return u.heapKB }),
		h.flat("host memory, MB", 32, 25, func(u usage) int { return u.host.megabytes }),
		h.flat("host descriptors", 2, 0, func(u usage) int { return u.host.descriptors }),
		h.flat("host mappings", 32, 0, func(u usage) int { return u.host.mappings }),
		h.flat("children's memory, MB", 32, 25, func(u usage) int { return u.children.megabytes }),
		h.flat("children's descriptors", 4, 0, func(u usage) int { return u.children.descriptors }),
		h.flat("children's mappings", 64, 0, func(u usage) int { return u.children.mappings }),
		h.flat("processes", 0, 0, func(u usage) int { return u.processes }),
	}
}

// flat compares the second quarter of the run with the last; the first is for warming up.
// It takes their medians, since a sample may fall between a loss and the restart.
func (h history) flat(name string, slack, slackPercent int, read func(usage) int) check {
	quarter := len(h) / 4
	early, late := h[quarter:2*quarter].median(read), h[3*quarter:].median(read)
	most := early + slack + early*slackPercent/100
	return verdict(name, late <= most, "%d, then %d (at most %d)", early, late, most)
}

func (h history) median(read func(usage) int) int {
	if len(h) == 0 {
		return 0
	}
	figures := make([]int, len(h))
	for index, sample := range h {
		figures[index] = read(sample)
	}
	slices.Sort(figures)
	return figures[len(figures)/2]
}
