package app

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/saves"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Controls is the project's actions as the player has bound them.
type Controls struct {
	// Actions is changed in place.
	Actions []protocol.Action

	files    *project.Project
	announce func(protocol.Event)
}

// NewControls returns the project's own bindings. announce tells every script group of a change.
func NewControls(files *project.Project, announce func(protocol.Event)) *Controls {
	return &Controls{Actions: slices.Clone(files.Config.Actions), files: files, announce: announce}
}

// Table returns the host's half of the functions of `input` that rebind, which package api declares.
func (c *Controls) Table() service.Table {
	action := decl.Field{Name: "action", Type: decl.String()}
	player := decl.Field{Name: "player", Type: decl.Integer().Within(1, protocol.LocalPlayers), Default: value.Number(1)}
	result := []decl.Field{{Name: "result", Type: decl.Data()}}
	return service.Table{Name: "input", Internal: true, Functions: []service.Function{
		{Right: right, Run: c.bind, Function: decl.Function{Name: "input.bind", Params: []decl.Field{action, {Name: "keys", Type: decl.Data()}, player}, Results: result}},
		{Right: right, Run: c.reset, Function: decl.Function{
			Name: "input.resetBindings", Params: []decl.Field{{Name: "action", Type: decl.String(), Optional: true}, player}, Results: result,
		}},
		{Run: c.bindings, Function: decl.Function{Name: "input.bindings", Params: []decl.Field{action, player}, Results: result}},
		query("input.actions", "", func() []value.Value { return []value.Value{textList(c.names())} }, result...),
		{Right: saves.Right, Function: decl.Function{Name: "input.saveBindings", Results: service.OutcomeFields()},
			Run: func(*service.Call) ([]value.Value, error) { return service.Outcome(c.save()), nil }},
	}}
}

func (c *Controls) names() []string {
	names := make([]string, len(c.Actions))
	for index := range c.Actions {
		names[index] = c.Actions[index].Name
	}
	return names
}

func (c *Controls) named(call *service.Call) (int, error) {
	name := call.Arguments.Get("action")
	place := protocol.FindAction(c.Actions, name.Text())
	if place < 0 {
		return 0, fmt.Errorf("%s is not an action%s; it takes %s", name, decl.DidYouMean(name.Text(), c.names()), strings.Join(c.names(), ", "))
	}
	return place, nil
}

func (c *Controls) bind(call *service.Call) ([]value.Value, error) {
	place, err := c.named(call)
	if err != nil {
		return nil, err
	}
	given := call.Arguments.Get("keys")
	if given.Kind() != value.KindTable || given.Len() == 0 {
		given = value.Table(value.Named("keys", given))
	}
	lists := project.Bindings{}
	for name, keys := range given.Entries() {
		if keys, err = decl.ListOf(decl.String()).Check(name.Text(), keys); err != nil {
			return nil, err
		}
		lists[name.Text()] = nil
		for _, key := range keys.Items() {
			lists[name.Text()] = append(lists[name.Text()], key.Text())
		}
	}
	rebound, err := project.RebindPlayer(c.Actions[place], call.Arguments.Get("player").Int(), lists)
	if err != nil {
		return nil, err
	}
	c.Actions[place] = rebound
	return c.changed()
}

func (c *Controls) reset(call *service.Call) ([]value.Value, error) {
	chosen, err := c.named(call)
	if err != nil && call.Arguments.Has("action") {
		return nil, err
	}
	for place, original := range c.files.Config.Actions {
		if call.Arguments.Has("action") && place != chosen {
			continue
		}
		if player := call.Arguments.Get("player").Int(); call.Arguments.Has("player") {
			original = c.Actions[place].With(player, original.Of(player))
		}
		c.Actions[place] = original
	}
	return c.changed()
}

// changed returns the actions to the group that called, which needs them at once, and tells the others.
func (c *Controls) changed() ([]value.Value, error) {
	encoded, err := json.Marshal(c.Actions)
	if err != nil {
		return nil, err
	}
	actions := value.String(string(encoded))
	c.announce(protocol.Event{Kind: protocol.EventRebound, Data: actions})
	return []value.Value{actions}, nil
}

func (c *Controls) bindings(call *service.Call) ([]value.Value, error) {
	place, err := c.named(call)
	if err != nil {
		return nil, err
	}
	lists := project.BindingsOf(new(c.Actions[place].Of(call.Arguments.Get("player").Int())))
	var entries []value.Entry
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		entries = append(entries, value.Named(name, textList(lists[name])))
	}
	return []value.Value{value.Table(entries...)}, nil
}

func textList(texts []string) value.Value {
	items := make([]value.Value, len(texts))
	for index, text := range texts {
		items[index] = value.String(text)
	}
	return value.List(items...)
}
