// Package rack is the Plugins panel without its window: what fills each slot and what that costs,
// which programs could instead, and swapping one in with the user's consent.
package rack

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/consent"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Plugins is the part of [slots.Set] that a rack uses.
type Plugins interface {
	Statuses() []slots.Status
	Swap(name, use string, done func(error))
	Restart(name string, done func(error))
}

// Row is one slot.
type Row struct {
	slots.Status
	Cost perf.Process
	// Started is false for a slot that project.toml switches off.
	Started bool
}

// Program returns the name of the slot's file.
func (r *Row) Program() string {
	return filepath.Base(r.Path)
}

// Describe returns some printable lines about the slot's program.
func (r *Row) Describe() string {
	lines := []string{r.Path}
	if r.Started {
		lines = append(lines, fmt.Sprintf("It calls itself %s, and its checkpoint holds %d bytes.", r.Plugin, r.StateBytes))
	}
	for _, lack := range r.Lacks {
		lines = append(lines, "It lacks "+lack.Name+".")
	}
	for index, line := range lines {
		lines[index] = logbook.Headline(line)
	}
	return strings.Join(lines, "\n")
}

// Job is the latest thing asked of a slot.
type Job struct {
	// Doing is "" once it has ended, and Err then says how.
	Doing string
	Err   error
}

// Rack belongs to the frame's goroutine. Call Swap and Restart between frames.
type Rack struct {
	// Record, unless it is nil, is given each change to project.toml for the editor's history.
	Record func(label string, deed action.Deed)

	files   *project.Project
	plugins Plugins
	jobs    map[string]Job
}

// New returns the rack of a project's running plugins.
func New(files *project.Project, plugins Plugins) *Rack {
	return &Rack{files: files, plugins: plugins, jobs: map[string]Job{}}
}

// Rows returns the slots that were started, each with its cost among the processes, and then those that were not.
func (r *Rack) Rows(processes []perf.Process) []Row {
	var rows []Row
	for _, status := range r.plugins.Statuses() {
		row := Row{Status: status, Started: true}
		for _, process := range processes {
			if process.Kind == supervisor.KindPlugin && process.Name == status.Slot {
				row.Cost = process
			}
		}
		rows = append(rows, row)
	}
	for _, slot := range r.files.Config.Slots {
		if !slices.ContainsFunc(rows, func(row Row) bool { return row.Slot == slot.Name }) {
			rows = append(rows, Row{Status: slots.Status{Slot: slot.Name, Path: slot.Use, State: "not enabled"}})
		}
	}
	return rows
}

// Job returns the zero Job if nothing has been asked of the slot.
func (r *Rack) Job(slot string) Job {
	return r.jobs[slot]
}

// Dismiss forgets how a slot's last job ended.
func (r *Rack) Dismiss(slot string) {
	r.jobs[slot] = Job{Doing: r.jobs[slot].Doing}
}

// Restart gives a slot a new process of the same build.
func (r *Rack) Restart(slot string) {
	if r.jobs[slot].Doing == "" {
		r.jobs[slot] = Job{Doing: "restarting"}
		r.plugins.Restart(slot, func(err error) { r.jobs[slot] = Job{Err: err} })
	}
}

// Request is a swap that has been looked into.
type Request struct {
	Slot string
	// Program is the absolute path of the file.
	Program string
	// NeedsConsent says that the user must be asked before it runs. It is true of a path, unless they have allowed that build.
	NeedsConsent bool

	use   string
	grant consent.Grant
	err   error
}

// Consider looks into a swap to an installed program's name, or to a path from the project.
// It runs nothing. It reads the whole file, and may be called on any goroutine.
func (r *Rack) Consider(slot, use string) Request {
	request := Request{Slot: slot, use: use}
	if request.Program, request.err = slots.FindProgram(use, r.files.Dir); request.err != nil || !slots.NamesPath(use) {
		return request
	}
	if inside, err := filepath.Rel(r.files.Dir, request.Program); err == nil && filepath.IsLocal(inside) {
		request.use = "./" + filepath.ToSlash(inside)
	}
	request.grant, request.err = consent.For(r.files.Dir, request.Program)
	request.NeedsConsent = request.err == nil && !request.grant.Given()
	return request
}

// Answer is what the user has said about a request.
type Answer struct {
	// Allow lets a program that needs consent run, and Remember lets that build run in this project from now on.
	Allow, Remember bool
	// Keep writes the choice to project.toml once the swap has worked.
	Keep bool
}

// Swap begins a swap. The slot's [Rack.Job] tells how it goes.
func (r *Rack) Swap(request Request, answer Answer) {
	slot := request.Slot
	if r.jobs[slot].Doing != "" {
		return
	}
	if err := request.permit(answer); err != nil {
		r.jobs[slot] = Job{Err: fmt.Errorf("the slot %s was not swapped to %s: %w", slot, request.use, err)}
		return
	}
	r.jobs[slot] = Job{Doing: "swapping"}
	r.plugins.Swap(slot, request.Program, func(err error) {
		if err == nil && answer.Keep {
			err = r.keep(slot, request.use)
		}
		r.jobs[slot] = Job{Err: err}
	})
}

func (r *Rack) keep(slot, use string) error {
	draft := r.files.Draft()
	err := draft.Refresh()
	before := draft.Clone()
	if held := draft.Get("plugins", slot, "use"); !held.IsNil() || use != project.DefaultSlot(slot).Use || !slices.Contains(project.ShippedSlots(), slot) {
		draft.Set(value.String(use), "plugins", slot, "use")
	}
	changed := draft.Dirty()
	if err = cmp.Or(err, draft.Save()); err != nil {
		return fmt.Errorf("the slot %s was swapped, but the choice was not kept: %w", slot, err)
	}
	if changed && r.Record != nil {
		r.Record("Set plugins."+slot+".use", action.Deed{Undo: func() error { return draft.Reinstate(before) }, Redo: func() error { return before.Reinstate(draft) }})
	}
	return nil
}
