package scripts

import (
	"fmt"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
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

// group is one script group and the process that runs it now.
type group struct {
	drawing  drawing
	director *Director
	config   *project.ScriptGroup
	budget   time.Duration
	costs    *perf.Group
	// sources is indexed by ID - 1.
	sources []*source
	modules map[string]*source
	// users holds who has required each path, and misses how often it was not there.
	users  map[string][]*source
	misses int

	// child is nil from when a process is lost until it is replaced.
	child  *supervisor.Child
	thread int
	// linked holds, for each slot, the plugin process that the child has a link to.
	linked   []*supervisor.Child
	unsent   []protocol.Source
	events   []protocol.Event
	contacts []protocol.Contact
	wanted   protocol.Stages
	startDue bool
	// alarm is the game time of the process's first timer, or nil.
	alarm value.Value
	// postage counts messages, and roomPostage what multiplayer sends.
	postage, roomPostage protocol.Postage

	// now is the game time of the latest pass or frame.
	now       float64
	losses    int
	restartAt float64
	// unplayed says that the next process starts a game from its beginning.
	unplayed bool
	// off says that an operator has switched the group off.
	off     bool
	lines   lineAllowance
	ledger  ledger
	callers callers
	sequels []sequel

	encoder wire.Encoder
	pass    protocol.Pass
	result  protocol.Result
}

func (g *group) launch() error {
	director := g.director
	child, err := director.Supervisor.Start(supervisor.Spec{Name: g.config.Name, Kind: supervisor.KindScripts, Binary: director.binary})
	if err != nil {
		return err
	}
	config := protocol.Config{
		Group:       g.config.Name,
		MemoryMB:    g.config.MemoryMB,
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
	}
	ready, err := supervisor.Ask[protocol.Ready](child, protocol.MethodConfigure, config)
	if err != nil {
		return child.Fail(err)
	}
	if _, err := child.ThreadTimes(ready.Thread); err != nil {
		return child.Fail(fmt.Errorf("its CPU time cannot be read, so no budget could be kept: %w", err))
	}
	g.child = child
	g.thread = ready.Thread
	g.linked = make([]*supervisor.Child, len(director.Plugins.Slots()))
	return nil
}

func (g *group) wants(stage protocol.Stage) bool {
	return g.child != nil && (g.wanted.Has(stage) || stage == protocol.StageStart && (g.startDue || g.alarmDue()))
}

// link gives the process a link to each plugin that it has none to yet.
func (g *group) link() error {
	for index, slot := range g.director.Plugins.Slots() {
		for slot.Child() != nil && slot.Child() != g.linked[index] && len(slot.Manifest().Functions) > 0 {
			culprit, err := supervisor.Connect(g.child, slot.Child())
			switch {
			case err == nil:
				g.linked[index] = slot.Child()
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
func (g *group) revive(now float64) {
	g.now = now
	if g.child != nil && g.child.Exited() {
		g.lose(shm.ErrClosed)
	}
	if g.child != nil || g.off || now < g.restartAt || g.director.abandoned || g.director.Supervisor.Quitting() {
		return
	}
	if err := g.launch(); err != nil {
		g.report(zerolog.ErrorLevel, protocol.Origin{}, fmt.Sprintf("the script group %s could not be restarted: %v; %s", g.config.Name, err, g.backOff()), "")
		return
	}
	g.retract(0)
	g.alarm = value.Value{}
	g.startDue = true
	g.wanted = 0
	g.unsent = nil
	for _, source := range g.sources {
		resent := source.Source
		resent.Restarted = !g.unplayed
		g.unsent = append(g.unsent, resent)
	}
	g.unplayed = false
}

// lose ends the group's process. Nothing of the pass it was in reaches the world.
func (g *group) lose(cause error) {
	origin := protocol.Origin{Script: g.child.Link().PeerSignals()[protocol.SignalRunning].Load()}
	failure := g.child.Fail(cause)
	g.child = nil
	g.events = nil
	if g.director.Supervisor.Quitting() {
		return
	}
	g.endCalls()
	g.deafen()
	message := fmt.Sprintf("the process of the script group %s was lost", g.config.Name)
	culprit := g.source(origin.Script)
	if culprit != nil {
		message += " while it ran this script"
	}
	g.report(zerolog.ErrorLevel, origin, fmt.Sprintf("%s: %v; %s", message, failure, g.backOff()), "")
	if culprit == nil {
		return
	}
	culprit.kills++
	if culprit.kills >= protocol.MaxStrikes {
		g.stop(culprit, origin, fmt.Sprintf("its process was lost %d times while running it", culprit.kills))
	}
}

// backOff sets when the next process starts, and says so.
func (g *group) backOff() string {
	if g.now-g.restartAt > forgiveAfter {
		g.losses = 0
	}
	g.losses++
	g.restartAt = g.now
	if g.losses <= promptRestarts {
		return "its scripts start again in a new one"
	}
	delay := min(firstBackoff*float64(int(1)<<min(g.losses-promptRestarts-1, 16)), longestBackoff)
	g.restartAt += delay
	return fmt.Sprintf("it keeps dying, so its scripts start again in %g s", delay)
}

func (g *group) stop(script *source, origin protocol.Origin, reason string) {
	script.Stopped = true
	g.report(zerolog.ErrorLevel, origin, "the script is stopped, because "+reason, "")
}
