package scripts

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func scriptHandlerOf(kind protocol.CommandKind) func(*group, *protocol.Command) {
	switch kind {
	case protocol.CommandSend:
		return (*group).send
	case protocol.CommandStoreParams:
		return (*group).storeParams
	case protocol.CommandScriptEnded:
		return (*group).scriptEnded
	case protocol.CommandListen:
		return (*group).listen
	case protocol.CommandCall:
		return (*group).callPostponed
	default:
		return objectHandlerOf(kind)
	}
}

// send needs no right: a message changes nothing unless its receiver chooses to.
func (g *group) send(command *protocol.Command) {
	director := g.director
	if !g.postage.Pay(g.pass.Frame, command.Name, command.Data) {
		g.refuse(command, "a message was dropped, since the script group has sent all that it may in a frame")
		return
	}
	if !director.World.Alive(command.Node) {
		return
	}
	var told []*group
	for _, script := range director.World.Record(command.Node).Scripts {
		if receiver := director.sourceAt(script.Path).group; !slices.Contains(told, receiver) {
			told = append(told, receiver)
			receiver.tell(protocol.Event{Kind: protocol.EventMessage, Node: command.Node, Name: command.Name, Data: command.Data})
		}
	}
}

// storeParams changes the params of the group's own scripts only.
func (g *group) storeParams(command *protocol.Command) {
	nodes := g.director.World
	if !nodes.Alive(command.Node) {
		return
	}
	record := *nodes.Record(command.Node)
	writer := g.source(command.Origin.Script)
	slot := int(command.Ticket)
	if writer == nil || writer.Module || slot >= len(record.Scripts) || record.Scripts[slot].Path != writer.Path {
		g.refuse(command, "params were not stored, since that script is not on the node")
		return
	}
	params := record.Scripts[slot].Params
	for key, held := range command.Data.Entries() {
		params = params.With(key.Text(), held)
		if !protocol.Storable(key.Text(), held) || max(params.Len(), command.Data.Len()) > protocol.MaxParams {
			g.refuse(command, fmt.Sprintf("the param %s was not stored: a script keeps at most %d small values", key, protocol.MaxParams))
			return
		}
	}
	record.Scripts = slices.Clone(record.Scripts)
	record.Scripts[slot].Params = params
	if err := nodes.SetRecord(command.Node, record); err != nil {
		g.refuse(command, fmt.Sprintf("params were not stored: %v", err))
	}
}

// takeAlarm takes the commands that concern the process itself out of its result.
func (w *worker) takeAlarm() {
	result, kept := &w.result, 0
	for index := range result.Commands {
		if command := &result.Commands[index]; command.Kind == protocol.CommandAlarm {
			w.alarm = command.Data
			continue
		}
		if kept < index {
			result.Commands[kept] = result.Commands[index]
			if w.share.Apart() {
				result.Turns.Commands[kept] = result.Turns.Commands[index]
			}
		}
		kept++
	}
	result.Commands = result.Commands[:kept]
	if w.share.Apart() {
		result.Turns.Commands = result.Turns.Commands[:kept]
	}
}

func (w *worker) alarmDue() bool {
	return w.alarm.Kind() == value.KindNumber && w.group.now >= w.alarm.Number()
}
