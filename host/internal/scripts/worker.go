package scripts

import (
	"fmt"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// A lost process is replaced at the next frame. If that keeps happening, each
// replacement waits twice as long as the one before. All in seconds of game time.
const (
	promptRestarts = protocol.MaxStrikes
	firstBackoff   = 0.5
	longestBackoff = 30.0
	// forgiveAfter is how long a process must live for the count to start again.
	forgiveAfter = 60.0
)

// worker is the place of one process in a group, and the process that fills it now. A group with no `workers` has one.
type worker struct {
	group *group
	// name is the group's, with a dot and a number if it has `workers`.
	name  string
	share protocol.Share
	costs *perf.Group

	// child is nil from when a process is lost until it is replaced.
	child  *supervisor.Child
	thread int
	// linked holds, for each slot, the plugin process that the child has a link to.
	linked []*supervisor.Child
	// briefed is the process that has been told of the scene and of the nodes that the group has made.
	briefed *supervisor.Child
	unsent  []protocol.Source
	wanted  protocol.Stages
	// alarm is the game time of the process's first timer, or nil.
	alarm value.Value

	losses    int
	restartAt float64
	// unplayed says that the next process starts a game from its beginning.
	unplayed bool

	// The rest is about the present pass. The result counts only if there is no failure.
	meter   budget
	result  protocol.Result
	failure error
	taping  taping
}

// String names the worker in a sentence.
func (w *worker) String() string {
	if w.share.Apart() {
		return fmt.Sprintf("worker %d of the script group %s", w.share.Worker+1, w.group.config.Name)
	}
	return "the script group " + w.name
}

// running returns the ID of the script that the process says it is running.
func (w *worker) running() uint32 {
	return w.child.Link().PeerSignals()[protocol.SignalRunning].Load()
}

// launch starts a process, which the caller enrols.
func (w *worker) launch() error {
	g, director := w.group, w.group.director
	child, err := director.Supervisor.Start(supervisor.Spec{Name: w.name, Kind: supervisor.KindScripts, Binary: director.binary, OnTrial: true})
	if err != nil {
		return err
	}
	config := protocol.Config{
		Group:       g.config.Name,
		MemoryMB:    g.memoryMB(),
		FastVectors: director.Files.Config.ScriptVec3 == project.Vec3Fast,
		ObjectStyle: director.Files.Config.ScriptStyle == project.StyleObject,
		Seed:        director.Seed,
		TickRate:    float64(director.Files.Config.TickRate),
		Components:  director.Catalog.Declarations(),
		Services:    director.services(),
		Allow:       g.config.Allow,
		MaxNodes:    g.config.MaxNodes,
		Layers:      director.Files.Config.Layers,
		Actions:     director.Actions,
		OwnActions:  director.Files.Config.Actions,
		Role:        director.Role,
		Taped:       director.Tape != nil,
		Share:       w.share,
	}
	ready, err := supervisor.Ask[protocol.Ready](child, protocol.MethodConfigure, config)
	if err != nil {
		return child.Fail(err)
	}
	if _, err := child.ThreadTimes(ready.Thread); err != nil {
		return child.Fail(fmt.Errorf("its CPU time cannot be read, so no budget could be kept: %w", err))
	}
	w.child = child
	w.thread = ready.Thread
	w.linked = make([]*supervisor.Child, len(director.Plugins.Slots()))
	return nil
}

// link gives the process a link to each plugin that it has none to yet.
func (w *worker) link() error {
	for index, slot := range w.group.director.Plugins.Slots() {
		for slot.Child() != nil && slot.Child() != w.linked[index] && len(slot.Manifest().Functions) > 0 {
			culprit, err := supervisor.Connect(w.child, slot.Child())
			switch {
			case err == nil:
				w.linked[index] = slot.Child()
			case culprit == slot.Child():
				slot.Recover(err)
			default:
				return err
			}
		}
	}
	return nil
}

// revive notices a process that died while idle, and replaces a lost one when its time has come.
func (w *worker) revive(now float64) {
	g := w.group
	if w.takeMishaps(); w.child != nil && w.taping.loss != nil {
		w.lose(w.taping.loss)
	}
	if w.child != nil && w.child.Exited() {
		w.lose(shm.ErrClosed)
	}
	if w.child != nil || g.off || now < w.restartAt || g.director.abandoned || g.director.Supervisor.Quitting() {
		return
	}
	if err := w.launch(); err != nil {
		g.report(zerolog.ErrorLevel, protocol.Origin{}, fmt.Sprintf("%s could not be restarted: %v; %s", w, err, w.backOff()), "")
		return
	}
	g.director.Supervisor.Enrol(w.child)
	g.retract(0, w.share)
	w.alarm = value.Value{}
	g.startDue = true
	w.wanted = 0
	w.unsent = nil
	for _, source := range g.sources {
		resent := source.Source
		resent.Restarted = !w.unplayed
		w.unsent = append(w.unsent, resent)
	}
	w.unplayed = false
}

// lose ends the process. Nothing of the pass it was in reaches the world.
func (w *worker) lose(cause error) {
	g := w.group
	running := w.running()
	failure := w.child.Fail(cause)
	origin := protocol.Origin{Script: w.noteLoss(cause, failure, running)}
	w.child = nil
	if !g.alive() {
		g.events = nil
	}
	if g.director.Supervisor.Quitting() {
		return
	}
	g.endCalls()
	g.deafen(w.share)
	message := fmt.Sprintf("the process of %s was lost", w)
	culprit := g.source(origin.Script)
	if culprit != nil {
		message += " while it ran this script"
	}
	g.report(zerolog.ErrorLevel, origin, fmt.Sprintf("%s: %v; %s", message, failure, w.backOff()), "")
	if culprit == nil {
		return
	}
	// A process can be killed from outside, and in a long game a busy script would collect the blame for that.
	if g.now-culprit.killedAt > forgiveAfter {
		culprit.kills = 0
	}
	culprit.kills, culprit.killedAt = culprit.kills+1, g.now
	if culprit.kills >= protocol.MaxStrikes {
		w.stop(culprit, origin, fmt.Sprintf("its process was lost %d times while running it", culprit.kills))
	}
}

// backOff sets when the next process starts, and says so.
func (w *worker) backOff() string {
	g := w.group
	if g.now-w.restartAt > forgiveAfter {
		w.losses = 0
	}
	w.losses++
	w.restartAt = g.now
	if w.losses <= promptRestarts {
		return "its scripts start again in a new one"
	}
	delay := min(firstBackoff*float64(int(1)<<min(w.losses-promptRestarts-1, 16)), longestBackoff)
	w.restartAt += delay
	return fmt.Sprintf("it keeps dying, so its scripts start again in %g s", delay)
}

// stop stops a script that this process has given up on, and has the group's others drop it.
func (w *worker) stop(script *source, origin protocol.Origin, reason string) {
	script.Stopped = true
	w.group.report(zerolog.ErrorLevel, origin, "the script is stopped, because "+reason, "")
	for _, other := range w.group.workers {
		if other != w {
			other.unsent = append(other.unsent, script.Source)
		}
	}
}
