package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

type actionPresses = [protocol.MaxActions]actionPress

// steeredPresses is the presses in one control script's commands. Every player has their own, and a replay rewinds them.
type steeredPresses struct {
	object.Header
	presses actionPresses
}

// State implements rewind.Mutable.
func (p *steeredPresses) State() any { return p.presses }

// SetState implements rewind.Mutable.
func (p *steeredPresses) SetState(state any) { p.presses, _ = state.(actionPresses) }

func (m *actionMap) followSteers() {
	class := object.NewClass("presses", "userdata")
	bound := m.actions
	m.Scheduler.Room.OnSteer = append(m.Scheduler.Room.OnSteer, func() {
		if m.commanded, m.actions = nil, bound; m.Scheduler.Steer() == nil {
			return
		}
		if len(m.Config.OwnActions) > 0 {
			m.actions = m.Config.OwnActions
		}
		kept := m.Scheduler.Current().Kept()
		// Not options: it is the bindings' own table.
		if m.commanded, _ = vm.RawGet(kept, lua.LString(class.Name)).(*steeredPresses); m.commanded == nil {
			m.commanded = &steeredPresses{Header: class.Header()}
			vm.RawSet(kept, lua.LString(class.Name), m.commanded)
		}
		m.notePresses(1, &m.commanded.presses)
	})
}
