package scripts

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// ObserveVariables has a function hear of each variable that a script sets.
func (d *Director) ObserveVariables(observer func(protocol.Variable, value.Value)) {
	d.variableSet = observer
}

// DumpVariables returns every variable, as [protocol.Variables.Dump] does.
func (d *Director) DumpVariables() value.Value {
	return d.variables.Dump()
}

// MirrorVariable sets a variable on a player's side to what it is on the server.
func (d *Director) MirrorVariable(variable protocol.Variable, to value.Value) error {
	if err := d.variables.Set(variable, to); err != nil {
		return err
	}
	d.tellAll(protocol.Event{Kind: protocol.EventVariable, Ticket: uint32(variable.Scope), Node: variable.Node, Name: variable.Name, Data: to})
	return nil
}

// MirrorDestroy removes nodes that the server has destroyed, once their scripts have been told. Call it between passes.
func (d *Director) MirrorDestroy(nodes []world.Node, moment Moment) {
	d.doomed = append(d.doomed, nodes...)
	d.settle(false, moment)
}

// MirrorScene follows the server into a scene. If that replaces another, the scene's variables
// go, with what this side's scripts have made and not marked persistent.
func (d *Director) MirrorScene(current stage.Current, replaces bool, moment Moment) {
	if replaces {
		shared := d.World.Table()
		for row := shared.Identity[0].FirstChild; row != 0; row = shared.Identity[row].NextSibling {
			if row <= protocol.LocalRows && shared.Identity[row].Flags&table.FlagPersistent == 0 {
				d.doomed = append(d.doomed, shared.Node(row))
			}
		}
		d.settle(false, moment)
		clear(d.scenes.added)
		d.variables.EndScene()
	}
	d.Stage.Resume(current)
	briefing := d.briefing()
	for _, group := range d.groups {
		group.tell(briefing)
		if replaces {
			group.tell(protocol.Event{Kind: protocol.EventSceneLoaded, Name: current.Name, Data: value.Bool(false)})
		}
	}
}
