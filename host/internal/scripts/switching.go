package scripts

import (
	"fmt"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/replay"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// GroupStatus says whether a script group runs.
type GroupStatus struct {
	Name string `json:"name"`
	On   bool   `json:"on"`
}

// Groups returns the script groups in the order that they run in.
func (d *Director) Groups() []GroupStatus {
	var statuses []GroupStatus
	for _, group := range d.groups {
		statuses = append(statuses, GroupStatus{group.config.Name, !group.off})
	}
	return statuses
}

// SwitchGroup switches a script group off or on. Call it between passes. Switching off ends its process, runs no
// hook and leaves its nodes. Switching on starts its scripts in the next frame, as after a restart.
func (d *Director) SwitchGroup(name string, on bool) error {
	var names []string
	for _, group := range d.groups {
		if group.config.Name == name {
			group.switchTo(on)
			replay.NoteRare(d.Tape, switchTopic(), recordedSwitch{name, on})
			return nil
		}
		names = append(names, group.config.Name)
	}
	return fmt.Errorf("there is no script group %q; the project has %s", cut(name, 64), strings.Join(names, ", "))
}

func (g *group) switchTo(on bool) {
	if g.off != on {
		return
	}
	g.off = !on
	g.forgive(g.now)
	if g.off {
		g.dismiss()
		g.endCalls()
		g.deafen(protocol.Share{})
	}
}
