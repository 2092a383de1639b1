package uplink

import (
	"slices"
	"sort"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// inTurns is a list whose items each belong to a turn. It is a sort.Interface.
type inTurns[T any] struct {
	items *[]T
	turns *[]protocol.Turn
}

func (l inTurns[T]) Len() int           { return len(*l.turns) }
func (l inTurns[T]) Less(i, j int) bool { return (*l.turns)[i] < (*l.turns)[j] }

func (l inTurns[T]) Swap(i, j int) {
	items, turns := *l.items, *l.turns
	items[i], items[j] = items[j], items[i]
	turns[i], turns[j] = turns[j], turns[i]
}

// add never refuses an item, since which script was refused would depend on who shares its process.
// It drops those of the last turns instead, as the merge does, and returns how many.
func (l inTurns[T]) add(item T, turn protocol.Turn, limit int) (dropped int) {
	*l.items, *l.turns = append(*l.items, item), append(*l.turns, turn)
	if l.Len() < limit+limit/4 {
		return 0
	}
	return l.trim(limit)
}

// trim sorts the list, and cuts it to a length.
func (l inTurns[T]) trim(limit int) (dropped int) {
	if !slices.IsSorted(*l.turns) {
		sort.Stable(l)
	}
	kept := min(l.Len(), limit)
	dropped = l.Len() - kept
	clear((*l.items)[kept:])
	*l.items, *l.turns = (*l.items)[:kept], (*l.turns)[:kept]
	return dropped
}

func (u *Uplink) commandsInTurns() inTurns[protocol.Command] {
	return inTurns[protocol.Command]{&u.commands, &u.turns.Commands}
}

func (u *Uplink) linesInTurns() inTurns[protocol.Line] {
	return inTurns[protocol.Line]{&u.drawn, &u.turns.Lines}
}

// arrange puts all of a worker's result in the order of turns. It comes with the turns of its poses and vectors.
func (u *Uplink) arrange(result *protocol.Result) {
	turns := &result.Turns
	inTurns[protocol.PoseWrite]{&result.Poses, &turns.Poses}.trim(len(result.Poses))
	inTurns[protocol.VectorWrite]{&result.Vectors, &turns.Vectors}.trim(len(result.Vectors))
	turns.Unsent = u.turns.Unsent + uint32(u.commandsInTurns().trim(protocol.MaxCommands))
	u.linesInTurns().trim(protocol.MaxLines)
	turns.Commands, turns.Lines = u.turns.Commands, u.turns.Lines
}
