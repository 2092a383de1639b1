package main

import (
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
)

const (
	// A blow lands up to maxDelay after its frame begins, so it finds its victim at any point of its work.
	maxDelay = 3 * time.Millisecond
	maxPause = 300 * time.Millisecond
	// firstBlow is the frame by which every child has been started.
	firstBlow = framesASecond
)

type blow int

const (
	kill blow = iota
	// pause is a freeze that ends before the host gives up.
	pause
	// hang is a freeze that only the host ends. A child that it has no need of is thawed at the next blow.
	hang
)

// abuser hits the game's children in turn. A round's order is always the same, so that no child is lost
// often enough to be switched off or to have a script stopped.
type abuser struct {
	played  *island
	random  *rand.Rand
	gap     int
	victims []string
	turns   int
	dealt   map[string]*[hang + 1]int
	landing sync.WaitGroup
	last    *os.Process
}

func newAbuser(played *island, seed uint64, gap int) *abuser {
	return &abuser{played: played, random: rand.New(rand.NewPCG(seed, 0)), gap: gap, dealt: map[string]*[hang + 1]int{}}
}

// children returns the process of each slot and group, and the speaker's. It is 0 for one that has none.
func (a *abuser) children() map[string]int {
	pids := map[string]int{audio.Program: 0}
	for _, process := range a.played.Perf().ProcessTotals() {
		if process.Kind != supervisor.KindHost {
			pids[process.Name] = process.PID
		}
	}
	for _, pid := range childPIDs() {
		if programOf(pid) == audio.Program {
			pids[audio.Program] = pid
		}
	}
	return pids
}

func (a *abuser) beforeFrame(frame int) {
	if frame == firstBlow {
		a.victims = slices.Sorted(maps.Keys(a.children()))
		a.random.Shuffle(len(a.victims), func(i, j int) { a.victims[i], a.victims[j] = a.victims[j], a.victims[i] })
		for _, name := range a.victims {
			a.dealt[name] = new([hang + 1]int)
		}
	}
	// Each blow comes in a seeded frame of the first half of its gap, or it would meet the same step of the routine every day.
	if due := frame - firstBlow - a.turns*a.gap; due < 0 || due < a.gap/2 && a.random.IntN(a.gap/2-due) > 0 {
		return
	}
	a.end()
	name, chosen := a.victims[a.turns%len(a.victims)], a.choose(a.turns/len(a.victims))
	delay, length := time.Duration(a.random.Int64N(int64(maxDelay))), time.Duration(a.random.Int64N(int64(maxPause)))
	a.turns++
	if a.last = ownChild(a.children()[name]); a.last != nil {
		a.landing.Go(func() {
			time.Sleep(delay)
			if strike(a.last, chosen, length) == nil {
				a.dealt[name][chosen]++
			}
		})
	}
}

// choose has every other round kill, and the rest freeze.
func (a *abuser) choose(round int) blow {
	switch {
	case round%2 == 0:
		return kill
	case a.random.IntN(2) == 0:
		return hang
	default:
		return pause
	}
}

func strike(victim *os.Process, chosen blow, length time.Duration) error {
	if chosen == kill {
		return victim.Signal(syscall.SIGKILL)
	}
	err := victim.Signal(syscall.SIGSTOP)
	if chosen == pause {
		time.Sleep(length)
		_ = victim.Signal(syscall.SIGCONT)
	}
	return err
}

// ownChild returns nil unless the process is a child of this one. The handle is taken first, and
// stays with its process, so a signal never reaches another that is given the same id.
func ownChild(pid int) *os.Process {
	if pid <= 0 {
		return nil
	}
	process, err := os.FindProcess(pid)
	if err != nil {
		return nil
	}
	if !slices.Contains(childPIDs(), pid) {
		_ = process.Release()
		return nil
	}
	return process
}

// end waits for the last blow to land, and thaws its victim if that is still there.
func (a *abuser) end() {
	a.landing.Wait()
	if a.last != nil {
		_ = a.last.Signal(syscall.SIGCONT)
		_ = a.last.Release()
		a.last = nil
	}
}

// check wants every child to have been killed and frozen, and to be running all the same.
func (a *abuser) check() check {
	const name = "children"
	var total [hang + 1]int
	running := a.children()
	for _, victim := range a.victims {
		dealt := a.dealt[victim]
		switch {
		case running[victim] == 0:
			return verdict(name, false, "%s is not running", victim)
		case dealt[kill] == 0 || dealt[pause]+dealt[hang] == 0:
			return verdict(name, false, "%s was not both killed and frozen; play for longer, or with a shorter gap", victim)
		}
		for kind, count := range dealt {
			total[kind] += count
		}
	}
	return verdict(name, true, "all %d run after %d kills, %d short freezes and %d lasting ones", len(a.victims), total[kill], total[pause], total[hang])
}
