package instance

import (
	"container/heap"
	"math"
)

// slack absorbs the rounding in a sum of frame times, so that 90 frames of 1/60 s reach 1.5 s.
const slack = 1e-7

// agenda holds tasks until a measure that only grows, such as game time, reaches theirs.
type agenda struct {
	tasks taskHeap
	added uint64
}

func (a *agenda) add(task *Task, due float64) {
	a.added++
	task.due = due
	task.sequence = a.added
	task.agenda = a
	heap.Push(&a.tasks, task)
}

// next returns when the first task is due, or infinity.
func (a *agenda) next() float64 {
	if len(a.tasks) == 0 {
		return math.Inf(1)
	}
	return a.tasks[0].due
}

// take removes the tasks that are due, earliest first.
func (a *agenda) take(now float64) []*Task {
	var due []*Task
	for a.next() <= now+slack {
		due = append(due, a.tasks[0])
		a.tasks[0].unschedule()
	}
	return due
}

func (t *Task) unschedule() {
	if t != nil && t.agenda != nil {
		heap.Remove(&t.agenda.tasks, t.place)
		t.agenda = nil
	}
}

// taskHeap is a heap.Interface that breaks ties by the order of adding.
type taskHeap []*Task

func (h *taskHeap) Len() int { return len(*h) }

func (h *taskHeap) Less(i, j int) bool {
	a, b := (*h)[i], (*h)[j]
	return a.due < b.due || a.due == b.due && a.sequence < b.sequence
}

func (h *taskHeap) Swap(i, j int) {
	tasks := *h
	tasks[i], tasks[j] = tasks[j], tasks[i]
	tasks[i].place = i
	tasks[j].place = j
}

func (h *taskHeap) Push(held any) {
	task, _ := held.(*Task)
	task.place = len(*h)
	*h = append(*h, task)
}

func (h *taskHeap) Pop() any {
	last := len(*h) - 1
	task := (*h)[last]
	(*h)[last] = nil
	*h = (*h)[:last]
	return task
}
