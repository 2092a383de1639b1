package rules

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// readers returns the functions that any script may call. None takes more than one argument.
func (s *side) readers() map[string]func(argument value.Value) value.Value {
	return map[string]func(value.Value) value.Value{
		"getSceneRevision":    func(value.Value) value.Value { return value.Number(s.facts.get(subject{kind: kindRevision}).Number()) },
		"getGameState":        func(value.Value) value.Value { return s.state(subject{kind: kindGame}) },
		"getParticipantState": func(id value.Value) value.Value { return s.state(subject{kind: kindParticipant, player: id.Text()}) },
		"getAvatarState":      func(id value.Value) value.Value { return s.state(subject{kind: kindAvatar, node: s.object(id)}) },
		"getTemplate":         func(id value.Value) value.Value { return s.facts.get(subject{kind: kindTemplate, node: s.object(id)}) },
		"getControlled": func(id value.Value) value.Value {
			return s.liveIDs(s.facts.get(subject{kind: kindControlled, player: id.Text()}).Items())
		},
		"getController": func(id value.Value) value.Value {
			player, _ := s.facts.controllerOf(s.object(id))
			return service.TextOrNil(player)
		},
		"isPrimary": func(id value.Value) value.Value {
			_, primary := s.facts.controllerOf(s.object(id))
			return value.Bool(primary)
		},
		"getParticipants":   s.participants,
		"getPlayerSlot":     s.playerSlot,
		"getSpawnedObjects": s.spawnedObjects,
		"getHolder":         s.holder,
	}
}

// state returns an empty table for one that has not been set.
func (s *side) state(about subject) value.Value {
	if held := s.facts.get(about); !held.IsNil() {
		return held
	}
	return value.Table()
}

// liveIDs leaves out the objects that this side does not have yet, or any more.
func (s *side) liveIDs(ids []value.Value) value.Value {
	return value.List(slices.DeleteFunc(slices.Clone(ids), func(id value.Value) bool { return s.object(id).IsZero() })...)
}

func (s *side) participants(value.Value) value.Value {
	seated := s.facts.subjects(kindSlot)
	slices.SortStableFunc(seated, func(a, b subject) int { return cmp.Compare(s.facts.get(a).Number(), s.facts.get(b).Number()) })
	var players []value.Value
	for _, about := range seated {
		players = append(players, participant(about.player, uint32(s.facts.get(about).Int())))
	}
	return value.List(players...)
}

func (s *side) playerSlot(id value.Value) value.Value {
	if slot := s.settingsOf(s.object(id)).Get("playerSlot"); slot.Int() > 0 {
		return slot
	}
	return value.Value{}
}

func (s *side) spawnedObjects(template value.Value) value.Value {
	var ids []value.Value
	for _, about := range s.facts.subjects(kindTemplate) {
		if template.IsNil() || template.Equal(s.facts.get(about)) {
			ids = append(ids, idOf(about.node))
		}
	}
	return s.liveIDs(ids)
}

func (s *side) holder(prop value.Value) value.Value {
	holder, _ := s.holding(s.object(prop))
	return idOf(holder)
}
