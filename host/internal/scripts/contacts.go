package scripts

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// RunContacts runs the hooks for the contacts of the tick that has just been solved.
// What they destroy goes only when every group has heard, so each sees the same nodes.
func (d *Director) RunContacts(moment Moment) {
	news, complete := d.Plugins.Contacts()
	if !d.contacts.Tick(news, complete) {
		return
	}
	defer d.Meter.Enter(d.Meter.Enter(timing.Scripts))
	for index, group := range d.groups {
		if group.contacts = d.contacts.For(index, group.contacts[:0]); len(group.contacts) > 0 && group.alive() {
			group.run(protocol.StageContacts, true, moment)
		}
	}
	d.settle(true, moment)
}

// listen takes a group's word only for the nodes that have one of its scripts.
func (g *group) listen(command *protocol.Command) {
	d := g.director
	hearing := protocol.Hearing(min(command.Ticket, uint32(protocol.HearAll)))
	own := func(script table.Script) bool {
		source := d.sources[script.Path]
		return source != nil && source.group == g
	}
	if !d.World.Alive(command.Node) || !slices.ContainsFunc(d.World.Record(command.Node).Scripts, own) {
		hearing = protocol.HearNothing
	}
	d.contacts.Listen(slices.Index(d.groups, g), command.Node, hearing)
}

func (g *group) deafen(share protocol.Share) {
	g.director.contacts.Deafen(slices.Index(g.director.groups, g), share)
}
