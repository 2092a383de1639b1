package workers

import (
	"sync"
	"testing"
)

func TestEveryItemIsDoneOnceBeforeRunReturns(t *testing.T) {
	for _, size := range []int{1, 2, 7} {
		pool := New(size)
		visits, byWorker := make([]int, 300), make([]int, size)
		for round := range 3000 {
			count := round % len(visits)
			pool.Run(count, 1+round%5, func(begin, end, worker int) {
				for item := begin; item < end; item++ {
					visits[item]++
					byWorker[worker]++ // a race, if two calls ever share a worker
				}
			})
			for item, visited := range visits {
				if (visited == 1) != (item < count) || visited > 1 {
					t.Fatalf("%d threads did item %d of %d %d times", size, item, count, visited)
				}
			}
			clear(visits)
			if round%50 == 0 {
				pool.Rest()
			}
		}
		pool.Close()
	}
}

// The two blocks wait for each other, so the test ends only if both threads run.
func TestParkedThreadsComeBack(t *testing.T) {
	pool := New(2)
	defer pool.Close()
	for range 20 {
		pool.Rest()
		for !pool.shares[1].parked.Load() {
			yield()
		}
		var meeting sync.WaitGroup
		meeting.Add(2)
		var workers [2]int
		pool.Run(2, 1, func(begin, _, worker int) {
			workers[begin] = worker
			meeting.Done()
			meeting.Wait()
		})
		if workers[0] == workers[1] {
			t.Fatalf("worker %d did both blocks", workers[0])
		}
	}
}
