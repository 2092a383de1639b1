// Package physics simulates rigid bodies.
//
// Make a [World], [World.Add] bodies to it, and call [World.Step] once a tick;
// [World.Moved] then lists what changed. The same calls in the same order give
// the same bits, whatever the [Options].
//
// A world and its bodies belong to one goroutine at a time. Only queries and
// getters may run side by side.
package physics

import (
	"fmt"
	"runtime"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/kernel"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/workers"
)

// Options choose how a world does its work. None changes the result.
type Options struct {
	Threads  int  // zero is every core
	Portable bool // use no assembly, even where the CPU could run it
}

// World is a set of bodies that collide with each other.
type World struct {
	pool        *workers.Pool
	solver      *solver.Solver
	broadphase  broadphase
	narrowphase narrowphase
	islands     islands
	joints      jointSet
	characters  characterSet
	fields      gravityFields
	fast        fastBodies
	filter      filter
	audience    audience
	watch       stopwatch
	frame       Frame
	regions     []*region // the world's own, and those of the frames that are apart
	stage       *World    // where characters are rehearsed

	gravity geom.Vec3
	dt      float64 // of the step in hand, or else of the last
	steps   uint64

	bodies    []*Body // in no order, as are the other lists
	awake     []*Body
	grounds   []*Body
	disturbed []*Body // written to since the last step
	moved     []*Body
	footings  []Footing // of moved
	solved    []uint32  // the solver's rows for the awake bodies that touch something
	outcomes  []bodyOutcome

	loadJob, advanceJob, footingJob workers.Job
}

// NewWorld returns an empty world with no gravity. Close it to end its threads.
func NewWorld(options Options) (*World, error) {
	if err := within("threads", float64(options.Threads), 0, MaxThreads); err != nil {
		return nil, err
	}
	threads := options.Threads
	if threads == 0 {
		threads = min(runtime.GOMAXPROCS(0), MaxThreads)
	}
	kernels := kernel.Fastest()
	if options.Portable {
		kernels = kernel.Portable()
	}
	w := &World{pool: workers.New(threads)}
	w.solver = solver.New(w.pool, kernels)
	w.frame = Frame{region: &region{}, world: w}
	w.regions = []*region{w.frame.region}
	w.broadphase.init(threads)
	w.narrowphase.init(w, threads)
	w.loadJob, w.advanceJob, w.footingJob = w.loadBodies, w.advanceBodies, w.findFootings
	return w, nil
}

// Close ends the world's threads. The world must not be stepped afterwards.
func (w *World) Close() {
	w.pool.Close()
}

// Step advances the world by dt seconds. Its cost follows the number of bodies
// that are awake, and it allocates only when the world outgrows its lists.
func (w *World) Step(dt float64) error {
	if err := within("the step's duration", dt, MinStep, MaxStep); err != nil {
		return err
	}
	w.dt = dt
	w.steps++
	w.watch.begin()
	w.applyGravity()
	w.absorbWrites()
	w.unearth()
	w.watch.lap(StageBroadphase)
	w.gatherCharacters()
	w.watch.lap(StageStatic)
	w.findPairs()
	w.watch.lap(StageBroadphase)
	w.collide()
	w.steerCharacters()
	w.expectMeetings()
	w.watch.lap(StageStatic)
	w.prepareJoints()
	w.watch.lap(StageJoints)
	w.solve()
	w.lapContacts()
	w.noteFastBodies()
	w.watch.lap(StageSweeps)
	w.advance()
	w.lapBodies(StageStatic)
	w.sweepFastBodies()
	w.watch.lap(StageSweeps)
	w.settleCharacters()
	w.gatherMeetings()
	w.watch.lap(StageStatic)
	w.sleep()
	w.watch.lap(StageSleep)
	w.gatherFootings()
	w.pool.Rest()
	w.watch.lap(StageStatic)
	return nil
}

// Idle reports whether no body is awake. Steps then change nothing until a body
// or the world is written to.
func (w *World) Idle() bool {
	return len(w.awake) == 0
}

// Moved returns, once each, the bodies that were awake in the last step, and the
// movable ones that were added, redefined or put to sleep just before it. The
// list lasts until the next step.
func (w *World) Moved() []*Body {
	return w.moved
}

func within(name string, number, low, high float64) error {
	if number >= low && number <= high {
		return nil
	}
	return fmt.Errorf("%s is %v: it must be from %v to %v", name, number, low, high)
}

func sane(name string, v geom.Vec3) error {
	if v.Sane() {
		return nil
	}
	return fmt.Errorf("%s is (%v, %v, %v): each part must be a number within ±%v", name, v.X, v.Y, v.Z, geom.MaxMagnitude)
}

// removeAt takes an item out of an unordered list. It returns the item that took
// its place, which is the item itself if it was last.
func removeAt[Item any](list *[]*Item, index int32) *Item {
	last := len(*list) - 1
	filler := (*list)[last]
	(*list)[index] = filler
	(*list)[last] = nil
	*list = (*list)[:last]
	return filler
}

// resized returns a list of count items, in the old one's memory if they fit.
func resized[Item any](list []Item, count int) []Item {
	if count > cap(list) {
		return make([]Item, count, 2*count)
	}
	return list[:count]
}
