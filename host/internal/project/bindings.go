package project

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// Bindings is an action's lists of keys, and its `analog`, by their names under [input].
type Bindings map[string][]string

// BindingsOf returns every list that an action of its kind has.
func BindingsOf(action *protocol.Action) Bindings {
	lists := Bindings{}
	for _, list := range keyLists(action) {
		if list.kind == action.Kind {
			lists[list.name] = list.into.Names()
		}
	}
	if action.Kind != protocol.ActionButton {
		lists["analog"] = action.Analog
	}
	return lists
}

// playerKey is the key under which an action's table holds the bindings of a local player after the first.
func playerKey(player int) string {
	return fmt.Sprintf("player%d", player)
}

// AllBindingsOf is BindingsOf with the other local players' lists too, by names such as "player2.keys".
func AllBindingsOf(action *protocol.Action) Bindings {
	lists := BindingsOf(action)
	for player := 2; player <= protocol.LocalPlayers; player++ {
		for name, keys := range BindingsOf(new(action.Of(player))) {
			lists[playerKey(player)+"."+name] = keys
		}
	}
	return lists
}

// Rebind returns an action with the given lists, which are named as in [AllBindingsOf], in place of its own.
func Rebind(action protocol.Action, given Bindings) (protocol.Action, error) {
	first := maps.Clone(given)
	for player := 2; player <= protocol.LocalPlayers; player++ {
		theirs := Bindings{}
		for name, keys := range given {
			if list, found := strings.CutPrefix(name, playerKey(player)+"."); found {
				theirs[list] = keys
				delete(first, name)
			}
		}
		var err error
		if action, err = RebindPlayer(action, player, theirs); err != nil {
			return action, err
		}
	}
	return RebindPlayer(action, 1, first)
}

// RebindPlayer returns an action with the given lists in place of one local player's.
func RebindPlayer(action protocol.Action, player int, given Bindings) (protocol.Action, error) {
	bound, err := replaceLists(action.Of(player), given)
	if err != nil {
		return action, err
	}
	return action.With(player, bound), nil
}

func replaceLists(action protocol.Action, given Bindings) (protocol.Action, error) {
	accepted := slices.Sorted(maps.Keys(BindingsOf(&action)))
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(accepted, name) {
			return action, fmt.Errorf("the action `%s` has no `%.60s`; it takes %s", action.Name, name, strings.Join(accepted, ", "))
		}
	}
	for _, list := range keyLists(&action) {
		names, isGiven := given[list.name]
		if isGiven {
			*list.into = protocol.Keys{}
		}
		for _, name := range names {
			key, known := protocol.KeyNamed(name)
			if !known {
				return action, fmt.Errorf("%.60q is not a key%s; it takes a name in lower case, such as a, 1, f1, space, mouse1 or pad_a",
					name, decl.DidYouMean(name, protocol.KeyNames()))
			}
			list.into.Set(key, true)
		}
	}
	if sources, isGiven := given["analog"]; isGiven {
		action.Analog = slices.Compact(slices.Sorted(slices.Values(sources)))
	}
	for _, source := range action.Analog {
		if known := protocol.AnalogNames(action.Kind); !slices.Contains(known, source) {
			return action, fmt.Errorf("`analog = %.60q` is not accepted; it takes %s", source, strings.Join(known, ", "))
		}
	}
	return action, nil
}
