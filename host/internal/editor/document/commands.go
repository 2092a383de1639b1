package document

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Command is something that a menu, a shortcut or the palette can run.
type Command struct {
	// Name is unique, such as "delete", and Title is for people.
	Name, Title string
	// Shortcut is spelled like "Ctrl+Shift+S", "F1" or "Delete", or is "".
	Shortcut string
	// Enabled says whether the command applies now. Nil is always.
	Enabled func(Context) (bool, error)
	// Body does the work. The edits that it makes are one step, and are taken back if it fails or panics.
	Body func(Context) error
	// Start takes Body's place for work that outlasts the call. It tests for itself whether the command
	// applies, and publishes the record with [Batch.Dispatch]. Enabled then only says what menus show.
	Start func(Context)
}

// Context is what a command acts on.
type Context struct {
	// Context is the scope that was last chosen in. Its Refs are shared, and must not be changed.
	selection.Context
	Arguments []value.Value
}

type commands struct {
	listed []Command
	// running is the record of the innermost command, which gathers the rows of what its body does.
	running *action.Record
}

func (c *commands) find(name string) int {
	return slices.IndexFunc(c.listed, func(command Command) bool { return command.Name == name })
}

func (c *commands) hear(record *action.Record) {
	if c.running != nil {
		c.running.Entities = append(c.running.Entities, record.Entities...)
	}
}

// Register adds a command, or replaces the one of that name.
func (d *Document) Register(command Command) {
	command.Title = cmp.Or(command.Title, command.Name)
	if index := d.commands.find(command.Name); index >= 0 {
		d.commands.listed[index] = command
	} else {
		d.commands.listed = append(d.commands.listed, command)
	}
}

// Unregister takes a command away, and reports whether there was one of that name.
func (d *Document) Unregister(name string) bool {
	index := d.commands.find(name)
	if index >= 0 {
		d.commands.listed = slices.Delete(d.commands.listed, index, index+1)
	}
	return index >= 0
}

// Commands lists them in the order registered.
func (d *Document) Commands() []Command {
	return slices.Clone(d.commands.listed)
}

// guard makes an error of a panic, so that a fault in one command does not lose the scene.
func guard(work func() error) (err error) {
	defer func() {
		if raised := recover(); raised != nil {
			err = fmt.Errorf("%v", raised)
		}
	}()
	return work()
}

func (c *Command) applies(context Context) (bool, error) {
	applies := true
	err := guard(func() (err error) {
		if c.Enabled != nil {
			applies, err = c.Enabled(context)
		}
		return err
	})
	return applies && err == nil, err
}

// Enabled reports whether a command exists and applies now.
func (d *Document) Enabled(name string) bool {
	index := d.commands.find(name)
	if index < 0 {
		return false
	}
	applies, _ := d.commands.listed[index].applies(Context{Context: d.scopes.Peek()})
	return applies
}

// Run dispatches a command. Its record has the rows of the actions that its body took, each of which has a record too.
func (d *Document) Run(name string, arguments ...value.Value) *action.Record {
	e := d.begin(action.Command, name)
	index := d.commands.find(name)
	if index < 0 {
		var names []string
		for _, command := range d.commands.listed {
			names = append(names, command.Name)
		}
		e.record.End(action.Refused, action.CommandMissing, fmt.Sprintf("no command is named %s%s", value.String(name), decl.DidYouMean(name, names)))
		return e.publish()
	}
	command, context := d.commands.listed[index], Context{d.scopes.Context(), arguments}
	if command.Start != nil {
		command.Start(context)
		return d.records.Finish(e.record.End(action.Noop, action.Unchanged, "it goes on by itself"), e.began)
	}
	switch applies, err := command.applies(context); {
	case err != nil:
		e.record.End(action.Refused, action.PredicateRaised, err.Error())
	case !applies:
		e.record.End(action.Refused, action.CommandDisabled, command.Title+" does not apply now")
	default:
		e.runBody(&command, context)
	}
	return e.publish()
}

func (e *edit) runBody(command *Command, context Context) {
	outer := e.commands.running
	e.commands.running = e.record
	err := e.Group(command.Title, func() error {
		if command.Body == nil {
			return errors.New("the command has no body")
		}
		return guard(func() error { return command.Body(context) })
	})
	e.commands.running = outer
	if err != nil {
		e.record.Entities = nil
		e.record.End(action.Refused, action.BodyRaised, err.Error())
	} else if len(e.record.Entities) == 0 && e.record.Outcome == "" {
		e.record.End(action.Committed, "", "")
	}
}
