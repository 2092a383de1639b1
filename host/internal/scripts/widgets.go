package scripts

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// CallWidgetHook has the next pass call a hook on the scripts of a widget or,
// if it has none, on those of the nearest node above it that has.
func (d *Director) CallWidgetHook(widget world.Node, hook string, arguments ...value.Value) {
	receiver := widget
	for !receiver.IsZero() && len(d.World.Record(receiver).Scripts) == 0 {
		receiver = d.World.Parent(receiver)
	}
	event := protocol.Event{Kind: protocol.EventWidget, Node: receiver, Name: hook, Data: value.List(append(arguments, value.NodeRef(widget))...)}
	var told []*group
	for _, script := range d.World.Record(receiver).Scripts {
		if group := d.sourceAt(script.Path).group; !slices.Contains(told, group) {
			told = append(told, group)
			group.tell(event)
		}
	}
}

// PressButton has the next pass call a global function of one of a node's scripts.
func (d *Director) PressButton(node world.Node, script, function string) {
	for _, attached := range d.World.Record(node).Scripts {
		if attached.Path == script {
			d.sourceAt(script).group.tell(protocol.Event{Kind: protocol.EventButton, Node: node, Name: function, Data: value.String(script)})
			return
		}
	}
}
