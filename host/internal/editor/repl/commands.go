package repl

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// How many commands Lua may have, and how long their names, titles and shortcuts may be.
const (
	maxCommands = 500
	maxTitle    = 200
)

// command is one that Lua has registered.
type command struct {
	name, title string
	// test is nil for one that always applies.
	test, body value.Value
	// applies is what the test last said, which is all that menus go by. Tested is when it said so.
	applies bool
	tested  situation
}

type commands struct {
	listed []*command
	// luaRuns counts the jobs that may have changed what a test reads.
	luaRuns uint64
}

// situation changes whenever a test's answer is likely to.
type situation struct {
	revision, action, luaRuns uint64
	scope                     string
	primary                   selection.Ref
	selected                  int
}

func (s *Session) situation() situation {
	context := s.document.Selection().Peek()
	now := situation{revision: s.document.Revision(), luaRuns: s.commands.luaRuns + 1, scope: context.Scope, primary: context.Primary, selected: len(context.Refs)}
	if last := s.document.Records().Last(""); last != nil {
		now.action = last.Seq
	}
	return now
}

func (s *Session) ownCommand(name string) *command {
	if index := slices.IndexFunc(s.commands.listed, func(own *command) bool { return own.name == name }); index >= 0 {
		return s.commands.listed[index]
	}
	return nil
}

func commandFunctions() []function {
	name := service.Required("name", decl.String())
	definition := decl.TableOf(name,
		described(service.Optional("title", decl.String()), "What the palette shows. The default is the name."),
		described(service.Optional("shortcut", decl.String()), `Such as "Ctrl+Alt+G".`),
		described(service.Optional("enabled", decl.Callback()), "Given the context, it returns whether the command applies. It can only read."),
		described(service.Required("run", decl.Callback()), "Given the context and the arguments. If it raises, its edits are taken back."))
	return []function{
		declare("run", "Dispatches a command. Its record has the rows of all that the command did.", `editor.run("delete")`,
			name, described(service.Optional("arguments", decl.ListOf(decl.Data())), "A list, or one that is not a list.")).returnsRecord().does((*call).runCommand),
		declare("register", "Adds a command to the palette, or replaces one that Lua added under that name.",
			`editor.register{ name = "hide", enabled = function(context) return context.primary end, run = function() editor.setEnabled(editor.selected(), false) end }`,
			service.Required("command", definition)).does((*call).register),
		declare("unregister", "Takes away a command that Lua added, and returns whether there was one.", `editor.unregister("hide")`, name).
			returns("found", decl.Bool()).does(func(c *call) { c.answer(value.Bool(c.unregister(c.text("name")))) }),
		declare("commands", "Returns every command's name, title and shortcut.", `print(editor.commands())`).
			reads(decl.Data(), func(c *call) value.Value {
				return service.List(c.document.Commands(), func(listed document.Command) value.Value {
					return value.Table(value.Named("name", value.String(listed.Name)), value.Named("title", value.String(listed.Title)), value.Named("shortcut", service.TextOrNil(listed.Shortcut)))
				})
			}),
	}
}

func (c *call) register() {
	given := c.Table("command")
	name, shortcut := given.Get("name").Text(), given.Get("shortcut").Text()
	added := &command{name: name, title: cmp.Or(given.Get("title").Text(), name), test: given.Get("enabled"), body: given.Get("run"), applies: !given.Has("enabled")}
	replaces := c.ownCommand(name) != nil
	switch {
	case name == "" || max(len(name), len(added.title), len(shortcut)) > maxTitle:
		c.raise("a command needs a name; that, its title and its shortcut take at most %d bytes each", maxTitle)
	case !replaces && slices.ContainsFunc(c.document.Commands(), func(listed document.Command) bool { return listed.Name == name }):
		c.raise("%s is one of the editor's own commands; choose another name", value.String(name))
	case !replaces && len(c.commands.listed) == maxCommands:
		c.raise("there are %d commands already, which is the limit", maxCommands)
	default:
		c.unregister(name)
		c.add(added, shortcut)
		c.answer()
		return
	}
	c.forget(added.test, added.body)
}

func (s *Session) add(added *command, shortcut string) {
	s.commands.listed = append(s.commands.listed, added)
	s.document.Register(document.Command{
		Name: added.name, Title: added.title, Shortcut: shortcut,
		Enabled: func(document.Context) (bool, error) { return added.applies, nil },
		Start:   func(context document.Context) { s.queueCommand(added, context.Arguments) },
	})
}

func (s *Session) unregister(name string) bool {
	old := s.ownCommand(name)
	if old == nil {
		return false
	}
	s.commands.listed = slices.DeleteFunc(s.commands.listed, func(own *command) bool { return own == old })
	s.forget(old.test, old.body)
	return s.document.Unregister(name)
}

func (s *Session) dropCommands() {
	for len(s.commands.listed) > 0 {
		s.unregister(s.commands.listed[0].name)
	}
}

// queueCommand is for one that the user has chosen.
func (s *Session) queueCommand(chosen *command, arguments []value.Value) {
	s.queue(&job{label: chosen.title, begin: func() {
		s.run(chosen.name, arguments, func(record *action.Record) {
			if record.Outcome == action.Refused {
				s.report(failed(chosen.title + ": " + record.Detail))
			}
		})
	}})
}

func (c *call) runCommand() {
	c.run(c.text("name"), c.Get("arguments").Items(), func(record *action.Record) { c.answer(recordValue(record)) })
}

// run dispatches any command, and gives its record to then.
func (s *Session) run(name string, arguments []value.Value, then func(*action.Record)) {
	own := s.ownCommand(name)
	if own == nil {
		var record *action.Record
		s.job.batch.Do(func() { record = s.document.Run(name, arguments...) })
		then(record)
		return
	}
	dispatch := s.job.batch.Dispatch(name)
	ran := func(body ending) {
		if body.failure != nil {
			then(dispatch.End(action.BodyRaised, body.failure.String()))
		} else {
			then(dispatch.End("", ""))
		}
	}
	s.test(own, func(test ending) {
		switch {
		case test.failure != nil:
			then(dispatch.End(action.PredicateRaised, test.failure.String()))
		case !test.truth:
			then(dispatch.End(action.CommandDisabled, own.title+" does not apply now"))
		default:
			s.invoke(own.body, ran, append([]value.Value{s.context()}, arguments...)...)
		}
	})
}

func (s *Session) test(own *command, then func(ending)) {
	if own.test.IsNil() {
		then(ending{truth: true})
		return
	}
	running := s.job
	running.testing++
	own.tested = s.situation()
	s.invoke(own.test, func(test ending) {
		running.testing--
		own.applies = test.truth
		then(test)
	}, s.context())
}

// staleCommand returns the command whose test is most out of date, or nil.
func (s *Session) staleCommand() (stale *command) {
	now := s.situation()
	age := func(own *command) uint64 { return own.tested.revision + own.tested.action + own.tested.luaRuns }
	for _, own := range s.commands.listed {
		if !own.test.IsNil() && own.tested != now && (stale == nil || age(own) < age(stale)) {
			stale = own
		}
	}
	return stale
}

func (s *Session) testsAreStale() bool {
	return s.staleCommand() != nil
}

// nextTest returns a job that brings the menus up to date, or nil.
func (s *Session) nextTest() *job {
	stale := s.staleCommand()
	if stale == nil {
		return nil
	}
	return &job{quiet: true, begin: func() { s.test(stale, func(ending) {}) }}
}
