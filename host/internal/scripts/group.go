package scripts

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// group is one script group, and the processes that run it.
type group struct {
	drawing  drawing
	director *Director
	config   *project.ScriptGroup
	budget   time.Duration
	workers  []*worker
	// sources is indexed by ID - 1.
	sources []*source
	modules map[string]*source
	// users holds who has required each path, and misses how often it was not there.
	users  map[string][]*source
	misses int

	events   []protocol.Event
	contacts []protocol.Contact
	startDue bool
	// postage counts messages, and roomPostage what multiplayer sends.
	postage, roomPostage protocol.Postage

	// now is the game time of the latest pass or frame.
	now float64
	// off says that an operator has switched the group off.
	off     bool
	lines   lineAllowance
	ledger  ledger
	callers callers
	sequels []sequel

	encoder wire.Encoder
	pass    protocol.Pass
	// busy holds the workers that have yet to end the pass.
	busy []*worker
	// calling is the ID of the script whose call is being carried out.
	calling uint32
	merger  merger
}

func (d *Director) newGroup(config *project.ScriptGroup) *group {
	g := &group{director: d, config: config, budget: cmp.Or(config.Budget, d.Budget), modules: map[string]*source{}, users: map[string][]*source{}}
	for index := range max(config.Workers, 1) {
		added := &worker{group: g, name: config.Name, share: protocol.Share{Worker: uint32(index), Workers: uint32(config.Workers)}}
		if g.apart() {
			added.name = fmt.Sprintf("%s.%d", config.Name, index+1)
		}
		added.costs = d.Profiler.Group(added.name, g.budget, config.MemoryMB)
		g.workers = append(g.workers, added)
	}
	return g
}

// apart reports whether the group has `workers`.
func (g *group) apart() bool {
	return g.config.Workers > 0
}

// alive reports whether the group has a process.
func (g *group) alive() bool {
	return slices.ContainsFunc(g.workers, func(w *worker) bool { return w.child != nil })
}

// wants reports whether any worker has work in a stage. All of them then take
// part, since what a process has put off waits for its next pass.
func (g *group) wants(stage protocol.Stage) bool {
	return slices.ContainsFunc(g.workers, func(w *worker) bool {
		return w.child != nil && (w.wanted.Has(stage) || stage == protocol.StageStart && (g.startDue || w.alarmDue()))
	})
}

func (g *group) revive(now float64) {
	g.now = now
	for _, w := range g.workers {
		w.revive(now)
	}
}

// resend has every process sent a file in its next pass.
func (g *group) resend(file *source) {
	for _, w := range g.workers {
		w.unsent = append(w.unsent, file.Source)
	}
}

// forgive has lost processes replaced from a game time on, however often they were lost.
func (g *group) forgive(now float64) {
	for _, w := range g.workers {
		w.losses, w.restartAt = 0, now
	}
}
