package repl

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const maxSubscriptions = 500

type subscription struct {
	number   int
	scope    *selection.Scope
	handle   selection.Handle
	function value.Value
}

type subscriptions struct {
	listed []*subscription
	made   int
	// due are those whose scope has changed since they were last called.
	due []*subscription
}

func selectionFunctions() []function {
	scope := described(service.Required("scope", decl.TableOf(service.Required("name", decl.String())).OrJust("name")), "A handle, or its name.")
	ref := service.Required("ref", decl.TableOf(service.Required("kind", decl.String()), service.Required("id", decl.String())))
	refs := service.Required("refs", decl.ListOf(ref.Type))
	change := func(apply func(*call, *selection.Scope)) func(*call) {
		return func(c *call) {
			apply(c, c.scope())
			c.answer()
		}
	}
	return []function{
		declare("selection.scope", "Returns the handle of a scope. Nodes are in `entity` and files in `asset`; any other name makes a new one.",
			`local nodes = editor.selection.scope("entity")`, service.Required("name", decl.String())).
			reads(decl.Data(), func(c *call) value.Value { return value.Table(value.Named("name", c.Get("name"))) }),
		declare("selection.set", "Replaces a scope's refs, and gives it the focus. The last is the primary.",
			`editor.selection.set("entity", { { kind = "entity", id = editor.find("Crate") } })`, scope, refs).
			does(change(func(c *call, chosen *selection.Scope) { chosen.Set(c.refs()...) })),
		declare("selection.add", "Adds the refs that a scope lacks.", `editor.selection.add("marks", { { kind = "mark", id = "a" } })`, scope, refs).
			does(change(func(c *call, chosen *selection.Scope) { chosen.Add(c.refs()...) })),
		declare("selection.remove", "Takes refs out of a scope.", `editor.selection.remove("marks", { { kind = "mark", id = "a" } })`, scope, refs).
			does(change(func(c *call, chosen *selection.Scope) { chosen.Remove(c.refs()...) })),
		declare("selection.toggle", "Adds a ref or removes it, and gives the scope the focus.", `editor.selection.toggle("marks", { kind = "mark", id = "a" })`, scope, ref).
			does(change(func(c *call, chosen *selection.Scope) { chosen.Toggle(refOf(c.Get("ref"))) })),
		declare("selection.clear", "Empties a scope, and gives it the focus.", `editor.selection.clear("entity")`, scope).
			does(change(func(_ *call, chosen *selection.Scope) { chosen.Clear() })),
		declare("selection.get", "Returns copies of a scope's refs, in the order chosen.", `print(editor.selection.get("entity"))`, scope).
			reads(refs.Type, func(c *call) value.Value { return service.List(c.scope().Get(), refValue) }),
		declare("selection.primary", "Returns the ref that was chosen last, or nil.", `print(editor.selection.primary("entity"))`, scope).
			reads(decl.Data(), func(c *call) value.Value { return primaryValue(c.scope().Primary()) }),
		declare("selection.contains", "Returns whether a scope has a ref.", `print(editor.selection.contains("marks", { kind = "mark", id = "a" }))`, scope, ref).
			reads(decl.Bool(), func(c *call) value.Value { return value.Bool(c.scope().Contains(refOf(c.Get("ref")))) }),
		declare("selection.count", "Returns how many refs a scope has.", `print(editor.selection.count("entity"))`, scope).
			reads(decl.Integer(), func(c *call) value.Value { return count(c.scope().Count()) }),
		declare("selection.context", "Returns the name of the scope that has the focus, its refs and its primary, as `scope`, `refs` and `primary`.", `print(editor.selection.context().scope)`).
			reads(decl.Data(), func(c *call) value.Value { return c.context() }),
		declare("selection.subscribe", "Has a function called after a scope changes, and returns a handle.", `editor.selection.subscribe("entity", function() print(editor.selected()) end)`,
			scope, service.Required("listener", decl.Callback())).returns("handle", decl.Integer()).does((*call).subscribe),
		declare("selection.unsubscribe", "Ends a subscription, and returns whether the scope had it.", `editor.selection.unsubscribe("entity", 1)`,
			scope, service.Required("handle", decl.Integer())).returns("found", decl.Bool()).does((*call).unsubscribe),
	}
}

func (c *call) scope() *selection.Scope {
	return c.document.Selection().Scope(c.Table("scope").Get("name").Text())
}

func (c *call) refs() (refs []selection.Ref) {
	for _, item := range c.Get("refs").Items() {
		refs = append(refs, refOf(item))
	}
	return refs
}

func refOf(given value.Value) selection.Ref {
	return selection.Ref{Kind: given.Get("kind").Text(), ID: given.Get("id").Text()}
}

func refValue(ref selection.Ref) value.Value {
	return value.Table(value.Named("kind", value.String(ref.Kind)), value.Named("id", value.String(ref.ID)))
}

func primaryValue(ref selection.Ref, found bool) value.Value {
	if !found {
		return value.Value{}
	}
	return refValue(ref)
}

func (s *Session) context() value.Value {
	context := s.document.Selection().Peek()
	return value.Table(value.Named("scope", service.TextOrNil(context.Scope)), value.Named("refs", service.List(context.Refs, refValue)),
		value.Named("primary", primaryValue(context.Primary, len(context.Refs) > 0)))
}

func (c *call) subscribe() {
	all := &c.subscriptions
	if len(all.listed) == maxSubscriptions {
		c.raise("there are %d subscriptions already, which is the limit", maxSubscriptions)
		return
	}
	all.made++
	added := &subscription{number: all.made, scope: c.scope(), function: c.Get("listener")}
	added.handle = added.scope.Subscribe(func() {
		if !slices.Contains(all.due, added) {
			all.due = append(all.due, added)
			c.wake()
		}
	})
	all.listed = append(all.listed, added)
	c.answer(count(added.number))
}

func (c *call) unsubscribe() {
	index := slices.IndexFunc(c.subscriptions.listed, func(each *subscription) bool {
		return each.number == c.Get("handle").Int() && each.scope == c.scope()
	})
	if index >= 0 {
		c.endSubscription(index)
	}
	c.answer(value.Bool(index >= 0))
}

func (s *Session) endSubscription(index int) {
	all := &s.subscriptions
	ended := all.listed[index]
	ended.scope.Unsubscribe(ended.handle)
	s.forget(ended.function)
	all.listed = slices.Delete(all.listed, index, index+1)
	all.due = slices.DeleteFunc(all.due, func(each *subscription) bool { return each == ended })
}

func (s *Session) dropSubscriptions() {
	for len(s.subscriptions.listed) > 0 {
		s.endSubscription(0)
	}
}

// notify calls the subscribers that are due, and then goes on. One that raises stops nothing else.
func (s *Session) notify(then func()) {
	due := s.subscriptions.due
	if s.job.testing > 0 {
		due = nil
	} else {
		s.subscriptions.due = nil
	}
	s.callSubscribers(due, then)
}

func (s *Session) callSubscribers(due []*subscription, then func()) {
	for len(due) > 0 && !slices.Contains(s.subscriptions.listed, due[0]) {
		due = due[1:]
	}
	if len(due) == 0 {
		then()
		return
	}
	s.invoke(due[0].function, func(ended ending) {
		if !s.job.unwinding {
			s.report(ended)
		}
		if s.job.stopped != "" {
			due = due[:1]
		}
		s.callSubscribers(due[1:], then)
	})
}
