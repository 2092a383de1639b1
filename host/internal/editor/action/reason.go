package action

import (
	"maps"
	"slices"
)

// Reason is why an action, or one row of it, did less than was asked.
type Reason string

// The reasons. There are no others.
const (
	SelectionEmpty   Reason = "selectionEmpty"
	EntityMissing    Reason = "entityMissing"
	WriteRefused     Reason = "writeRefused"
	WriteDiverged    Reason = "writeDiverged"
	PivotLost        Reason = "pivotLost"
	UserCancelled    Reason = "userCancelled"
	CommitFailed     Reason = "commitFailed"
	DuplicateRefused Reason = "duplicateRefused"
	DespawnRefused   Reason = "despawnRefused"
	Unchanged        Reason = "unchanged"
	CommandMissing   Reason = "commandMissing"
	CommandDisabled  Reason = "commandDisabled"
	PredicateRaised  Reason = "predicateRaised"
	BodyRaised       Reason = "bodyRaised"
	HitNothing       Reason = "hitNothing"
	PointerBlocked   Reason = "pointerBlocked"
)

func meanings() map[Reason]string {
	return map[Reason]string{
		SelectionEmpty:   "nothing is selected",
		EntityMissing:    "the node is not in the scene",
		WriteRefused:     "the change was not accepted",
		WriteDiverged:    "the engine holds something other than what was written",
		PivotLost:        "the selection was emptied during the drag",
		UserCancelled:    "it was called off",
		CommitFailed:     "the gesture could not be made part of the scene",
		DuplicateRefused: "the node could not be copied",
		DespawnRefused:   "the node could not be deleted",
		Unchanged:        "everything was already as asked",
		CommandMissing:   "no command has that name",
		CommandDisabled:  "the command does not apply now",
		PredicateRaised:  "the command's test of whether it applies failed",
		BodyRaised:       "the command failed",
		HitNothing:       "there is nothing under the pointer",
		PointerBlocked:   "a panel or a menu had the pointer",
	}
}

// Reasons returns them all, in order of name.
func Reasons() []Reason {
	return slices.Sorted(maps.Keys(meanings()))
}

// Meaning explains a reason in one line.
func (r Reason) Meaning() string {
	if r == "" {
		return ""
	}
	return meanings()[r]
}
