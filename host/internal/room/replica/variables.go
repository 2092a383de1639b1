package replica

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// variables gathers the variables that players must be told of.
type variables struct {
	told    protocol.Variables
	waiting []packet.Variable
	// places holds where each variable is in waiting.
	places map[protocol.Variable]int
}

// note leaves out the room's states, of which some are private.
func (v *variables) note(variable protocol.Variable, to value.Value) {
	if variable.Scope == protocol.ScopeRoom {
		return
	}
	if place, found := v.places[variable]; found {
		v.waiting[place].Value = to
		return
	}
	v.places[variable] = len(v.waiting)
	v.waiting = append(v.waiting, packet.Variable{Variable: variable, Value: to})
}

// restart follows a change of scene, after which the variables are those of a dump.
func (v *variables) restart(dump value.Value) {
	v.waiting = nil
	clear(v.places)
	v.told.EndScene()
	for _, old := range v.whole() {
		v.note(old.Variable, value.Value{})
	}
	for _, held := range listVariables(dump) {
		v.note(held.Variable, held.Value)
	}
}

// take returns those that have another value than players have. The ones that shrink have to make room for the others.
func (v *variables) take() (changed []packet.Variable) {
	v.told.NodesChanged()
	waiting := slices.DeleteFunc(v.waiting, func(each packet.Variable) bool {
		return v.told.Get(each.Variable).Equal(each.Value) || !each.Node.IsZero() && !v.told.Alive(each.Node)
	})
	for range 2 {
		waiting = slices.DeleteFunc(waiting, func(each packet.Variable) bool {
			if v.told.Set(each.Variable, each.Value) != nil {
				return false
			}
			changed = append(changed, each)
			return true
		})
	}
	v.waiting = waiting[:0]
	clear(v.places)
	return changed
}

func (v *variables) whole() []packet.Variable {
	return listVariables(v.told.Dump())
}

func listVariables(dump value.Value) (listed []packet.Variable) {
	for items := dump.Items(); len(items) >= 4; items = items[4:] {
		variable := protocol.Variable{Scope: protocol.Scope(items[0].Int()), Node: items[1].Node(), Name: items[2].Text()}
		listed = append(listed, packet.Variable{Variable: variable, Value: items[3]})
	}
	return listed
}
