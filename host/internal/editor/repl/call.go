package repl

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// function is a declaration and what carries it out. That must answer once, now or later.
type function struct {
	decl.Function
	run func(*call)
}

// call is one call from Lua, whose arguments have passed the declaration.
type call struct {
	*Session
	decl.Values
	name string
}

func functions() []function {
	return slices.Concat(readers(), nodeEdits(), componentEdits(), sceneEdits(), []function{dragFunction()},
		terrainFunctions(), commandFunctions(), selectionFunctions(), observeFunctions())
}

// Topic and Summary name and describe [Declarations] in the reference.
const (
	Topic   = "editor"
	Summary = "The editor's own Lua, in its REPL and under `bulkhead edit --exec`. A game's scripts have none of it."
)

// Declarations returns the functions below `editor`.
func Declarations() (declared []decl.Function) {
	for _, each := range functions() {
		declared = append(declared, each.Function)
	}
	return declared
}

func declare(name, doc, example string, params ...decl.Field) function {
	return function{Function: decl.Function{Name: "editor." + name, Doc: doc, Example: example, Params: params}}
}

func described(field decl.Field, doc string) decl.Field {
	field.Doc = doc
	return field
}

func (f function) returns(name string, kind decl.Type) function {
	f.Results = []decl.Field{service.Required(name, kind)}
	return f
}

func (f function) does(run func(*call)) function {
	f.run = run
	return f
}

// reads makes a function that changes nothing, which a command's test may call.
func (f function) reads(kind decl.Type, read func(*call) value.Value) function {
	f.ReadOnly = true
	return f.returns("result", kind).does(func(c *call) { c.answer(read(c)) })
}

// acts makes a function that returns its record.
func (f function) acts(act func(*call) *action.Record) function {
	return f.returnsRecord().does(func(c *call) {
		var record *action.Record
		c.job.batch.Do(func() { record = act(c) })
		c.answer(recordValue(record))
	})
}

func (f function) returnsRecord() function {
	f.Results = []decl.Field{described(service.Required("record", decl.Data()), "What came of it.")}
	return f
}

func (s *Session) serve(request *protocol.EditorMessage) {
	running, began := s.job, time.Now()
	defer func() { running.served += time.Since(began) }()
	running.owed = true
	if err := s.dispatch(request); err != nil {
		s.reply(&protocol.EditorMessage{Text: err.Error()})
	}
}

func (s *Session) dispatch(request *protocol.EditorMessage) error {
	called := s.functions[request.Name]
	switch {
	case called == nil:
		return fmt.Errorf("the editor has no function %s", value.String(request.Name))
	case s.job.stopped != "":
		return errors.New(s.job.stopped)
	case s.job.testing > 0 && !called.ReadOnly:
		return fmt.Errorf("%s: a command's `enabled` test can only read", called.Name)
	case slices.ContainsFunc(request.Values, holdsHandle):
		return fmt.Errorf("%s: nodes are named by their ids", called.Name)
	}
	arguments, err := called.Bind(request.Values)
	if err == nil {
		called.run(&call{s, arguments, called.Name})
	}
	return err
}

func holdsHandle(held value.Value) bool {
	for _, item := range held.Entries() {
		if holdsHandle(item) {
			return true
		}
	}
	return held.Kind() == value.KindNode || slices.ContainsFunc(held.Items(), holdsHandle)
}

func (s *Session) reply(message *protocol.EditorMessage) {
	if s.job.unwinding {
		return
	}
	message.Kind, s.job.owed = protocol.EditorReply, false
	if err := s.child.send(message); err != nil {
		s.reply(&protocol.EditorMessage{Text: err.Error()})
	}
}

// answer ends the call, once the subscribers have heard of what it changed.
func (c *call) answer(results ...value.Value) {
	c.notify(func() { c.reply(&protocol.EditorMessage{Values: results}) })
}

// raise ends the call with an error.
func (c *call) raise(format string, arguments ...any) {
	c.reply(&protocol.EditorMessage{Text: c.name + ": " + fmt.Sprintf(format, arguments...)})
}

func (c *call) text(name string) string {
	return c.Get(name).Text()
}

func (c *call) ids() []string {
	return texts(c.Get("ids"))
}

// decline publishes the record of an action that never reaches the document.
func (c *call) decline(kind action.Kind, name string, outcome action.Outcome, reason action.Reason, detail string) *action.Record {
	record := &action.Record{Action: kind, Name: name}
	return c.document.Records().Publish(record.End(outcome, reason, detail), time.Now())
}
