package project

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The length is checked apart, since counting it here would take megabytes to compile at every start.
var actionName = regexp.MustCompile(`^[\pL\pN_ -]+$`)

// keyList is a key of an action's table that lists keys, and where they go.
type keyList struct {
	name string
	kind protocol.ActionKind
	into *protocol.Keys
}

func keyLists(action *protocol.Action) []keyList {
	return []keyList{
		{"keys", protocol.ActionButton, &action.Keys},
		{"negative", protocol.ActionAxis1, &action.Negative},
		{"positive", protocol.ActionAxis1, &action.Positive},
		{"left", protocol.ActionAxis2, &action.Negative},
		{"right", protocol.ActionAxis2, &action.Positive},
		{"back", protocol.ActionAxis2, &action.Back},
		{"forward", protocol.ActionAxis2, &action.Forward},
	}
}

// listFields declares the lists of an action, for any one player.
func listFields() []decl.Field {
	var fields []decl.Field
	for _, list := range keyLists(&protocol.Action{}) {
		fields = append(fields, decl.Field{Name: list.name, Type: decl.ListOf(decl.String()), Optional: true})
	}
	analog := decl.Enum(slices.Concat(protocol.AnalogNames(protocol.ActionAxis2), protocol.AnalogNames(protocol.ActionAxis1))...)
	return append(fields, decl.Field{Name: "analog", Type: decl.ListOf(analog), Optional: true})
}

func actionFields() []decl.Field {
	fields := append(listFields(), decl.Field{Name: "dead_zone", Type: decl.Number().Within(0, 0.95), Default: value.Number(0)})
	for player := 2; player <= protocol.LocalPlayers; player++ {
		fields = append(fields, decl.Field{Name: playerKey(player), Type: decl.TableOf(listFields()...).OrJust("keys"), Optional: true})
	}
	return fields
}

// readActions returns the built-in actions, with those of [input] in their place or after them.
func readActions(source *document, section value.Value) ([]protocol.Action, error) {
	if section.Kind() != value.KindTable {
		return nil, source.refuse(keyPath{"input"}, "`input = %s` is not accepted; it takes a table of actions, as in [input]", section)
	}
	actions := protocol.DefaultActions()
	var given []protocol.Action
	for name, bindings := range section.Entries() {
		at := keyPath{"input", name.Text()}
		if !actionName.MatchString(name.Text()) || utf8.RuneCountInString(name.Text()) > 64 {
			return nil, source.refuse(at, "the action name %s is not accepted; it takes up to 64 letters, digits, spaces, - and _", name)
		}
		if protocol.FindAction(given, name.Text()) >= 0 {
			return nil, source.refuse(at, "the action %s is given twice; names ignore case", name)
		}
		action, err := readAction(source, at, bindings)
		if err != nil {
			return nil, err
		}
		given = append(given, action)
		if place := protocol.FindAction(actions, action.Name); place >= 0 {
			actions[place] = action
		} else if actions = append(actions, action); len(actions) > protocol.MaxActions {
			return nil, source.refuse(at, "the action %s is over the limit of %d, which counts the built-in ones", name, protocol.MaxActions)
		}
	}
	return actions, nil
}

func readAction(source *document, at keyPath, given value.Value) (protocol.Action, error) {
	if given.Kind() != value.KindTable {
		given = value.Table(value.Named("keys", given))
	}
	action := protocol.Action{Name: strings.ToLower(at[1])}
	values, err := source.check(at, actionFields(), given)
	if err != nil {
		return action, err
	}
	var kinds []protocol.ActionKind
	for _, list := range keyLists(&action) {
		if values.Has(list.name) {
			kinds = append(kinds, list.kind)
		}
		if err := readKeys(source, at.to(list.name), values.Get(list.name), list.into); err != nil {
			return action, err
		}
	}
	for _, analog := range values.Get("analog").Items() {
		kind := protocol.ActionAxis1
		if slices.Contains(protocol.AnalogNames(protocol.ActionAxis2), analog.Text()) {
			kind = protocol.ActionAxis2
		}
		kinds = append(kinds, kind)
		action.Analog = append(action.Analog, analog.Text())
	}
	if len(slices.Compact(kinds)) != 1 {
		return action, source.refuse(at, "the action `%s` must be exactly one of a button (`keys`), an axis (`negative`, `positive`, "+
			"or `analog` such as scroll) and a pair of axes (`left`, `right`, `back`, `forward`, or `analog` with a stick or the mouse)", at[1])
	}
	action.Kind = kinds[0]
	action.DeadZone = values.Get("dead_zone").Number()
	return readPlayers(source, at, values, action)
}

// readPlayers gives an action the bindings that its table has for the local players after the first.
func readPlayers(source *document, at keyPath, values decl.Values, action protocol.Action) (protocol.Action, error) {
	for player := 2; player <= protocol.LocalPlayers; player++ {
		key := playerKey(player)
		if !values.Has(key) {
			continue
		}
		lists := Bindings{}
		for name, keys := range values.Get(key).Entries() {
			lists[name.Text()] = nil
			for _, item := range keys.Items() {
				lists[name.Text()] = append(lists[name.Text()], item.Text())
			}
		}
		var err error
		if action, err = RebindPlayer(action, player, lists); err != nil {
			return action, source.refuse(at.to(key), "in `%s`, %v", key, err)
		}
	}
	return action, nil
}

func readKeys(source *document, at keyPath, names value.Value, into *protocol.Keys) error {
	for _, name := range names.Items() {
		key, known := protocol.KeyNamed(name.Text())
		if !known {
			return source.refuse(at, "in the action `%s`, %s is not a key%s; it takes a name in lower case, such as a, 1, f1, space, mouse1 or pad_a",
				at[1], name, decl.DidYouMean(name.Text(), protocol.KeyNames()))
		}
		into.Set(key, true)
	}
	return nil
}
