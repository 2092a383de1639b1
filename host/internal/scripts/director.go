// Package scripts is the host's side of Lua. It gives each script group a
// sandboxed process, runs passes in it under a CPU budget, and applies what a
// pass proposes. It runs no Lua itself, and trusts nothing that it is sent.
package scripts

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/contacts"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/watch"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Program is the script host's binary.
const Program = "bulkhead-scripthost"

// Setup is what scripts run in.
type Setup struct {
	Files      *project.Project
	World      *world.World
	Stage      *stage.Stage
	Plugins    *slots.Set
	Catalog    *component.Catalog
	Supervisor *supervisor.Supervisor
	Book       *logbook.Book
	Meter      *timing.Meter
	Profiler   *perf.Profiler
	// Budget is the CPU time of a pass for the groups that set none.
	Budget time.Duration
	Seed   uint64
	// Services are the Lua tables that the host itself offers.
	Services []Service
	// Actions are the named controls as they are bound now.
	Actions []protocol.Action
	// Role is empty in solo play.
	Role protocol.Role
	// Tape is nil unless the game is recorded or replayed.
	Tape *replay.Tape
}

// Moment is when a pass happens.
type Moment struct {
	Frame       uint64
	Time, Delta float64
	Input       *protocol.Input
}

// Director runs every script group of one game.
type Director struct {
	Setup
	// Referee is nil in solo play.
	Referee Referee

	binary  string
	groups  []*group
	sources map[string]*source
	cursor  table.Cursor
	// watcher is nil if the system has none to spare.
	watcher *watch.Watcher
	// replayed holds the latest text of each file that a replay has reloaded.
	replayed map[string][]byte
	// doomed are the nodes that scripts have asked to destroy.
	doomed      []world.Node
	mouseLocked bool
	scenes      sceneQueue
	contacts    *contacts.Book
	variables   protocol.Variables
	variableSet func(protocol.Variable, value.Value)
	steering    steering
	// abandoned says that no script is to run again.
	abandoned bool
}

// Start starts the processes of each group. After an error, closing the supervisor ends them.
func Start(setup Setup) (*Director, error) {
	binary, err := supervisor.Locate(Program)
	if err != nil {
		return nil, err
	}
	director := &Director{Setup: setup, binary: binary, sources: map[string]*source{}}
	setup.Plugins.Audience = director
	director.variables.Alive = setup.World.Alive
	director.contacts = contacts.New(setup.World)
	if err := director.autoload(); err != nil {
		return nil, err
	}
	if setup.Tape.Replaying() {
		director.replayed = map[string][]byte{}
	} else if director.watcher, err = watch.New(setup.Files.Dir); err != nil {
		setup.Book.Add(logbook.Entry{Level: zerolog.WarnLevel, Message: fmt.Sprintf("saving a script will not reload it: %v", err)})
	}
	var workers []*worker
	for index := range setup.Files.Config.Groups {
		group := director.newGroup(&setup.Files.Config.Groups[index])
		director.groups = append(director.groups, group)
		workers = append(workers, group.workers...)
	}
	failures := make([]error, len(workers))
	var launches sync.WaitGroup
	for index, worker := range workers {
		launches.Go(func() {
			if err := worker.launch(); err != nil {
				failures[index] = fmt.Errorf("%s: %w", worker, err)
			}
		})
	}
	launches.Wait()
	// They are listed in the project's order, and not in that of their arrival.
	for _, worker := range workers {
		if worker.child != nil {
			setup.Supervisor.Enrol(worker.child)
		}
	}
	return director, errors.Join(failures...)
}

// Close stops watching for saves. A nil director has nothing to close.
func (d *Director) Close() {
	if d != nil && d.watcher != nil {
		_ = d.watcher.Close()
	}
}

// Abandon has no script run again. It may be called while a pass is late, which it then cuts short.
func (d *Director) Abandon() {
	d.abandoned = true
}

// Dismiss ends every process, and closes the director.
func (d *Director) Dismiss() {
	for _, group := range d.groups {
		group.dismiss()
	}
	d.Close()
}

// MouseLocked reports whether scripts want the pointer captured. With a nil director none does.
func (d *Director) MouseLocked() bool {
	return d != nil && d.mouseLocked
}

// BeginFrame reloads saved scripts, replaces lost processes and starts the scripts of new nodes.
func (d *Director) BeginFrame(moment Moment) {
	defer d.Meter.Enter(d.Meter.Enter(timing.Scripts))
	d.eraseLines(false)
	d.changeScenes(moment)
	d.reloadSaved()
	d.discover()
	for _, group := range d.groups {
		group.revive(moment.Time)
	}
	d.settle(false, moment)
	d.Run(protocol.StageStart, moment)
}

// Run runs one stage in each group that has work in it. A group sees the
// writes of those before it.
func (d *Director) Run(stage protocol.Stage, moment Moment) {
	if stage == protocol.StageFixedUpdate {
		d.eraseLines(true)
	}
	for _, group := range d.groups {
		if !group.wants(stage) {
			continue
		}
		outside := d.Meter.Enter(timing.Scripts)
		group.run(stage, stage.InTick(), moment)
		d.settle(stage.InTick(), moment)
		d.Meter.Enter(outside)
	}
}
