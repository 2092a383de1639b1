package scripts

import (
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Service is a set of Lua functions that the host carries out.
type Service interface {
	Functions() []decl.Function
}

func (d *Director) services() []protocol.Service {
	var services []protocol.Service
	for _, slot := range d.Plugins.Slots() {
		services = append(services, protocol.Service{Slot: slot.Name(), Functions: slot.Manifest().Functions})
	}
	return services
}

func (g *group) call(call *wire.Call) wire.Reply {
	return g.director.Plugins.Call(call)
}
